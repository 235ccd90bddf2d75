//! The main menu.

use cuatro_protocol::{
    Level, Mode,
    api::{Me, MyRoom, MyRooms, NewRoom},
};

use super::App;
use crate::terminal::{
    Lang,
    content::{Item, Menu},
    flow::{Flow, Stop},
    grid::Grid,
    ui::Ui,
};

#[derive(Clone, Copy)]
pub enum Choice {
    Against(Level),
    SameScreen,
    Invite,
    Join,
    Quick,
    MyGames,
    Watch,
    Statistics,
    Leaderboards,
    Profile,
    Help,
    Puzzles,
    Sparring,
    Board,
}

impl<F: Ui> App<F> {
    pub(super) async fn home(&mut self) -> Flow {
        let (mut me, mut rooms) = (Me::default(), MyRooms::default());
        let mut cursor = 0;
        loop {
            let session = &self.session;
            let load =
                async { tokio::try_join!(session.get("/api/me"), session.get("/api/me/rooms")) };
            // While the server cannot be reached, the menu stays as it last was.
            let loaded = self.ui.busy(load).await.map(|fresh| (me, rooms) = fresh);
            self.recover(loaded)?;

            // Each board has its own saved game for two.
            let mut saved = rooms.rooms.clone();
            saved.retain(|room| room.mode != Mode::Local || room.board == self.board);
            let (mut menu, mut choices) = main_menu(self.lang, &me, &saved);
            menu.items.push(Item {
                detail: self.lang.board_name(self.board),
                ..Item::new(self.lang.board_title(), self.lang.about_board())
                    .under(self.lang.options_heading())
            });
            choices.push(Choice::Board);
            menu.cursor = cursor;
            cursor = match self.ui.choose(&mut menu).await {
                // One Escape too many should not end the program.
                Err(Stop::Back) => menu.cursor,
                choice => {
                    let step = self.enter(choices[choice?], &me).await;
                    self.recover(step)?;
                    menu.cursor
                }
            };
        }
    }

    async fn enter(&mut self, choice: Choice, me: &Me) -> Flow {
        match choice {
            Choice::Against(level) => self.host(NewRoom::against(level)).await,
            Choice::SameScreen => self.host(NewRoom::new(Mode::Local)).await,
            Choice::Invite => self.set_up_invitation().await,
            Choice::Join => self.join().await,
            Choice::Quick => self.set_up_quick_match().await,
            Choice::MyGames => self.my_games().await,
            Choice::Watch => self.live_list(false).await,
            Choice::Statistics => {
                self.ui.show(&super::records::statistics_page(self.lang, me)).await
            }
            Choice::Leaderboards => self.leaderboards().await,
            Choice::Puzzles => self.puzzles().await,
            Choice::Sparring => self.set_up_sparring().await,
            Choice::Board => self.pick_board().await,
            Choice::Profile => self.profile().await,
            Choice::Help => self.ui.show(&self.lang.help(F::REDRAWS)).await,
        }
    }
}

pub fn main_menu(lang: Lang, me: &Me, rooms: &[MyRoom]) -> (Menu, Vec<Choice>) {
    let saved = |item: Item, room: Option<&MyRoom>| match room.filter(|r| !r.moves.is_empty()) {
        Some(room) => Item {
            detail: lang.saved_game(room.moves.len()),
            board: Some(Grid::new(room.board, room.starter, &room.moves)),
            ..item
        },
        None => Item { board: Some(Grid::default()), ..item },
    };
    let against = |&level: &Level| {
        let plays = |room: &&MyRoom| room.players.iter().flatten().any(|p| p.level == Some(level));
        let room = rooms.iter().filter(|room| room.mode == Mode::Ai).find(plays);
        let mut item = Item::new(lang.level(level), lang.about_level(level));
        if let Some(stats) = me.levels.get(level.as_str()).filter(|stats| stats.best_score > 0) {
            item.detail = format!("{} {}", lang.best(stats.best_score), lang.rank(stats.rank));
        }
        (saved(item, room), Choice::Against(level))
    };
    let same_screen = saved(
        Item::new(lang.same_screen(), lang.about_same_screen()).under(lang.with_someone()),
        rooms.iter().find(|room| room.mode == Mode::Local),
    );
    let mut my_games = Item::new(lang.my_games(), lang.about_my_games()).under(lang.more());
    match rooms.iter().filter(|room| room.mode == Mode::Online && room.your_turn).count() {
        0 => {}
        waiting => my_games.detail = lang.your_turn_in(waiting),
    }
    let mut profile = Item::new(lang.profile(), lang.about_profile());
    if me.key.needed {
        profile.detail = lang.key_needed();
    }
    let rest = [
        (same_screen, Choice::SameScreen),
        (Item::new(lang.invite(), lang.about_invite()), Choice::Invite),
        (Item::new(lang.join(), lang.about_join()), Choice::Join),
        (Item::new(lang.quick_match(), lang.about_quick_match()), Choice::Quick),
        (my_games, Choice::MyGames),
        (Item::new(lang.watch(), lang.about_watch()), Choice::Watch),
        (Item::new(lang.statistics(), lang.about_statistics()), Choice::Statistics),
        (Item::new(lang.leaderboards(), lang.about_leaderboards()), Choice::Leaderboards),
        (profile, Choice::Profile),
        (Item::new(lang.how_to_play(), lang.about_help()), Choice::Help),
        (Item::new(lang.puzzles(), lang.about_puzzles()).under(lang.learn()), Choice::Puzzles),
        (Item::new(lang.spar(), lang.about_spar()), Choice::Sparring),
    ];
    let (mut items, choices): (Vec<_>, _) = Level::KNOWN.iter().map(against).chain(rest).unzip();
    items[0].heading = Some(lang.against_machine());
    let menu =
        Menu { subtitle: me.name.clone(), outermost: true, ..Menu::new(lang.product(), items) };
    (menu, choices)
}

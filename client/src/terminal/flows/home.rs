//! The main menu.

use cuatro_protocol::{
    Level, Mode,
    api::{Me, MyRoom, MyRooms, NewRoom},
};

use super::App;
use crate::terminal::{
    Lang,
    face::{Face, Flow, Item, Menu, Stop},
    grid::Grid,
};

#[derive(Clone, Copy)]
pub enum Door {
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
}

impl<F: Face> App<F> {
    pub(super) async fn home(&mut self) -> Flow {
        let (mut me, mut rooms) = (Me::default(), MyRooms::default());
        let mut cursor = 0;
        loop {
            let session = &self.session;
            let load =
                async { tokio::try_join!(session.get("/api/me"), session.get("/api/me/rooms")) };
            // While the server is away, the menu stays as it last was.
            let loaded = self.face.busy(load).await.map(|fresh| (me, rooms) = fresh);
            self.back_from(loaded)?;

            let (mut menu, doors) = main_menu(self.lang, &me, &rooms.rooms);
            menu.cursor = cursor;
            cursor = match self.face.choose(&mut menu).await {
                // One Escape too many should not end the program.
                Err(Stop::Back) => menu.cursor,
                choice => {
                    let step = self.enter(doors[choice?], &me).await;
                    self.back_from(step)?;
                    menu.cursor
                }
            };
        }
    }

    async fn enter(&mut self, door: Door, me: &Me) -> Flow {
        match door {
            Door::Against(level) => self.host(NewRoom::against(level)).await,
            Door::SameScreen => self.host(NewRoom::new(Mode::Local)).await,
            Door::Invite => self.set_up_invitation().await,
            Door::Join => self.join().await,
            Door::Quick => self.set_up_quick_match().await,
            Door::MyGames => self.my_games().await,
            Door::Watch => self.live_list(false).await,
            Door::Statistics => {
                self.face.show(&super::records::statistics_sheet(self.lang, me)).await
            }
            Door::Leaderboards => self.leaderboards().await,
            Door::Profile => self.profile().await,
            Door::Help => self.face.show(&self.lang.help(F::REDRAWS)).await,
        }
    }
}

pub fn main_menu(lang: Lang, me: &Me, rooms: &[MyRoom]) -> (Menu, Vec<Door>) {
    let saved = |item: Item, room: Option<&MyRoom>| match room.filter(|r| !r.moves.is_empty()) {
        Some(room) => Item {
            detail: lang.saved_game(room.moves.len()),
            board: Some(Grid::new(room.starter, &room.moves)),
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
        (saved(item, room), Door::Against(level))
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
    let rest = [
        (same_screen, Door::SameScreen),
        (Item::new(lang.invite(), lang.about_invite()), Door::Invite),
        (Item::new(lang.join(), lang.about_join()), Door::Join),
        (Item::new(lang.quick_match(), lang.about_quick_match()), Door::Quick),
        (my_games, Door::MyGames),
        (Item::new(lang.watch(), lang.about_watch()), Door::Watch),
        (Item::new(lang.statistics(), lang.about_statistics()), Door::Statistics),
        (Item::new(lang.leaderboards(), lang.about_leaderboards()), Door::Leaderboards),
        (Item::new(lang.profile(), lang.about_profile()), Door::Profile),
        (Item::new(lang.how_to_play(), lang.about_help()), Door::Help),
    ];
    let (mut items, doors): (Vec<_>, _) = Level::KNOWN.iter().map(against).chain(rest).unzip();
    items[0].heading = Some(lang.against_machine());
    let menu =
        Menu { subtitle: me.name.clone(), outermost: true, ..Menu::new(lang.product(), items) };
    (menu, doors)
}

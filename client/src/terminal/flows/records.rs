//! What has been played: the user's games, reviews, statistics and leaderboards.

use cuatro_protocol::{
    Level, Mode, Player, Seat,
    api::{Leaderboard, Me, MyGame, MyGames, MyRoom, MyRooms, Review, ReviewProgress},
};
use serde::Deserialize;

use super::App;
use crate::terminal::{
    Lang,
    content::{Block, Item, Menu, Page},
    flow::Flow,
    grid::Grid,
    review::ReviewedGame,
    room_session::RoomSession,
    session::Session,
    text,
    ui::Ui,
};

const GAMES_A_PAGE: u8 = 20;
const LEADERS_SHOWN: u8 = 10;

#[derive(Deserialize)]
#[serde(untagged)]
enum ReviewAnswer {
    Ready(Review),
    Running(ReviewProgress),
}

pub async fn review(ui: &mut impl Ui, session: &Session, id: &str) -> Flow {
    let lang = session.lang;
    let game = ui.busy(session.get(&format!("/api/games/{id}"))).await?;
    let mut page = Page::saying(lang.review(), lang.solving());
    loop {
        match ui.wait(&page, session.get(&format!("/api/games/{id}/review"))).await? {
            ReviewAnswer::Running(progress) => {
                page.progress = Some((progress.done, progress.total))
            }
            ReviewAnswer::Ready(review) if review.moves.is_empty() => {
                ui.notify(lang.nothing_to_review());
                return Ok(());
            }
            ReviewAnswer::Ready(review) => {
                return ui.review(&ReviewedGame { lang, game, review }).await;
            }
        }
    }
}

impl<F: Ui> App<F> {
    pub(super) async fn my_games(&mut self) -> Flow {
        let lang = self.lang;
        let first_page = format!("/api/me/games?limit={GAMES_A_PAGE}");
        let (mut page, mut cursor) = (first_page.clone(), 0);
        loop {
            let session = &self.session;
            let load = async { tokio::try_join!(session.get("/api/me/rooms"), session.get(&page)) };
            let (MyRooms { rooms, .. }, MyGames { games, next, .. }) = self.ui.busy(load).await?;
            let mut items: Vec<Item> = rooms.iter().map(|room| room_item(lang, room)).collect();
            items.extend(games.iter().map(|game| game_item(lang, game)));
            for (start, heading) in [(0, lang.under_way()), (rooms.len(), lang.finished())] {
                items
                    .get_mut(start)
                    .into_iter()
                    .for_each(|item| item.heading = Some(heading.clone()));
            }
            items.extend(next.as_ref().map(|_| Item::new(lang.older_games(), String::new())));
            if items.is_empty() {
                self.ui.notify(lang.no_games_yet());
                return Ok(());
            }

            let mut menu =
                Menu { cursor: cursor.min(items.len() - 1), ..Menu::new(lang.my_games(), items) };
            cursor = self.ui.choose(&mut menu).await?;
            let step = if let Some(mine) = rooms.get(cursor) {
                let room = self.ui.busy(RoomSession::open(&self.session, mine.code)).await?;
                self.run_room(room).await
            } else if let Some(mine) = games.get(cursor - rooms.len()) {
                review(&mut self.ui, &self.session, &mine.game.id).await
            } else {
                page = format!("{first_page}&after={}", next.unwrap_or_default());
                cursor = rooms.len();
                Ok(())
            };
            self.recover(step)?;
        }
    }

    pub(super) async fn leaderboards(&mut self) -> Flow {
        let lang = self.lang;
        let mut blocks = Vec::new();
        for &level in Level::KNOWN {
            let path = format!("/api/leaderboards/{level}?limit={LEADERS_SHOWN}");
            let board: Leaderboard = self.ui.busy(self.session.get(&path)).await?;
            let head = [
                "#".into(),
                lang.name(),
                lang.stat_best(),
                lang.stat_best_streak(),
                lang.stat_rank(),
            ];
            let mut rows = vec![head.to_vec()];
            for leader in board.entries {
                let name = if leader.you { lang.marked_you(leader.name) } else { leader.name };
                let (best, streak) =
                    (leader.best_score.to_string(), leader.best_streak.to_string());
                rows.push(vec![
                    leader.place.to_string(),
                    name,
                    best,
                    streak,
                    lang.rank(leader.rank),
                ]);
            }
            blocks.push(Block::Heading(lang.level(level)));
            blocks.push(if rows.len() > 1 {
                Block::Table(rows)
            } else {
                Block::Text(lang.nobody_yet())
            });
        }
        self.ui.show(&Page::new(lang.leaderboards(), blocks)).await
    }
}

fn rival(lang: Lang, mode: Mode, you: &[Seat], players: [Option<&Player>; 2]) -> String {
    match (you, mode) {
        ([own], Mode::Practice) => {
            format!("{} · {}", lang.practice(), lang.seat_name(mode, own.other(), players))
        }
        ([own], _) => lang.seat_name(mode, own.other(), players),
        _ => lang.same_screen(),
    }
}

fn room_item(lang: Lang, room: &MyRoom) -> Item {
    let label = rival(lang, room.mode, &room.you, room.players.each_ref().map(Option::as_ref));
    Item {
        detail: if room.your_turn { lang.your_turn_short() } else { String::new() },
        board: Some(Grid::new(room.board, room.starter, &room.moves)),
        ..Item::new(label, lang.room(text::spaced(room.code)))
    }
}

fn game_item(lang: Lang, mine: &MyGame) -> Item {
    let game = &mine.game;
    let name = |seat: Seat| lang.seat_name(game.mode, seat, game.players.each_ref().map(Some));
    let own = mine.you.first().copied().filter(|_| mine.you.len() == 1);
    let detail = match (game.result.winner, own) {
        // The game began from a position that the player chose, so it counts as neither a win nor a
        // loss.
        _ if game.mode == Mode::Practice => String::new(),
        (Some(winner), Some(own)) if winner == own => lang.won(),
        (Some(_), Some(_)) => lang.lost(),
        _ if game.result.is_draw() => lang.drawn(),
        _ => String::new(),
    };
    let label = rival(lang, game.mode, &mine.you, game.players.each_ref().map(Some));
    let board = Some(Grid::new(game.board, game.starter, &game.moves));
    Item {
        detail,
        board,
        ..Item::new(
            label,
            lang.ending(&game.result, own.filter(|_| game.mode != Mode::Practice), name),
        )
    }
}

/// The levels go across, so that the table fits 80 columns in either language.
pub fn statistics_page(lang: Lang, me: &Me) -> Page {
    let labels = [
        String::new(),
        lang.stat_played(),
        lang.stat_wins(),
        lang.stat_draws(),
        lang.stat_losses(),
        lang.stat_streak(),
        lang.stat_best_streak(),
        lang.stat_best(),
        lang.stat_total(),
        lang.stat_rank(),
    ];
    let mut rows: Vec<Vec<String>> = labels.into_iter().map(|label| vec![label]).collect();
    for &level in Level::KNOWN {
        let s = me.levels.get(level.as_str()).copied().unwrap_or_default();
        let counts = [s.played, s.wins, s.draws, s.losses, s.streak, s.best_streak, s.best_score];
        let numbers = counts.into_iter().map(u64::from).chain([s.total_score]);
        let cells = [lang.level(level)].into_iter().chain(numbers.map(|n| n.to_string()));
        let rank = s.rank.map_or_else(|| "-".into(), |_| lang.rank(s.rank));
        for (row, cell) in rows.iter_mut().zip(cells.chain([rank])) {
            row.push(format!("{cell:>10}"));
        }
    }
    Page::new(lang.statistics(), vec![Block::Table(rows), Block::Text(lang.help_score())])
}

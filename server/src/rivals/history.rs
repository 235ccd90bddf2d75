//! The people whom a player has played, and the score against each.

use cuatro_protocol::{Mode, Seat, rivals::Rival};

use crate::{
    actor::Host,
    base::{ids::PlayerId, time::Millis},
    players::{Directory, Meeting, People, Place},
    rooms::{GameFinished, Rooms, games::GameRecord},
    store::{Db, Sql, StoreResult, sql},
};

const SELECT: &str = "SELECT rival, wins, draws, losses, played_ms,
                          EXISTS (SELECT 1 FROM blocks WHERE blocks.player = $1 AND shown_id = rival)
                      FROM rivals WHERE player = $1";

/// The score against one rival, before it is decided how they are shown.
pub struct Score {
    pub rival: PlayerId,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub played_ms: Millis,
    pub blocked: bool,
}

impl Score {
    /// None if the viewer does not know this rival by name. It says that they are not online.
    pub fn shown(&self, people: &People, viewer: PlayerId) -> Option<Rival> {
        let Self { rival, wins, draws, losses, played_ms, blocked } = *self;
        let seen = people.seen(rival, Some(viewer), Place::Acquaintances)?;
        let (id, name) = (seen.id, seen.name);
        Some(Rival { id, name, wins, draws, losses, played_ms, blocked, online: false })
    }
}

pub const CLEARINGS: [&str; 2] = [
    "DELETE FROM rivals WHERE player = $1 AND rival IN
         (SELECT rival FROM rivals WHERE player = $1 LIMIT $2) RETURNING player",
    "DELETE FROM rivals WHERE rival = $1 AND player IN
         (SELECT player FROM rivals WHERE rival = $1 LIMIT $2) RETURNING player",
];

pub fn add_meetings(directory: &Directory) {
    let counted = "SELECT rival FROM rivals WHERE player = $1 AND rival = $2";
    // Of the rooms for two people, only a tournament's has a slot.
    let seated =
        "SELECT person2 FROM rooms WHERE person1 = $1 AND person2 = $2 AND slot IS NULL LIMIT 1";
    directory.add_meetings(Meeting::Played, counted);
    directory.add_meetings(Meeting::Seated, seated);
}

pub fn follow_games(db: &Db, host: &Host, rooms: &Rooms) {
    rooms.store_with_games(|game, _| count(game).map_or_else(Vec::new, Vec::from));
    // For the games that ended just before an upgrade from format 2.
    let db = db.clone();
    host.events.subscribe("rivals", move |GameFinished { game, counted, .. }, delivery| {
        let db = db.clone();
        async move {
            if !counted && let Some([one, two]) = count(&game) {
                db.write_all(vec![delivery.once(), one, two]).await?;
            }
            Ok(())
        }
    });
}

/// Adds a game between two people to the score of each. A tournament's game is left out, since the
/// two met under other names.
pub fn count(game: &GameRecord) -> Option<[Sql; 2]> {
    let [one, two] = game.people();
    let mut sides = [(Seat::One, one?, two?), (Seat::Two, two?, one?)];
    // Two writes that lock the same rows must do so in the same order.
    sides.sort_by_key(|&(_, player, _)| player);
    let text = "INSERT INTO rivals AS had (player, rival, wins, draws, losses, played_ms)
                SELECT id, $2, $3, $4, $5, $6 FROM players
                WHERE id = $1 AND EXISTS (SELECT 1 FROM players WHERE id = $2)
                ON CONFLICT (player, rival) DO UPDATE SET
                    wins = had.wins + $3, draws = had.draws + $4, losses = had.losses + $5,
                    played_ms = CASE WHEN $6 > had.played_ms THEN $6 ELSE had.played_ms END";
    let statements = sides.map(|(seat, player, rival)| {
        let [won, drew, lost] = [Some(seat), None, Some(seat.other())]
            .map(|winner| u8::from(game.ending.winner == winner));
        sql!(text, player, rival, won, drew, lost, game.ended_ms)
    });
    let counts = game.mode == Mode::Online && game.arrangement.is_none() && !game.is_aborted();
    counts.then_some(statements)
}

async fn read(db: &Db, select: Sql) -> StoreResult<Vec<Score>> {
    let rows = db.all(select).await?.into_iter();
    let scores = rows.map(|(rival, wins, draws, losses, played_ms, blocked)| Score {
        rival,
        wins,
        draws,
        losses,
        played_ms,
        blocked,
    });
    Ok(scores.collect())
}

/// The latest first, from after the rival who was played then.
pub async fn page(
    db: &Db,
    player: PlayerId,
    after: Option<(Millis, PlayerId)>,
    limit: u32,
) -> StoreResult<Vec<Score>> {
    let (played_ms, rival) = after.unwrap_or((Millis::MAX, PlayerId(i64::MAX)));
    let text = format!(
        "{SELECT} AND (played_ms, rival) < ($2, $3) ORDER BY played_ms DESC, rival DESC LIMIT $4"
    );
    read(db, sql!(text, player, played_ms, rival, limit)).await
}

pub async fn against(db: &Db, player: PlayerId, rival: PlayerId) -> StoreResult<Vec<Score>> {
    read(db, sql!(format!("{SELECT} AND rival = $2"), player, rival)).await
}

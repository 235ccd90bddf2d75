//! The people whom a player has played, and the score against each.

use cuatro_protocol::{Mode, Seat, rivals::Rival};

use crate::{
    actor::Host,
    base::{ids::PlayerId, time::Millis},
    rooms::{GameFinished, games::GameRecord},
    store::{Db, Sql, StoreResult, sql},
};

const SELECT: &str = "SELECT rival, name, wins, draws, losses, played_ms,
                          EXISTS (SELECT 1 FROM blocks WHERE blocks.player = $1 AND blocked = rival)
                      FROM rivals JOIN players ON id = rival WHERE rivals.player = $1";

pub const CLEARINGS: [&str; 2] = [
    "DELETE FROM rivals WHERE (player, rival) IN
         (SELECT player, rival FROM rivals WHERE player = $1 LIMIT $2) RETURNING player",
    "DELETE FROM rivals WHERE (player, rival) IN
         (SELECT player, rival FROM rivals WHERE rival = $1 LIMIT $2) RETURNING player",
];

pub fn follow_games(db: &Db, host: &Host) {
    let db = db.clone();
    host.events.subscribe("rivals", move |GameFinished { game, .. }, delivery| {
        let db = db.clone();
        async move {
            if let Some([one, two]) = count(&game) {
                db.write_all(vec![delivery.once(), one, two]).await?;
            }
            Ok(())
        }
    });
}

/// Adds a game between two people to the score of each.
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
    (game.mode == Mode::Online && !game.is_aborted()).then_some(statements)
}

async fn read(db: &Db, select: Sql) -> StoreResult<Vec<(PlayerId, Rival)>> {
    let rows: Vec<(PlayerId, _, _, _, _, _, _)> = db.all(select).await?;
    let rivals = rows.into_iter().map(|(id, name, wins, draws, losses, played_ms, blocked)| {
        (
            id,
            Rival {
                id: id.to_string(),
                name,
                wins,
                draws,
                losses,
                played_ms,
                blocked,
                online: false,
            },
        )
    });
    Ok(rivals.collect())
}

/// The latest first, from after the rival who was played then.
pub async fn page(
    db: &Db,
    player: PlayerId,
    after: Option<(Millis, PlayerId)>,
    limit: u32,
) -> StoreResult<Vec<(PlayerId, Rival)>> {
    let (played_ms, rival) = after.unwrap_or((Millis::MAX, PlayerId(i64::MAX)));
    let text = format!(
        "{SELECT} AND (played_ms, rival) < ($2, $3) ORDER BY played_ms DESC, rival DESC LIMIT $4"
    );
    read(db, sql!(text, player, played_ms, rival, limit)).await
}

pub async fn against(
    db: &Db,
    player: PlayerId,
    rival: PlayerId,
) -> StoreResult<Vec<(PlayerId, Rival)>> {
    read(db, sql!(format!("{SELECT} AND rival = $2"), player, rival)).await
}

//! Tries in the store.

use cuatro_protocol::coach::PuzzleTry;

use crate::{
    base::{ids::PlayerId, time::Millis},
    store::{Db, StoreResult, sql},
};

pub async fn tries(db: &Db, player: PlayerId) -> StoreResult<Vec<PuzzleTry>> {
    let text = "SELECT puzzle, change, hinted, shown, solved, day, tried_ms FROM puzzle_tries
                WHERE player = $1 ORDER BY tried_ms, puzzle";
    let rows = db.all(sql!(text, player)).await?;
    let read = rows.into_iter().map(|(id, change, hinted, shown, solved, day, tried_ms)| {
        PuzzleTry { id, change, hinted, shown, solved, day, tried_ms }
    });
    Ok(read.collect())
}

/// When the player was last shown a puzzle's solution.
pub async fn shown_ms(db: &Db, player: PlayerId, puzzle: &str) -> StoreResult<Option<Millis>> {
    let text = "SELECT shown_ms FROM puzzle_tries
                WHERE player = $1 AND puzzle = $2 AND shown_ms IS NOT NULL";
    db.one(sql!(text, player, puzzle)).await
}

/// Adds to what is known of a try. One statement decides, so a puzzle counts once however many requests race, and a
/// hinted puzzle never gains rating.
pub async fn add(db: &Db, player: PlayerId, news: &PuzzleTry) -> StoreResult<()> {
    let text = "
        INSERT INTO puzzle_tries AS had
            (player, puzzle, change, hinted, shown, solved, day, tried_ms, shown_ms)
        SELECT id, $2, $3, $4, $5, $6, $7, $8, $9 FROM players WHERE id = $1
        ON CONFLICT (player, puzzle) DO UPDATE SET
            change = COALESCE(had.change,
                CASE WHEN had.hinted AND excluded.change > 0 THEN 0 ELSE excluded.change END),
            hinted = had.hinted OR excluded.hinted,
            shown = had.shown OR excluded.shown,
            solved = had.solved OR excluded.solved,
            day = COALESCE(excluded.day, had.day),
            shown_ms = COALESCE(excluded.shown_ms, had.shown_ms),
            tried_ms = excluded.tried_ms";
    let PuzzleTry { id, change, hinted, shown, solved, day, tried_ms, .. } = news.clone();
    let shown_ms = shown.then_some(tried_ms);
    db.write(sql!(text, player, id, change, hinted, shown, solved, day, tried_ms, shown_ms)).await
}

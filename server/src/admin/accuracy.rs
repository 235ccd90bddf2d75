//! Counts how often each rated player finds the right move in hard positions. The owner is shown those who nearly
//! always do. Nothing is done to them automatically.

use std::{
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use cuatro_engine::Solver;
use cuatro_protocol::Failure;

use super::hard_moves::{self, FIRST_PLY};
use crate::{
    actor::{Host, events::Delivery},
    ai::{Ai, Asker},
    base::{
        ids::PlayerId,
        tasks::Tasks,
        time::{self, Millis},
    },
    rooms::{
        GameFinished,
        games::{self, GameRecord},
    },
    store::{Db, StoreResult, sql},
};

/// A player is listed after at least this many hard positions, with at least this share of the moves right.
const LEAST_HARD: u32 = 30;
const LEAST_PERCENT: u32 = 90;

const POLL: Duration = Duration::from_secs(5);
/// If a node takes a game and does not finish it, any node may take it again after this long.
const TAKEN_FOR: Millis = 10 * 60 * 1000;

/// For each seat, how many hard positions it met, and in how many it found the right move.
type Tally = [(u32, u32); 2];

pub fn queue_rated_games(db: &Db, host: &Host) {
    let db = db.clone();
    host.events.subscribe("accuracy", move |finished: GameFinished, delivery: Delivery| {
        let (db, game) = (db.clone(), finished.game);
        async move {
            // What makes a position hard was measured on 7 × 6 only.
            let counts = game.rated && game.moves.board().is_classic();
            if counts && !game.is_aborted() && game.moves.ply() > FIRST_PLY {
                let text = "INSERT INTO accuracy_queue (game, due_ms) VALUES ($1, $2)";
                db.write_all(vec![delivery.once(), sql!(text, &game.id, time::wall())]).await?;
            }
            Ok(())
        }
    });
}

/// Checks one game at a time, and only while nobody is waiting for the solver.
pub fn work_through_queue(db: Db, ai: Arc<Ai>, tasks: &Tasks) {
    tasks.every(POLL, (db, ai), |(db, ai)| async move {
        while ai.waiting().into_iter().all(|(_, waiting)| waiting == 0)
            && let Some(id) = take_next(&db).await?
        {
            count(&db, &ai, &id).await?;
        }
        Ok(())
    });
}

async fn take_next(db: &Db) -> StoreResult<Option<String>> {
    let now = time::wall();
    let select = "SELECT game FROM accuracy_queue WHERE due_ms <= $1 ORDER BY due_ms LIMIT 1";
    let Some(game) = db.one::<String>(sql!(select, now)).await? else { return Ok(None) };
    let take =
        "UPDATE accuracy_queue SET due_ms = $3 WHERE game = $1 AND due_ms <= $2 RETURNING game";
    Ok(db.write_returning(sql!(take, game, now, now + TAKEN_FOR)).await?.pop())
}

async fn count(db: &Db, ai: &Ai, id: &str) -> Result<(), Failure> {
    let mut statements = vec![sql!("DELETE FROM accuracy_queue WHERE game = $1", id).required()];
    if let Some(game) = games::queries::game(db, id).await? {
        // Bots are not checked, since they are openly programs.
        let people = game.people().map(|person| person.filter(|person| !person.is_bot()));
        let Ok(job) = ai.study(Asker::SERVER, move |solver, stop| tally(&game, solver, stop))
        else {
            return Ok(());
        };
        let Some(tally) = job.await else { return Ok(()) };
        let text = "INSERT INTO accuracy AS had (player, hard, solved)
                    SELECT id, $2, $3 FROM players WHERE id = $1
                    ON CONFLICT (player) DO UPDATE SET hard = had.hard + $2, solved = had.solved + $3";
        let seats = people.into_iter().zip(tally);
        statements.extend(seats.map(|(player, (hard, found))| sql!(text, player, hard, found)));
    }
    db.write_all(statements).await?;
    Ok(())
}

/// Works backwards from the last move, so that each search finds the later positions in the solver's table.
fn tally(game: &GameRecord, solver: &mut Solver, stop: &AtomicBool) -> Option<Tally> {
    let mut tally = Tally::default();
    for (ply, column) in (FIRST_PLY..game.moves.ply()).rev().zip(game.moves.columns().rev()) {
        let scores = solver.columns(game.moves.up_to(ply).position(), stop).ok()?;
        if let Some(found) = hard_moves::found(&scores, ply, usize::from(column.get() - 1)) {
            let seat = &mut tally[game.starter.at_ply(ply).index()];
            *seat = (seat.0 + 1, seat.1 + u32::from(found));
        }
    }
    Some(tally)
}

/// The suspects, each with their count of hard positions and of right moves.
pub async fn suspects(db: &Db, limit: u32) -> StoreResult<Vec<(PlayerId, u32, u32)>> {
    let text =
        "SELECT player, hard, solved FROM accuracy WHERE hard >= $1 AND solved * 100 >= hard * $2
                ORDER BY solved DESC, player LIMIT $3";
    db.all(sql!(text, LEAST_HARD, LEAST_PERCENT, limit)).await
}

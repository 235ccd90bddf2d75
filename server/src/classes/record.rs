//! Writes down what pupils do elsewhere on the server: their tries at puzzles, and their games.

use std::{sync::Arc, time::Duration};

use cuatro_protocol::{ErrorCode, Mode, Seat, api::Review};

use super::{Classes, Id, queries};
use crate::{
    base::{
        errors::refusal,
        ids::PlayerId,
        machine::Machine,
        tasks::Tasks,
        time::{self, Millis},
    },
    coach::{Tried, TryOutcome, shows_skill},
    players::People,
    rooms::{
        Rooms,
        games::{self, GameRecord},
    },
    store::{Db, Sql, StoreResult, sql},
};

const REVIEW_SWEEP: Duration = Duration::from_secs(2);
/// How long other nodes leave a review to the one that began it.
const REVIEW_LEASE: Millis = 2 * 60_000;

pub fn register(classes: &Classes, rooms: &Rooms) {
    let db = classes.db.clone();
    classes.coach.watch_tries(move |tried| note_try(db.clone(), tried));
    rooms.store_with_games(add_game);
}

pub fn word(outcome: TryOutcome) -> &'static str {
    match outcome {
        TryOutcome::Solved => "solved",
        TryOutcome::Failed => "failed",
        TryOutcome::Hinted => "hinted",
        TryOutcome::Shown => "shown",
    }
}

/// Whatever a pupil does after solving a task is not held against them.
pub fn add_try(pupil: PlayerId, assignment: Id, task: u32, outcome: TryOutcome, line: &str) -> Sql {
    let text = "INSERT INTO homework_tries (assignment, player, task, outcome, line, at_ms)
                SELECT id, player, $3, $4, $5, $6 FROM assignments, pupils
                WHERE id = $1 AND player = $2 AND NOT EXISTS (
                    SELECT 1 FROM homework_tries
                    WHERE assignment = $1 AND player = $2 AND task = $3 AND outcome = 'solved')
                ON CONFLICT DO NOTHING";
    sql!(text, assignment, pupil, task, word(outcome), line, time::wall())
}

async fn note_try(db: Db, Tried { player, puzzle, outcome, line }: Tried) -> StoreResult<()> {
    let Some(class) = queries::class_of(&db, player).await? else { return Ok(()) };
    let text = "SELECT id, number FROM assignments JOIN assignment_tasks ON assignment = id
                WHERE class = $1 AND puzzle = $2";
    let tasks: Vec<(i64, u32)> = db.all(sql!(text, class, &puzzle)).await?;
    let mut statements: Vec<_> =
        tasks.into_iter().map(|(id, task)| add_try(player, Id(id), task, outcome, &line)).collect();
    if outcome == TryOutcome::Solved {
        let text = "INSERT INTO pupil_puzzles (player, puzzle, solved_ms)
                    SELECT player, $2, $3 FROM pupils WHERE player = $1 ON CONFLICT DO NOTHING";
        statements.push(sql!(text, player, puzzle, time::wall()));
    }
    if !statements.is_empty() {
        db.write_all(statements).await?;
    }
    Ok(())
}

/// A row for each pupil who played the game.
fn add_game(game: &GameRecord, people: &People) -> Vec<Sql> {
    // On one screen nobody knows whose moves they were, and practice replays old positions.
    let is_played = !game.is_aborted() && game.moves.ply() > game.given;
    if !is_played || matches!(game.mode, Mode::Local | Mode::Practice) {
        return Vec::new();
    }
    let row = |seat: Seat| {
        let pupil = game.people()[seat.index()].filter(|&player| people.is_in_circle(player))?;
        let half_points = game.ending.winner.map_or(1, |winner| 2 * u8::from(winner == seat));
        // Homework asks for a whole game on 7 × 6, so a game counts at its lowest strength.
        let strength = match game.sitters[seat.other().index()].machine() {
            Some(Machine::Sparring(last)) if game.moves.board().is_classic() => {
                Some(last.min(game.earlier_strength.unwrap_or(last)))
            }
            _ => None,
        };
        let review_due_ms = shows_skill(game).then_some(0);
        let text = "INSERT INTO pupil_games (player, ended_ms, game, seat, half_points, strength,
                                             helped, mistakes, review_due_ms)
                    SELECT player, $2, $3, $4, $5, $6, $7, '', $8 FROM pupils WHERE player = $1
                    ON CONFLICT DO NOTHING";
        let helped = game.resumed || game.hinted || game.undone;
        let (id, seat) = (&game.id, seat.index() as u8);
        let ended_ms = game.ended_ms;
        Some(sql!(text, pupil, ended_ms, id, seat, half_points, strength, helped, review_due_ms))
    };
    Seat::BOTH.into_iter().filter_map(row).collect()
}

/// Reviews pupils' games one at a time as they end, so that the teacher's table never waits.
pub fn review_games(classes: &Arc<Classes>, tasks: &Tasks) {
    tasks.every(REVIEW_SWEEP, Arc::clone(classes), |classes| async move {
        while review_one(&classes).await.map_err(refusal)? {}
        Ok(())
    });
}

/// False if no game is waiting.
async fn review_one(classes: &Classes) -> Result<bool, ErrorCode> {
    let (db, now) = (&classes.db, time::wall());
    let text = "SELECT player, ended_ms, game, seat FROM pupil_games
                WHERE review_due_ms <= $1 ORDER BY review_due_ms LIMIT 1";
    let Some((pupil, ended_ms, id, seat)) = db.one(sql!(text, now)).await? else {
        return Ok(false);
    };
    let (pupil, ended_ms, id, seat): (PlayerId, Millis, String, u8) = (pupil, ended_ms, id, seat);
    let row = "player = $1 AND ended_ms = $2 AND game = $3";
    let take =
        format!("UPDATE pupil_games SET review_due_ms = $5 WHERE {row} AND review_due_ms <= $4");
    let take = sql!(take, pupil, ended_ms, &id, now, now + REVIEW_LEASE).required();
    if !db.write_all(vec![take]).await? {
        return Ok(true);
    }
    let (accuracy, mistakes) = match games::queries::game(db, &id).await? {
        Some(game) => {
            let seat = if seat == 0 { Seat::One } else { Seat::Two };
            side_of(&classes.coach.review_unasked(&game).await?, game.starter, seat)
        }
        None => (None, String::new()),
    };
    let text = format!(
        "UPDATE pupil_games SET accuracy = $4, mistakes = $5, review_due_ms = NULL WHERE {row}"
    );
    db.write(sql!(text, pupil, ended_ms, id, accuracy, mistakes)).await?;
    Ok(true)
}

/// One seat's accuracy, and the kinds of its mistakes.
fn side_of(review: &Review, starter: Seat, seat: Seat) -> (Option<u8>, String) {
    let own = (0..).zip(&review.moves).filter(|&(ply, _)| starter.at_ply(ply) == seat);
    let kinds: Vec<_> =
        own.filter_map(|(_, step)| Some(step.reason.as_ref()?.kind.as_str())).collect();
    (review.accuracy[seat.index()], kinds.join(" "))
}

//! Saves go to the database in batches: whatever has queued while the last one was on its way. A
//! busy node pays for one commit a batch, and a quiet one waits for nothing.

use std::{slice, time::Instant};

use serde_json::json;
use tokio::sync::{mpsc, oneshot};

use super::pool::Pool;
use crate::store::{Save, StoreError, Stored};

/// Bounds how long the first save of a batch waits for the last, and how long rows stay locked.
const MAX_BATCH: usize = 1024;

/// Each room has one save under way at most, which bounds the queue.
pub struct Saver(mpsc::UnboundedSender<Queued>);

struct Queued {
    save: Save,
    epoch: i64,
    extra: Option<String>,
    reply: oneshot::Sender<Stored<bool>>,
}

impl Saver {
    pub fn spawn(db: Pool) -> Self {
        let (saver, queue) = mpsc::unbounded_channel();
        tokio::spawn(serve(db, queue));
        Self(saver)
    }

    /// Gives whether it passed the fence, and so is committed.
    pub async fn save(&self, save: Save, epoch: i64) -> Stored<bool> {
        let closed = || StoreError("the store is closed".into());
        let (reply, answer) = oneshot::channel();
        self.0.send(Queued { extra: extra(&save)?, save, epoch, reply }).map_err(|_| closed())?;
        answer.await.map_err(|_| closed())?
    }
}

async fn serve(db: Pool, mut queue: mpsc::UnboundedReceiver<Queued>) {
    let commit_time = metrics::histogram!("cuatro_commit_seconds");
    let mut batch = Vec::new();
    while queue.recv_many(&mut batch, MAX_BATCH).await > 0 {
        // Deleting a player locks rooms in this order too.
        batch.sort_unstable_by_key(|queued| queued.save.id);
        let started = Instant::now();
        let outcome = commit(&db, &batch).await;
        commit_time.record(started.elapsed());
        for (place, queued) in batch.drain(..).enumerate() {
            let passed = match &outcome {
                Ok(passed) => Ok(passed[place]),
                Err(Failed::Unknown(error)) => Err(error.clone()),
                Err(Failed::Conflict(_)) => match commit(&db, slice::from_ref(&queued)).await {
                    Ok(passed) => Ok(passed[0]),
                    Err(Failed::Conflict(error) | Failed::Unknown(error)) => Err(error),
                },
            };
            let _ = queued.reply.send(passed);
        }
    }
}

enum Failed {
    /// One save broke a constraint or met a deadlock, and took the others back with it.
    Conflict(StoreError),
    Unknown(StoreError),
}

/// The answer is small: the database would keep the rows locked while a frozen node left a long
/// one unread.
async fn commit(db: &Pool, batch: &[Queued]) -> Result<Vec<bool>, Failed> {
    let numbers = |of: fn(&Queued) -> i64| batch.iter().map(of).collect::<Vec<_>>();
    let snapshots: Vec<_> = batch.iter().map(|queued| queued.save.snapshot.as_str()).collect();
    let extras: Vec<_> = batch.iter().map(|queued| queued.extra.as_deref()).collect();
    let (ids, epochs, seqs) = (
        numbers(|queued| queued.save.id.0),
        numbers(|queued| queued.epoch),
        numbers(|queued| queued.save.seq as i64),
    );
    let sql = "SELECT save_rooms($1, $2, $3, $4, $5)";
    let answer = db.attempt(sql, &[&ids, &epochs, &seqs, &snapshots, &extras]).await;
    let saved: Vec<i64> = answer
        .map_err(Failed::Unknown)?
        .and_then(|rows| rows[0].try_get(0))
        .map_err(|error| match error.code().map(|state| state.code()) {
            Some(state) if state.starts_with("23") || state == "40P01" => {
                Failed::Conflict(error.into())
            }
            _ => Failed::Unknown(error.into()),
        })?;
    let mut passed = vec![false; batch.len()];
    saved.into_iter().for_each(|place| passed[place as usize - 1] = true);
    Ok(passed)
}

/// What few saves have, under the names of the columns that it goes into.
fn extra(save: &Save) -> Stored<Option<String>> {
    if save.listing.is_none() && save.finished.is_none() {
        return Ok(None);
    }
    let mut extra = json!({});
    if let Some(listing) = &save.listing {
        extra["listing"] = json!({
            "code": listing.code, "watch_code": listing.watch_code,
            "person1": listing.people[0], "person2": listing.people[1],
            "open": listing.open, "ticking": listing.ticking, "expires_ms": listing.expires_ms,
        });
    }
    if let Some(game) = &save.finished {
        extra["game"] = json!({
            "id": game.id, "person1": game.people()[0], "person2": game.people()[1],
            "aborted": game.is_aborted(), "record": serde_json::to_string(game)?,
        });
        if let Some(scored) = game.scored() {
            extra["stats"] = json!({
                "player": scored.player, "level": scored.level,
                "wins": u8::from(scored.won), "draws": u8::from(scored.drew),
                "best_score": scored.score, "reached_ms": game.ended_ms,
            });
        }
    }
    Ok(Some(extra.to_string()))
}

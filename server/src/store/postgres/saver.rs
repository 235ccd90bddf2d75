//! Saves go to the database in batches: whatever has queued while the last one was on its way. A
//! busy node pays for one commit a batch, and a quiet one waits for nothing.

use std::{slice, time::Instant};

use tokio::sync::{mpsc, oneshot};

use super::{
    pool::{Param, Pool},
    statements::Extra,
};
use crate::store::{Save, StoreError, StoreResult};

/// Bounds how long the first save of a batch waits for the last, and how long rows stay locked.
const MAX_BATCH: usize = 1024;

/// Each room has one save under way at most, which bounds the queue.
pub struct Saver {
    queue: mpsc::UnboundedSender<Queued>,
    pub(super) db: Pool,
}

struct Queued {
    save: Save,
    epoch: i64,
    extra: Vec<Extra>,
    reply: oneshot::Sender<StoreResult<bool>>,
}

impl Saver {
    pub fn spawn(db: Pool) -> Self {
        let (queue, queued) = mpsc::unbounded_channel();
        tokio::spawn(serve(db.clone(), queued));
        Self { queue, db }
    }

    /// A health check: saves an empty batch, with the statement and the connection that moves use.
    pub async fn check(&self) -> StoreResult<()> {
        commit(&self.db, &[])
            .await
            .map(drop)
            .map_err(|(Failed::Conflict(error) | Failed::Unknown(error))| error)
    }

    /// Gives whether it passed the fence, and so is committed.
    pub async fn save(&self, save: Save, epoch: i64) -> StoreResult<bool> {
        let extra = save.extra.iter().map(Extra::of).collect();
        let (reply, answer) = oneshot::channel();
        self.queue.send(Queued { extra, save, epoch, reply }).map_err(|_| StoreError::Closed)?;
        answer.await.map_err(|_| StoreError::Closed)?
    }
}

async fn serve(db: Pool, mut queue: mpsc::UnboundedReceiver<Queued>) {
    let commit_time = metrics::histogram!("cuatro_commit_seconds");
    let mut batch = Vec::new();
    while queue.recv_many(&mut batch, MAX_BATCH).await > 0 {
        // One order for everyone who locks several rooms, so that they cannot deadlock.
        batch.sort_unstable_by_key(|queued| queued.save.key.id);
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
    /// One save broke a constraint or met a deadlock, and the whole batch was rolled back.
    Conflict(StoreError),
    /// The batch may or may not have been committed.
    Unknown(StoreError),
}

/// Gives, for each save, whether it passed the fence. The database's answer must stay small: if a
/// frozen node left a long one unread, the rows would stay locked.
async fn commit(db: &Pool, batch: &[Queued]) -> Result<Vec<bool>, Failed> {
    let numbers = |of: fn(&Queued) -> i64| batch.iter().map(of).collect::<Vec<_>>();
    let snapshots: Vec<_> = batch.iter().map(|queued| queued.save.snapshot.as_str()).collect();
    let (ids, epochs, seqs) = (
        numbers(|queued| queued.save.key.id),
        numbers(|queued| queued.epoch),
        numbers(|queued| queued.save.seq as i64),
    );
    let (places, extras): (Vec<i64>, Vec<&Extra>) = (batch.iter().zip(1..))
        .flat_map(|(queued, place)| queued.extra.iter().map(move |extra| (place, extra)))
        .unzip();
    let strings = |of: fn(&Extra) -> &str| extras.iter().map(|it| of(it)).collect::<Vec<_>>();
    let (labels, texts, arguments) = (
        strings(|extra| &extra.label),
        strings(|extra| &extra.text),
        strings(|extra| &extra.arguments),
    );
    let required: Vec<_> = extras.iter().map(|extra| extra.required).collect();
    let sql = "SELECT save_rooms($1, $2, $3, $4, $5, $6, $7, $8, $9)";
    let params: [&dyn Param; _] =
        [&ids, &epochs, &seqs, &snapshots, &places, &labels, &texts, &arguments, &required];
    let answer = db.attempt(sql, &params).await;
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

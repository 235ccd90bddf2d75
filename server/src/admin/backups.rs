//! Takes a backup when one is due and when the server stops, and remembers why the last attempt failed.

use std::{
    sync::{Arc, Mutex, PoisonError},
    thread,
    time::Duration,
};

use cuatro_protocol::admin::BackupStatus;
use metrics::{counter, gauge};
use tokio::{sync::oneshot, time::sleep};

use crate::{
    ai::set_niceness,
    base::{
        tasks::Tasks,
        time::{self, DAY, Millis},
    },
    store::{backup_folder::BackupFolder, retention::Occasion},
};

/// After a failure, the next attempt waits this many pauses: half an hour.
const PAUSES_BEFORE_RETRY: u32 = 30;

/// Between a server's first backup and its second.
const FIRST_INTERVAL: Millis = 5 * 60 * 1000;

/// A backup takes the processor only when no move wants it.
const NICENESS: i32 = 19;

/// A larger database could not be copied and checked in the few seconds that a stop may take, so
/// trying would only delay a restart.
const MOST_AT_STOP: u64 = 128 << 20;

pub struct Backups {
    pub folder: BackupFolder,
    /// Held during a backup, since each begins by deleting unfinished ones.
    taking: Mutex<()>,
    problem: Mutex<Option<String>>,
}

impl Backups {
    /// Looks at the date now and after each `pause`. One long timer would stop while a laptop sleeps.
    pub fn start(folder: BackupFolder, pause: Duration, tasks: &Tasks) -> Arc<Self> {
        counter!("cuatro_backup_failures_total").increment(0);
        let backups =
            Arc::new(Self { folder, taking: Mutex::default(), problem: Mutex::default() });
        let (shared, tracker) = (Arc::clone(&backups), tasks.tracker.clone());
        tasks.spawn(async move {
            loop {
                let (backups, running) = (Arc::clone(&shared), tracker.token());
                let succeeded = on_own_thread(move || {
                    set_niceness(NICENESS);
                    let succeeded = backups.take(backups.is_due().then_some(Occasion::Due));
                    drop((backups, running));
                    succeeded
                });
                sleep(pause * if succeeded.await { 1 } else { PAUSES_BEFORE_RETRY }).await;
            }
        });
        backups
    }

    /// A server that runs for one lesson is never on when its next backup falls due.
    pub async fn take_at_stop(self: Arc<Self>) {
        on_own_thread(move || {
            self.folder.database_size() <= MOST_AT_STOP && self.take(Some(Occasion::AtStop))
        })
        .await;
    }

    fn is_due(&self) -> bool {
        self.folder.newest().is_none_or(|newest| {
            time::wall().abs_diff(newest.taken.at_ms) >= interval_after(newest.number)
        })
    }

    /// With no occasion it only brings the status up to date. Gives false if the backup failed.
    fn take(&self, occasion: Option<Occasion>) -> bool {
        let _alone = self.taking.lock().unwrap_or_else(PoisonError::into_inner);
        let problem = match occasion.map(|occasion| self.folder.take(occasion)) {
            None => None,
            Some(Ok(file)) => {
                tracing::info!(file = %file.display(), "backed the database up");
                None
            }
            Some(Err(error)) => {
                tracing::error!("the backup failed: {error}");
                counter!("cuatro_backup_failures_total").increment(1);
                Some(error.to_string())
            }
        };
        gauge!("cuatro_backup_timestamp_seconds")
            .set((self.newest_ms().unwrap_or(0) / 1000) as f64);
        let succeeded = problem.is_none();
        *self.problem.lock().unwrap_or_else(PoisonError::into_inner) = problem;
        succeeded
    }

    fn newest_ms(&self) -> Option<u64> {
        self.folder.newest().map(|newest| newest.taken.at_ms)
    }

    /// Reads the folder, which may be on a slow drive, so do not call it on the runtime's threads.
    pub fn status(&self) -> BackupStatus {
        BackupStatus {
            folder: self.folder.path.display().to_string(),
            newest_ms: self.newest_ms(),
            problem: self.problem.lock().unwrap_or_else(PoisonError::into_inner).clone(),
        }
    }
}

/// Not `spawn_blocking`: the process would wait for a long backup before it exits.
async fn on_own_thread(work: impl FnOnce() -> bool + Send + 'static) -> bool {
    let (done, succeeded) = oneshot::channel();
    let _ = thread::Builder::new().name("backup".into()).spawn(move || done.send(work()));
    succeeded.await == Ok(true)
}

/// A new server's first backup is of an empty database, so the next comes soon. The interval then
/// doubles until it is a day.
fn interval_after(number: u64) -> Millis {
    DAY.min(FIRST_INTERVAL << (number.clamp(1, 16) - 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_doubles_up_to_a_day() {
        let minutes = [0, 1, 2, 3, 9, 10, u64::MAX].map(|number| interval_after(number) / 60_000);
        assert_eq!(minutes, [5, 5, 10, 20, 1280, 1440, 1440]);
    }
}

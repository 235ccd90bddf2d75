//! Notices that this process has stood still, as under a closed lid or SIGSTOP.

use std::{
    collections::VecDeque,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering::SeqCst},
    },
    time::Duration,
};

use tokio::time::sleep;

use crate::base::time::{self, Millis};

const TICK: Duration = Duration::from_millis(200);
/// Anything shorter is lag.
const PAUSE: Millis = 1000;
/// A closed lid may stop the steady clock too. That shows as the wall clock leaping ahead, and
/// counts as a pause this long, since sockets have died all the same.
const SLEEP: Millis = 3000;
const REMEMBERED: usize = 64;

/// From when to when, by the steady clock.
pub type Pause = (Millis, Millis);

pub struct Pauses {
    ticked: AtomicU64,
    last_ended: AtomicU64,
    latest: Mutex<VecDeque<Pause>>,
}

impl Pauses {
    pub fn new() -> Self {
        Self { ticked: time::steady().into(), last_ended: 0.into(), latest: Mutex::default() }
    }

    pub async fn watch(&self) {
        loop {
            let offset = || time::wall().saturating_sub(time::steady());
            let before = offset();
            sleep(TICK).await;
            drop(self.tick(offset() > before + SLEEP));
        }
    }

    fn tick(&self, slept: bool) -> MutexGuard<'_, VecDeque<Pause>> {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let now = time::steady();
        let from =
            self.ticked.load(SeqCst).min(if slept { now.saturating_sub(SLEEP) } else { now });
        if now > from + PAUSE {
            if latest.len() == REMEMBERED {
                latest.pop_front();
            }
            latest.push_back((from, now));
            self.last_ended.store(now, SeqCst);
        }
        self.ticked.store(now, SeqCst);
        latest
    }

    /// Oldest first. It is right even for a caller that wakes before the tick does.
    pub fn ended_after(&self, then: Millis) -> Vec<Pause> {
        if time::steady() <= self.ticked.load(SeqCst) + PAUSE
            && self.last_ended.load(SeqCst) <= then
        {
            return Vec::new();
        }
        self.tick(false).iter().copied().filter(|&(_, to)| to > then).collect()
    }
}

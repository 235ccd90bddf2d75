//! Notices that this process has stood still, as under a closed lid or SIGSTOP.

use std::{
    sync::atomic::{AtomicU64, Ordering::SeqCst},
    time::Duration,
};

use tokio::time::sleep;

use crate::base::time::{self, Millis};

const TICK: Duration = Duration::from_millis(200);
/// Anything shorter is lag.
const PAUSE: Millis = 1000;

pub struct Pauses {
    ticked: AtomicU64,
    last_ended: AtomicU64,
}

impl Pauses {
    pub fn new() -> Self {
        Self { ticked: time::steady().into(), last_ended: 0.into() }
    }

    pub async fn watch(&self) {
        loop {
            let now = time::steady();
            self.last_ended.store(self.last_ended(now), SeqCst);
            self.ticked.store(now, SeqCst);
            sleep(TICK).await;
        }
    }

    /// When the latest pause ended. It is right even for a caller that wakes before the tick does.
    pub fn last_ended(&self, now: Millis) -> Millis {
        if now > self.ticked.load(SeqCst) + PAUSE { now } else { self.last_ended.load(SeqCst) }
    }
}

//! Warnings that tell the operator what to change. Any client can cause one, so they are rate-limited.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::base::time::{self, Millis};

const BETWEEN: Millis = 60_000;

/// The time at which a warning may next be logged.
#[derive(Default)]
pub struct Seldom(AtomicU64);

impl Seldom {
    pub fn is_due(&self) -> bool {
        let now = time::steady();
        self.0.fetch_update(Relaxed, Relaxed, |due| (due <= now).then_some(now + BETWEEN)).is_ok()
    }
}

/// One rate limit for each warning about a proxy that is set up wrong.
#[derive(Default)]
pub struct Hints {
    pub untrusted_proxy: Seldom,
    pub lost_host: Seldom,
    pub lost_upgrade: Seldom,
}

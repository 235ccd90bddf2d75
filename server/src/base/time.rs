//! The two clocks that the server reads.

use std::{
    sync::LazyLock,
    time::{Duration, SystemTime},
};

use tokio::time::Instant;

pub type Millis = u64;

pub const DAY: Millis = 24 * 60 * 60 * 1000;

static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);

/// Since 1970. For dates only: it can jump.
pub fn wall() -> Millis {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, millis)
}

/// For games' clocks and deadlines: it never jumps, and means nothing to another process.
pub fn steady() -> Millis {
    millis(ORIGIN.elapsed())
}

/// When [`steady`] will read `moment`.
pub fn instant(moment: Millis) -> Instant {
    *ORIGIN + Duration::from_millis(moment)
}

pub fn millis(duration: Duration) -> Millis {
    duration.as_millis().try_into().unwrap_or(Millis::MAX)
}

//! The two clocks that the server reads.

use std::{
    sync::LazyLock,
    time::{Duration, SystemTime},
};

use tokio::time::Instant;

pub type Millis = u64;

pub const DAY: Millis = 24 * 60 * 60 * 1000;

static ORIGIN: LazyLock<Instant> = LazyLock::new(|| std::time::Instant::now().into());

/// The wall clock, in milliseconds since 1970. Use it only for dates, since it can jump.
pub fn wall() -> Millis {
    let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    #[cfg(test)]
    let since_1970 = since_1970 + Instant::now().duration_since(std::time::Instant::now().into());
    millis(since_1970)
}

/// The steady clock, for games' clocks and deadlines. It never jumps, but means nothing to another process.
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

/// Moves both clocks and every timer of this test ahead, as if the process had stood still.
///
/// Time is paused only for the jump. Left paused, tokio would jump to the next timeout whenever a
/// task waits for the store.
#[cfg(test)]
pub async fn skip(duration: Duration) {
    tokio::time::pause();
    tokio::time::advance(duration).await;
    tokio::time::resume();
}

#[cfg(test)]
#[tokio::test]
async fn a_skip_moves_both_clocks_and_rings_the_timers() {
    let before = [wall(), steady()];
    let timer = tokio::time::sleep_until(instant(steady() + DAY));
    skip(Duration::from_millis(2 * DAY)).await;
    tokio::time::timeout(Duration::from_secs(120), timer).await.unwrap();
    assert!(wall() > before[0] + DAY && steady() > before[1] + DAY);
}

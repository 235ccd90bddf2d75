//! When a commit should wait for more writes. Each commit flushes the disk, which costs more than
//! several moves do, so on a busy server a short wait saves much.

use std::time::{Duration, Instant};

const WAIT: Duration = Duration::from_millis(1);
/// The time constant of the moving average of the rate of writes.
const WINDOW: Duration = Duration::from_millis(20);
/// A batch of this many already shares its flush well.
const ENOUGH: usize = 8;

pub struct Pace {
    /// About how many writes came in the last [`WINDOW`], as of `at`.
    recent: f64,
    at: Instant,
}

impl Pace {
    pub fn new(now: Instant) -> Self {
        Self { recent: 0.0, at: now }
    }

    fn recent(&self, now: Instant) -> f64 {
        self.recent * (-(now - self.at).div_duration_f64(WINDOW)).exp()
    }

    pub fn note(&mut self, now: Instant, writes: usize) {
        (self.recent, self.at) = (self.recent(now) + writes as f64, now);
    }

    /// No wait unless, at the recent rate, two more writes would come during it.
    pub fn wait(&self, now: Instant, queued: usize) -> Duration {
        let expected = self.recent(now) * WAIT.div_duration_f64(WINDOW);
        if queued < ENOUGH && expected >= 2.0 { WAIT } else { Duration::ZERO }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_small_batch_on_a_busy_server_waits() {
        let after = |gap_us: u64| {
            let mut pace = Pace::new(Instant::now());
            (0..1000).for_each(|_| pace.note(pace.at + Duration::from_micros(gap_us), 1));
            pace
        };
        let (calm, busy) = (after(1000), after(200));
        assert_eq!(calm.wait(calm.at, 1), Duration::ZERO);
        assert_eq!(busy.wait(busy.at, 1), WAIT);
        assert_eq!(busy.wait(busy.at, ENOUGH), Duration::ZERO);
        assert_eq!(busy.wait(busy.at + 5 * WINDOW, 1), Duration::ZERO);
    }
}

//! How a search shares a core with the threads that carry people's moves. Linux only: elsewhere a
//! thread has no niceness of its own.
//!
//! Niceness sets the shares, but a move can still wait for the scheduler's next tick, 4 ms away. So
//! a search also yields the core between slices of its work. Next to a program that is always busy,
//! yielding would starve the search, so it stops yielding while it gets too little of the core.

pub use self::system::{begin_job, give_way, niceness, set_niceness};

#[cfg(target_os = "linux")]
mod system {
    use std::{cell::Cell, thread, time::Duration};

    use rustix::time::{ClockId, clock_gettime};

    /// A search falls behind while it gets less than 1/`SHARE` of a core.
    const SHARE: u32 = 4;
    /// A search that is this far behind stops yielding. No burst of moves lasts so long.
    const MAX_LAG: Duration = Duration::from_millis(20);

    #[derive(Clone, Copy, Default)]
    struct Progress {
        wall: Duration,
        worked: Duration,
        lag: Duration,
    }

    thread_local!(static PROGRESS: Cell<Progress> = Cell::default());

    impl Progress {
        fn at(self, (wall, worked): (Duration, Duration)) -> Self {
            let lag =
                (self.lag + (wall - self.wall)).saturating_sub((worked - self.worked) * SHARE);
            // The lag is capped, so that a search recovers from a long starvation as quickly as from a short one.
            Self { wall, worked, lag: lag.min(MAX_LAG * 2) }
        }

        fn can_spare_the_core(self) -> bool {
            self.lag < MAX_LAG
        }
    }

    fn clocks() -> (Duration, Duration) {
        let read = |clock| clock_gettime(clock).try_into().unwrap_or_default();
        (read(ClockId::Monotonic), read(ClockId::ThreadCPUTime))
    }

    /// The niceness of the calling thread.
    pub fn niceness() -> i32 {
        rustix::process::getpriority_process(None).unwrap_or(0)
    }

    pub fn set_niceness(niceness: i32) {
        let _ = rustix::process::setpriority_process(None, niceness);
    }

    /// Restarts the clocks, so that time spent waiting for a job does not count as lag.
    pub fn begin_job() {
        let (wall, worked) = clocks();
        PROGRESS.set(Progress { wall, worked, ..PROGRESS.get() });
    }

    pub fn give_way() {
        PROGRESS.set(PROGRESS.get().at(clocks()));
        if PROGRESS.get().can_spare_the_core() {
            thread::yield_now();
        }
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        /// The progress after `slices` slices of 0.1 ms, which begin `every_us` apart.
        fn after(mut progress: Progress, slices: u32, every_us: u64) -> Progress {
            for _ in 0..slices {
                let wall = progress.wall + Duration::from_micros(every_us);
                progress = progress.at((wall, progress.worked + Duration::from_micros(100)));
            }
            progress
        }

        #[test]
        fn a_search_gives_way_until_it_is_starved_and_again_once_it_is_fed() {
            let shared = after(Progress::default(), 10_000, 300);
            assert!(shared.can_spare_the_core());
            assert!(after(shared, 1, 15_000).can_spare_the_core());
            assert!(!after(shared, 6, 4000).can_spare_the_core());
            let starved = after(shared, 10_000, 4000);
            assert!(!after(starved, 10, 100).can_spare_the_core());
            assert!(after(starved, 100, 100).can_spare_the_core());
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub fn niceness() -> i32 {
        0
    }
    pub fn set_niceness(_: i32) {}
    pub fn begin_job() {}
    pub fn give_way() {}
}

//! A tournament's own clock. It goes on from where it was last saved, and stands still while the
//! server is off or asleep. The wall clock has no part in it.

use crate::{
    actor::Host,
    base::time::{self, Millis},
};

pub struct OwnClock {
    reading: Millis,
    /// When that was, by the steady clock.
    read_at: Millis,
}

impl OwnClock {
    pub fn reading(reading: Millis) -> Self {
        Self { reading, read_at: time::steady() }
    }

    pub fn read(&mut self, host: &Host) -> Millis {
        let pauses = host.pauses.ended_after(self.read_at);
        let paused: Millis = pauses.iter().map(|&(from, to)| to - from.max(self.read_at)).sum();
        let now = time::steady();
        self.reading += (now - self.read_at).saturating_sub(paused);
        self.read_at = now;
        self.reading
    }
}

//! The order in which jobs get a core.
//!
//! Addresses take turns, and so do the devices at one address. At an address, jobs that have not
//! begun go before those that were paused, so a short job never waits for a long one to end.

use std::{
    collections::VecDeque,
    hash::{BuildHasher, Hash, RandomState},
    sync::LazyLock,
};

/// The address and the device whose turns a job uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Asker {
    address: u64,
    device: u64,
}

impl Asker {
    /// Work that no request is waiting for.
    pub const SERVER: Self = Self { address: 0, device: 0 };

    pub fn new(address: impl Hash, device: impl Hash) -> Self {
        static KEYS: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        Self { address: KEYS.hash_one(address), device: KEYS.hash_one(device) }
    }
}

pub struct FairQueue<T>(Turns<AtAddress<T>>);

struct AtAddress<T> {
    new: Turns<VecDeque<T>>,
    paused: Turns<VecDeque<T>>,
}

/// One queue for each key, in the order of their turns. An empty queue is removed.
struct Turns<Q>(VecDeque<(u64, Q)>);

impl<T> FairQueue<T> {
    pub fn push_new(&mut self, asker: Asker, job: T) {
        self.0.entry(asker.address).new.entry(asker.device).push_back(job);
    }

    /// The job goes ahead of the device's other paused jobs, so that they finish one by one and not
    /// all together at the end.
    pub fn push_paused(&mut self, asker: Asker, job: T) {
        self.0.entry(asker.address).paused.entry(asker.device).push_front(job);
    }

    pub fn pop(&mut self) -> Option<T> {
        self.0.take_turn(AtAddress::is_empty, |at| {
            let devices = if at.new.0.is_empty() { &mut at.paused } else { &mut at.new };
            devices.take_turn(VecDeque::is_empty, VecDeque::pop_front)
        })
    }

    pub fn is_empty(&self) -> bool {
        self.0.0.is_empty()
    }

    /// Drops the jobs that have not begun and are not `wanted`.
    pub fn retain_new(&mut self, wanted: impl Fn(&T) -> bool) {
        self.0.0.retain_mut(|(_, at)| {
            at.new.0.retain_mut(|(_, jobs)| {
                jobs.retain(&wanted);
                !jobs.is_empty()
            });
            !at.is_empty()
        });
    }

    /// Every job, or those from the address of `asker`.
    pub fn jobs(&self, asker: Option<Asker>) -> impl Iterator<Item = &T> {
        let addresses = self.0.0.iter();
        let chosen = addresses.filter(move |(key, _)| asker.is_none_or(|it| it.address == *key));
        chosen.flat_map(|(_, at)| at.new.0.iter().chain(&at.paused.0)).flat_map(|(_, jobs)| jobs)
    }
}

impl<T> AtAddress<T> {
    fn is_empty(&self) -> bool {
        self.new.0.is_empty() && self.paused.0.is_empty()
    }
}

impl<Q: Default> Turns<Q> {
    fn entry(&mut self, key: u64) -> &mut Q {
        let place = self.0.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            self.0.push_back((key, Q::default()));
            self.0.len() - 1
        });
        &mut self.0[place].1
    }

    /// Takes from the first queue, which then goes last.
    fn take_turn<T>(
        &mut self,
        is_empty: fn(&Q) -> bool,
        take: impl FnOnce(&mut Q) -> Option<T>,
    ) -> Option<T> {
        let (key, mut queue) = self.0.pop_front()?;
        let taken = take(&mut queue);
        if !is_empty(&queue) {
            self.0.push_back((key, queue));
        }
        taken
    }
}

impl<T> Default for FairQueue<T> {
    fn default() -> Self {
        Self(Turns(VecDeque::new()))
    }
}

impl<T> Default for AtAddress<T> {
    fn default() -> Self {
        Self { new: Turns(VecDeque::new()), paused: Turns(VecDeque::new()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drain(mut queue: FairQueue<&'static str>) -> String {
        std::iter::from_fn(|| queue.pop()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn addresses_take_turns_and_so_do_the_devices_at_one() {
        let mut queue = FairQueue::default();
        for job in ["a1", "a2", "a3"] {
            queue.push_new(Asker::new("school", "a"), job);
        }
        queue.push_new(Asker::new("school", "b"), "b1");
        for job in ["c1", "c2"] {
            queue.push_new(Asker::new("home", "c"), job);
        }
        assert_eq!(queue.jobs(Some(Asker::new("school", "z"))).count(), 4);
        assert_eq!(drain(queue), "a1 c1 b1 c2 a2 a3");
    }

    #[test]
    fn new_jobs_go_before_the_paused_ones_of_their_address_only() {
        let (mut queue, [school, home]) =
            (FairQueue::default(), ["school", "home"].map(|address| Asker::new(address, ())));
        queue.push_paused(school, "paused");
        queue.push_paused(home, "elsewhere");
        for job in ["first", "unwanted", "second"] {
            queue.push_new(school, job);
        }
        queue.retain_new(|job| *job != "unwanted");
        assert_eq!(drain(queue), "first elsewhere second paused");
    }
}

//! In a cluster, a room can stay with its owner through a gap that is no player's fault. The turn's
//! time then starts afresh, as it does at a new owner.

use super::Keeper;
use crate::{
    room::Room,
    rooms::mail::MemberId,
    time::{self, Millis},
};

/// Time for a client to notice that its node is gone, and to come back by another.
const GRACE: Millis = 10_000;
/// The next player is not told until the save is done, and should not pay for a slow one.
const SLOW_SAVE: Millis = 250;

pub struct Amends {
    /// Pauses of this node up to here have been made good.
    made: Millis,
    /// For a seat whose node is gone: until when its clock is held.
    held_until: [Millis; 2],
}

impl Amends {
    pub fn new(now: Millis) -> Self {
        Self { made: now, held_until: [0; 2] }
    }
}

impl Keeper {
    /// Comes before any look at the clock. Gives whether time was given back.
    pub(super) fn make_amends(&mut self) -> bool {
        let Some(cluster) = &self.app.cluster else { return false };
        let now = time::steady();
        let paused = cluster.pauses.last_ended(now) > self.amends.made;
        let held =
            self.room.ticking().is_some_and(|seat| now < self.amends.held_until[seat.index()]);
        self.amends.made = now;
        let due = (paused || held) && self.room.deadline(&self.moment()).is_some();
        if due {
            self.resume();
            self.show_all();
        }
        due
    }

    /// The node that passed this member on is gone.
    pub(super) fn strand(&mut self, member: MemberId) {
        let Some(seats) = self.audience.member(member).map(|member| member.from.seats) else {
            return;
        };
        for (until, _) in self.amends.held_until.iter_mut().zip(seats).filter(|(_, own)| *own) {
            *until = time::steady() + GRACE;
        }
        self.audience.remove(member);
        self.make_amends();
        self.end_holds();
    }

    /// A seat that has a connection again is on its own time.
    pub(super) fn end_holds(&mut self) {
        let online = self.audience.online(&self.room);
        for (until, _) in self.amends.held_until.iter_mut().zip(online).filter(|(_, back)| *back) {
            *until = 0;
        }
    }

    /// `next` as it stands now that it is saved. Its step began with [`Self::make_amends`].
    pub(super) fn after_saving(&self, next: Room) -> Room {
        let slow = self.app.cluster.is_some() && time::steady() > self.amends.made + SLOW_SAVE;
        if slow { self.resumed(next) } else { next }
    }
}

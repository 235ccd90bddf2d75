//! Gaps that are no player's fault. The clock stands still while a room waits for its store. In a
//! cluster, after a node has paused or gone, the turn's time starts afresh as it does after a restart.

use std::mem;

use super::RoomActor;
use crate::{
    actor::MemberId,
    base::time::{self, Millis},
    rooms::rules::{Command, Moment, Outcome, Room},
};

/// Time for a client to notice that its node is gone, and to come back by another.
const GRACE: Millis = 10_000;
const SLOW_READ: Millis = 250;

pub struct ClockCredit {
    /// Gaps up to here have been made good.
    made: Millis,
    /// For a seat whose node is gone: until when its clock is held.
    held_until: [Millis; 2],
}

impl ClockCredit {
    /// A room found with a running clock has lost its owner, and its players may have been there.
    pub fn new(now: Millis, room: &Room) -> Self {
        let held_until = if room.ticking().is_some() { now + GRACE } else { 0 };
        Self { made: now, held_until: [held_until; 2] }
    }
}

impl RoomActor {
    /// Comes before any look at the clock. Gives whether time was given back, which is for the
    /// caller to show: a crowd that comes or goes must not cost everyone a `state` each.
    pub(super) fn credit_gaps(&mut self) -> bool {
        if self.context.host.ownership.lease().is_none() {
            return false;
        }
        let now = time::steady();
        let made = mem::replace(&mut self.credit.made, now);
        let held_until = self.room.ticking().map_or(0, |seat| self.credit.held_until[seat.index()]);
        if self.context.host.pauses.last_ended(now) > made {
            self.begin_turn_at(now)
        } else {
            held_until > made && self.begin_turn_at(held_until.min(now))
        }
    }

    /// Stops the clock for a wait on the store, from `asked` until now. Gives whether one ran.
    pub(super) fn credit_store_wait(&mut self, asked: Millis) -> bool {
        let turn_began = self.room.turn_began();
        turn_began.is_some_and(|began| self.begin_turn_at(began + (time::steady() - asked)))
    }

    /// Clients can cause reads at will, so only a slow one stops the clock.
    pub(super) fn after_reading(&mut self, asked: Millis) {
        if time::steady() > asked + SLOW_READ && self.credit_store_wait(asked) {
            self.show_all();
        }
    }

    /// Never takes time away. Gives whether it gave any.
    fn begin_turn_at(&mut self, later: Millis) -> bool {
        let moment = Moment { steady: later, ..self.moment() };
        if self.room.turn_began().is_some_and(|began| began < later)
            && self.room.deadline(&moment).is_some()
            && let Ok(Outcome::Retimed(resumed)) = self.room.apply(&Command::Resumed, &moment)
        {
            self.room = resumed;
            return true;
        }
        false
    }

    /// The node that passed this member on is gone.
    pub(super) fn strand(&mut self, member: MemberId) {
        let Some(seats) = self.audience.member(member).map(|member| member.from.seats) else {
            return;
        };
        for (until, _) in self.credit.held_until.iter_mut().zip(seats).filter(|(_, own)| *own) {
            *until = time::steady() + GRACE;
        }
        self.audience.remove(member);
        if seats.contains(&true) && self.credit_gaps() {
            self.show_all();
        }
        self.end_holds();
    }

    /// A seat that has a connection again is on its own time.
    pub(super) fn end_holds(&mut self) {
        let online = self.audience.online(&self.room);
        for (until, _) in self.credit.held_until.iter_mut().zip(online).filter(|(_, back)| *back) {
            *until = 0;
        }
    }
}

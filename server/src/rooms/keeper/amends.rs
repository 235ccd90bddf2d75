//! Gaps that are no player's fault: a slow store, and in a cluster a node that pauses or goes. The
//! turn's time then starts afresh, as it does after a restart.

use std::mem;

use super::Keeper;
use crate::{
    room::{Command, Event, Moment, Outcome, Room},
    rooms::mail::MemberId,
    time::{self, Millis},
};

/// Time for a client to notice that its node is gone, and to come back by another.
const GRACE: Millis = 10_000;
/// A room hears nobody while it waits for the store. A wait this long is made good.
const SLOW_STORE: Millis = 250;

pub struct Amends {
    /// Gaps up to here have been made good.
    made: Millis,
    /// For a seat whose node is gone: until when its clock is held.
    held_until: [Millis; 2],
}

impl Amends {
    /// A room found with a running clock has lost its owner, and its players may have been there.
    pub fn new(now: Millis, room: &Room) -> Self {
        let held_until = if room.ticking().is_some() { now + GRACE } else { 0 };
        Self { made: now, held_until: [held_until; 2] }
    }
}

impl Keeper {
    /// Comes before any look at the clock. Gives whether time was given back.
    pub(super) fn make_amends(&mut self) -> bool {
        let Some(cluster) = &self.app.cluster else { return false };
        let now = time::steady();
        let made = mem::replace(&mut self.amends.made, now);
        let held_until = self.room.ticking().map_or(0, |seat| self.amends.held_until[seat.index()]);
        if cluster.pauses.last_ended(now) > made {
            self.restart_turn(now)
        } else {
            held_until > made && self.restart_turn(held_until.min(now))
        }
    }

    /// Follows a read of the store that began at `asked`.
    pub(super) fn after_reading(&mut self, asked: Millis) {
        let now = time::steady();
        if now > asked + SLOW_STORE {
            self.amends.made = now;
            self.restart_turn(now);
        }
    }

    /// Gives whether any time was running.
    fn restart_turn(&mut self, from: Millis) -> bool {
        let moment = Moment { steady: from, ..self.moment() };
        if self.room.deadline(&moment).is_some()
            && let Ok(Outcome::Retimed(resumed)) = self.room.apply(&Command::Resumed, &moment)
        {
            self.room = resumed;
            self.show_all();
            return true;
        }
        false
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

    /// `next` as it stands now that it is saved, in a step that began at `began`. A turn starts
    /// when its player can be told of it.
    pub(super) fn after_saving(&mut self, next: Room, event: Event, began: Millis) -> Room {
        let afresh = next.clock.is_some()
            && (matches!(event, Event::Moved { .. }) || time::steady() > began + SLOW_STORE);
        if !afresh {
            return next;
        }
        self.amends.made = time::steady();
        self.resumed(next)
    }
}

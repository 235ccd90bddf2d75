//! Presence, hovering and reactions: never stored, and never sent as often as they can change.

use cuatro_protocol::{
    Column, Seat, build,
    room::{Hover, Presence, ServerMessage},
};

use super::audience::Audience;
use crate::{actor::MemberId, base::time::Millis};

const PRESENCE_GAP: Millis = 250;
const HOVER_GAP: Millis = 80;
const REACTION_GAP: Millis = 1000;

/// Lets the first change through at once, and gathers those that follow within a gap.
#[derive(Clone, Copy, Default)]
struct Throttle {
    open_at: Millis,
    pending: bool,
}

impl Throttle {
    fn due(self) -> Option<Millis> {
        self.pending.then_some(self.open_at)
    }

    fn release(&mut self, now: Millis, gap: Millis) -> bool {
        let due = self.pending && now >= self.open_at;
        if due {
            *self = Self { open_at: now + gap, pending: false };
        }
        due
    }
}

#[derive(Default)]
pub struct Pacing {
    presence: Presence,
    edition: u32,
    presence_throttle: Throttle,
    hovers: [(Option<Column>, Throttle); 2],
    next_reaction: [Millis; 2],
}

impl Pacing {
    pub fn note_presence(&mut self, now: Presence) {
        // The countdown to a claim runs on in the clients, so only its start and end are news.
        let news = |presence: Presence| {
            (presence.online, presence.spectators, presence.claim_in_ms.is_some())
        };
        if news(now) != news(self.presence) {
            self.edition += 1;
            self.presence_throttle.pending = true;
        }
        self.presence = now;
    }

    /// A newcomer does not wait for the batch.
    pub fn greet(&self, audience: &mut Audience, member: MemberId) {
        audience.tell_presence(self.presence, self.edition, Some(member));
    }

    pub fn note_hover(&mut self, seat: Seat, column: Option<Column>) {
        let (latest, throttle) = &mut self.hovers[seat.index()];
        (*latest, throttle.pending) = (column, true);
    }

    pub fn may_react(&mut self, seat: Seat, now: Millis) -> bool {
        let next = &mut self.next_reaction[seat.index()];
        let may = now >= *next;
        if may {
            *next = now + REACTION_GAP;
        }
        may
    }

    /// Sends what has waited long enough.
    pub fn flush(&mut self, audience: &mut Audience, now: Millis) {
        if self.presence_throttle.release(now, PRESENCE_GAP) {
            audience.tell_presence(self.presence, self.edition, None);
        }
        for seat in Seat::BOTH {
            let (column, throttle) = &mut self.hovers[seat.index()];
            if throttle.release(now, HOVER_GAP) {
                let hover = ServerMessage::Hover(build!(Hover { seat, column: *column }));
                audience.tell_all(&hover, |member| !member.from.seats[seat.index()]);
            }
        }
    }

    pub fn due(&self) -> Option<Millis> {
        [self.presence_throttle, self.hovers[0].1, self.hovers[1].1]
            .into_iter()
            .filter_map(Throttle::due)
            .min()
    }
}

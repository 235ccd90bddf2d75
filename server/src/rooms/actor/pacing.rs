//! Presence, hovering and reactions: never stored, and never sent as often as they can change.
//! Players hear of them at a fixed pace, and spectators more seldom as their number grows.

use cuatro_protocol::{
    Column, Seat,
    room::{Hover, Presence, Reacted, Reaction, ServerMessage},
};

use super::audience::{Audience, Member};
use crate::{actor::MemberId, base::time::Millis};

const PRESENCE_GAP: Millis = 250;
const HOVER_GAP: Millis = 80;
const REACTION_GAP: Millis = 1000;
/// Presence, and each seat's hovers and reactions, may each send spectators this many frames a
/// second in all.
const CROWD_FRAMES_A_SECOND: u32 = 2000;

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

/// One thing that changes, on its way to the players and to the spectators.
#[derive(Clone, Copy, Default)]
struct Feed {
    players: Throttle,
    spectators: Throttle,
}

impl Feed {
    fn change(&mut self) {
        (self.players.pending, self.spectators.pending) = (true, true);
    }

    /// Who is to hear of it now, if anyone is.
    fn release(&mut self, now: Millis, gap: Millis, crowd: u32) -> Option<Hearers> {
        let players = self.players.release(now, gap);
        let spectators = self.spectators.release(now, gap.max(crowd_gap(crowd)));
        (players || spectators).then_some(Hearers { players, spectators })
    }
}

#[derive(Clone, Copy)]
struct Hearers {
    players: bool,
    spectators: bool,
}

impl Hearers {
    fn include(self, member: &Member) -> bool {
        if member.is_spectator() { self.spectators } else { self.players }
    }
}

fn crowd_gap(spectators: u32) -> Millis {
    Millis::from(spectators) * 1000 / Millis::from(CROWD_FRAMES_A_SECOND)
}

#[derive(Default)]
pub struct Pacing {
    presence: Presence,
    edition: u32,
    presence_feed: Feed,
    hovers: [(Option<Column>, Feed); 2],
    next_reaction: [Millis; 2],
    next_crowd_reaction: [Millis; 2],
    /// The seats whose hovering and reactions do not reach the other seat.
    muted: [bool; 2],
    /// The seats that are not told whether the other is there.
    hides_rival: [bool; 2],
}

impl Pacing {
    pub fn note_blocks(&mut self, muted: [bool; 2], hides_rival: [bool; 2]) {
        if hides_rival != self.hides_rival {
            self.edition += 1;
            self.presence_feed.change();
        }
        (self.muted, self.hides_rival) = (muted, hides_rival);
    }

    pub fn note_presence(&mut self, now: Presence) {
        // The countdown to a claim runs on in the clients, so only its start and end are news.
        let news = |presence: Presence| {
            (presence.online, presence.left, presence.spectators, presence.claim_in_ms.is_some())
        };
        if news(now) != news(self.presence) {
            self.edition += 1;
            self.presence_feed.change();
        }
        self.presence = now;
    }

    /// A newcomer does not wait for the batch.
    pub fn greet(&self, audience: &mut Audience, newcomer: MemberId) {
        audience.tell_presence(self.presence, self.edition, self.hides_rival, |member| {
            member.id == newcomer
        });
    }

    pub fn note_hover(&mut self, seat: Seat, column: Option<Column>) {
        let (latest, feed) = &mut self.hovers[seat.index()];
        *latest = column;
        feed.change();
    }

    pub fn may_react(&mut self, seat: Seat, now: Millis) -> bool {
        take_turn(&mut self.next_reaction[seat.index()], now, REACTION_GAP)
    }

    /// A late reaction would be about another move, so a crowd misses those that come too soon.
    pub fn react(&mut self, audience: &mut Audience, seat: Seat, reaction: Reaction, now: Millis) {
        let next = &mut self.next_crowd_reaction[seat.index()];
        let spectators = take_turn(next, now, crowd_gap(audience.spectators()));

        let message = ServerMessage::Reaction(Reacted { seat, reaction });
        let hearers = Hearers { players: !self.muted[seat.index()], spectators };
        audience.tell_all(&message, |member| {
            hearers.include(member) || member.from.seats[seat.index()]
        });
    }

    /// Sends what has waited long enough.
    pub fn flush(&mut self, audience: &mut Audience, now: Millis) {
        let crowd = audience.spectators();
        if let Some(hearers) = self.presence_feed.release(now, PRESENCE_GAP, crowd) {
            audience.tell_presence(self.presence, self.edition, self.hides_rival, |member| {
                hearers.include(member)
            });
        }
        for seat in Seat::BOTH {
            let (column, feed) = &mut self.hovers[seat.index()];
            if let Some(mut hearers) = feed.release(now, HOVER_GAP, crowd) {
                hearers.players &= !self.muted[seat.index()];
                let hover = ServerMessage::Hover(Hover { seat, column: *column });
                let meant = |it: &Member| hearers.include(it) && !it.from.seats[seat.index()];
                audience.tell_all(&hover, meant);
            }
        }
    }

    pub fn due(&self) -> Option<Millis> {
        let feeds = [self.presence_feed, self.hovers[0].1, self.hovers[1].1];
        feeds.iter().flat_map(|feed| [feed.players.due(), feed.spectators.due()]).flatten().min()
    }
}

/// Whether it is time, in which case the `next` time is a `gap` away.
fn take_turn(next: &mut Millis, now: Millis, gap: Millis) -> bool {
    let may = now >= *next;
    if may {
        *next = now + gap;
    }
    may
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How often the players and the spectators hear of a hover that changes for ten seconds.
    fn heard(crowd: u32) -> (u32, u32) {
        let (mut feed, mut heard) = (Feed::default(), (0, 0));
        for now in (0..20_000).step_by(10) {
            if now < 10_000 {
                feed.change();
            }
            if let Some(Hearers { players, spectators }) = feed.release(now, HOVER_GAP, crowd) {
                heard = (heard.0 + u32::from(players), heard.1 + u32::from(spectators));
            }
        }
        assert!(!feed.spectators.pending, "the last change arrives");
        heard
    }

    #[test]
    fn spectators_hear_less_as_they_grow_and_players_do_not() {
        assert_eq!([60, 1000, 10_000].map(heard), [(126, 126), (126, 21), (126, 3)]);
    }
}

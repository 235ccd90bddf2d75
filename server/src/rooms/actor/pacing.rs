//! Presence, hovering and reactions: never stored, and never sent as often as they can change.
//! Players hear of them at a fixed pace, and spectators more seldom as their number grows.

use std::ops::Range;

use cuatro_protocol::{
    Column, Seat,
    room::{Hover, Presence, Reacted, Reaction, ServerMessage},
};

use super::audience::{Audience, EVERYONE, Member};
use crate::{actor::MemberId, base::time::Millis};

const PRESENCE_GAP: Millis = 250;
const HOVER_GAP: Millis = 80;
const REACTION_GAP: Millis = 1000;
/// Presence, and each seat's hovers and reactions, may each send spectators this many frames a
/// second in all.
const CROWD_FRAMES_A_SECOND: u32 = 2000;
/// A crowd is told in slices of this many members, this far apart. Told at once, their tasks would
/// all run before any other room's move.
const SLICE: usize = 64;
const SLICE_GAP: Millis = 5;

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

/// One pass through a room's spectators, a slice at a time.
#[derive(Clone, Copy, Default)]
struct Sweep {
    /// When the next slice is due. None once the pass is over.
    due: Option<Millis>,
    from: MemberId,
}

impl Sweep {
    fn starting(now: Millis) -> Self {
        Self { due: Some(now), from: 0 }
    }

    /// The ids of the slice that is due, if one is.
    fn next_slice(&mut self, now: Millis, audience: &Audience) -> Option<Range<MemberId>> {
        self.due.filter(|&due| due <= now)?;
        let end = audience.id_after(self.from, SLICE);
        let slice = self.from..end.unwrap_or(EVERYONE.end);
        *self = Self { due: end.map(|_| now + SLICE_GAP), from: slice.end };
        Some(slice)
    }
}

/// One thing that changes, on its way to the players and to the spectators.
#[derive(Clone, Copy, Default)]
struct Feed {
    players: Throttle,
    spectators: Throttle,
    sweep: Sweep,
}

impl Feed {
    fn change(&mut self) {
        (self.players.pending, self.spectators.pending) = (true, true);
    }

    /// Who is to hear of it now, if anyone is.
    fn release(&mut self, now: Millis, gap: Millis, audience: &Audience) -> Option<Hearers> {
        let players = self.players.release(now, gap);
        let gap = gap.max(crowd_gap(audience.spectators()));
        if self.sweep.due.is_none() && self.spectators.release(now, gap) {
            self.sweep = Sweep::starting(now);
        }
        let spectators = self.sweep.next_slice(now, audience);
        (players || spectators.is_some())
            .then(|| Hearers { players, spectators: spectators.unwrap_or_default() })
    }

    fn due(self) -> [Option<Millis>; 2] {
        [self.players.due(), self.sweep.due.or(self.spectators.due())]
    }
}

struct Hearers {
    players: bool,
    /// Their ids.
    spectators: Range<MemberId>,
}

impl Hearers {
    /// The ids among which they are to be found.
    fn among(&self) -> Range<MemberId> {
        if self.players { EVERYONE } else { self.spectators.clone() }
    }

    fn include(&self, member: &Member) -> bool {
        if member.is_spectator() { self.spectators.contains(&member.id) } else { self.players }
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
    /// Each seat's last reaction that spectators were to hear.
    crowd_reactions: [Option<(Reaction, Sweep)>; 2],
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
        audience.tell_presence(
            self.presence,
            self.edition,
            self.hides_rival,
            newcomer..newcomer + 1,
            |_| true,
        );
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
        let is_heard = take_turn(next, now, crowd_gap(audience.spectators()));
        let mut sweep = Sweep::starting(now);
        let spectators = sweep.next_slice(now, audience).filter(|_| is_heard).unwrap_or_default();
        if is_heard {
            self.crowd_reactions[seat.index()] = Some((reaction, sweep));
        }

        let message = ServerMessage::Reaction(Reacted { seat, reaction });
        let hearers = Hearers { players: !self.muted[seat.index()], spectators };
        audience.tell_all(&message, |member| {
            hearers.include(member) || member.from.seats[seat.index()]
        });
    }

    /// Sends what has waited long enough.
    pub fn flush(&mut self, audience: &mut Audience, now: Millis) {
        if let Some(hearers) = self.presence_feed.release(now, PRESENCE_GAP, audience) {
            let (among, meant) = (hearers.among(), |it: &Member| hearers.include(it));
            audience.tell_presence(self.presence, self.edition, self.hides_rival, among, meant);
        }
        for seat in Seat::BOTH {
            let (column, feed) = &mut self.hovers[seat.index()];
            if let Some(mut hearers) = feed.release(now, HOVER_GAP, audience) {
                hearers.players &= !self.muted[seat.index()];
                let hover = ServerMessage::Hover(Hover { seat, column: *column });
                let meant = |it: &Member| hearers.include(it) && !it.from.seats[seat.index()];
                audience.tell_among(hearers.among(), &hover, meant);
            }
            if let Some((reaction, sweep)) = &mut self.crowd_reactions[seat.index()]
                && let Some(slice) = sweep.next_slice(now, audience)
            {
                let message = ServerMessage::Reaction(Reacted { seat, reaction: *reaction });
                audience.tell_among(slice, &message, Member::is_spectator);
            }
        }
    }

    pub fn due(&self) -> Option<Millis> {
        let feeds = [self.presence_feed, self.hovers[0].1, self.hovers[1].1];
        let reactions = self.crowd_reactions.iter().flatten().map(|(_, sweep)| sweep.due);
        feeds.into_iter().flat_map(Feed::due).chain(reactions).flatten().min()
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
    use crate::net::socket::Outbox;

    /// How often the players and each spectator hear of a hover that changes for ten seconds.
    fn heard(crowd: usize) -> (u32, u32) {
        let audience = Audience::of_spectators(vec![Outbox::new(None).0; crowd]);
        let (mut feed, mut players, mut spectators) = (Feed::default(), 0, vec![0; crowd]);
        for now in (0..20_000).step_by(5) {
            if now < 10_000 {
                feed.change();
            }
            if let Some(hearers) = feed.release(now, HOVER_GAP, &audience) {
                players += u32::from(hearers.players);
                let told = hearers
                    .spectators
                    .skip_while(|&id| id == 0)
                    .take_while(|&id| id <= crowd as u64);
                assert!(told.clone().count() <= SLICE);
                told.for_each(|id| spectators[id as usize - 1] += 1);
            }
        }
        assert_eq!(feed.due(), [None; 2], "the last change arrives");
        assert!(spectators.iter().all(|&times| times == spectators[0]));
        (players, spectators[0])
    }

    #[test]
    fn spectators_hear_less_as_they_grow_and_players_do_not() {
        assert_eq!([60, 1000, 10_000].map(heard), [(126, 126), (126, 21), (126, 3)]);
    }

    #[test]
    fn a_crowd_is_told_in_slices_and_everyone_once() {
        let (outboxes, sockets): (Vec<_>, Vec<_>) = (0..200).map(|_| Outbox::new(None)).unzip();
        let (mut audience, mut pacing) = (Audience::of_spectators(outboxes), Pacing::default());
        pacing.note_presence(Presence { spectators: 200, ..Presence::default() });
        pacing.note_hover(Seat::One, None);
        pacing.react(&mut audience, Seat::Two, Reaction::KNOWN[0], 0);
        let mut told = Vec::new();
        while let Some(now) = pacing.due() {
            pacing.flush(&mut audience, now);
            told.push(sockets.iter().filter(|frames| frames.len() == 3).count());
        }
        assert_eq!(told, [64, 128, 192, 200]);
    }
}

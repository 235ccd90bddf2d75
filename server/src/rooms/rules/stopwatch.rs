//! The waits that last seconds, and the credit for time that was not the player's own.
//!
//! Each wait is a total that grows only while its condition holds, so leaving and coming back does not restart it. None
//! of this is stored: a room that has just been loaded begins with [`Gap::CutOff`].

use cuatro_protocol::Seat;

use super::{Moment, Room, Transition, origin::NoShow};
use crate::base::{ids::PlayerId, time::Millis};

/// The most that one move is credited for the network's round trip.
pub const MAX_LAG: Millis = 400;
/// After a pause this long, clients may have given up on their sockets.
pub const LONG_PAUSE: Millis = 3000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attendance {
    /// Which seats have a connection.
    pub online: [bool; 2],
    /// One of the players has deleted their data, and so plays no further game.
    pub deleted: bool,
    /// For each seat, whether a block stops it from approaching the other.
    pub blocked: [bool; 2],
}

/// Time that no player is charged for. Moments are by the steady clock unless said otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// The latest round trip to this seat, which also shows that its player is there.
    Lag { seat: Seat, round_trip: Millis },
    /// The room waited for the store, from that moment until now.
    Store { from: Millis },
    /// The whole process stood still.
    Pause { from: Millis, to: Millis },
    /// These seats lost their connection to a server at an unknown time. The turn starts afresh, and its clock stays
    /// stopped until its player is back.
    CutOff([bool; 2]),
    /// The service was down for long. No move is due in days before `until`, by the wall clock.
    Downtime { until: Millis },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stopwatch {
    /// When the totals were last brought up to date.
    pub(super) at: Millis,
    pub(super) attendance: Attendance,
    /// What the side to move has used of its clock in this turn, or of its time for a first move.
    pub(super) turn: Millis,
    /// How long each seat has been without a connection.
    pub(super) away: [Millis; 2],
    /// How long each seat's rival has been there, waiting for it to come back.
    pub(super) awaited: [Millis; 2],
    pub(super) lag: [Millis; 2],
    /// None of a seat's totals grows before this moment.
    pub(super) held_until: [Millis; 2],
}

impl Stopwatch {
    pub(super) fn is_online(&self, seat: Seat) -> bool {
        self.attendance.online[seat.index()]
    }

    /// When one of `seat`'s totals will reach `limit`, if it grows from now on.
    pub(super) fn reaches(&self, seat: Seat, total: Millis, limit: Millis) -> Millis {
        match limit.saturating_sub(total) {
            0 => self.at,
            left => self.at.max(self.held_until[seat.index()]) + left,
        }
    }

    pub(super) fn begin_turn(&mut self) {
        self.turn = 0;
        for seat in Seat::BOTH {
            if self.is_online(seat) {
                self.awaited[seat.index()] = 0;
            }
        }
    }
}

impl Room {
    pub fn retime(&mut self, stopwatch: Stopwatch) {
        self.stopwatch = stopwatch;
    }

    pub fn attendance(&self) -> Attendance {
        self.stopwatch.attendance
    }

    /// Whether this player holds a seat and is connected.
    pub fn is_present(&self, player: PlayerId) -> bool {
        Seat::BOTH
            .into_iter()
            .any(|seat| self.person(seat) == Some(player) && self.stopwatch.is_online(seat))
    }

    /// The side to move, while its clock or its time for a first move is counting.
    pub(super) fn timed(&self) -> Option<Seat> {
        let seat = self.turn().filter(|_| self.game.timer.is_some())?;
        let counts = !self.game.is_opening()
            || match self.rules().no_show {
                NoShow::Abort => self.stopwatch.attendance.online == [true; 2],
                NoShow::Forfeit => !self.is_paused(),
            };
        counts.then_some(seat)
    }

    /// Whether the rival is waiting for `seat` to come back. It is false while both are away, so that an outage decides
    /// no game.
    pub(super) fn is_awaited(&self, seat: Seat) -> bool {
        self.game.timer.is_some()
            && self.turn().is_some()
            && !self.stopwatch.is_online(seat)
            && self.stopwatch.is_online(seat.other())
    }

    pub(super) fn stopwatch_at(&self, now: Millis) -> Stopwatch {
        let mut watch = self.stopwatch;
        let timed = self.timed();
        for seat in Seat::BOTH {
            let index = seat.index();
            let passed = now.saturating_sub(watch.at.max(watch.held_until[index]));
            let counted = |counts: bool| if counts { passed } else { 0 };
            watch.turn += counted(timed == Some(seat));
            watch.away[index] += counted(!watch.is_online(seat));
            watch.awaited[index] += counted(self.is_awaited(seat));
        }
        watch.at = watch.at.max(now);
        watch
    }

    pub(super) fn attend(&self, attendance: Attendance, moment: &Moment) -> Stopwatch {
        let mut watch = self.stopwatch_at(moment.steady);
        for seat in Seat::BOTH.map(Seat::index) {
            if attendance.online[seat] && !watch.attendance.online[seat] {
                (watch.away[seat], watch.held_until[seat]) = (0, 0);
                // Before the clocks run, reconnecting does not reset this wait. Only a move shows that the player is
                // really back.
                if !self.game.is_opening() {
                    watch.awaited[seat] = 0;
                }
            }
        }
        Stopwatch { attendance, ..watch }
    }

    pub(super) fn credit(&self, gap: Gap, moment: &Moment) -> Transition {
        let now = moment.steady;
        let skipping = |from: Millis, to: Millis| {
            let watch = self.stopwatch_at(from);
            Stopwatch { at: watch.at.max(to.min(now)), ..watch }
        };
        Transition::Retimed(match gap {
            Gap::Lag { seat, round_trip } => {
                let mut watch = self.stopwatch_at(now);
                watch.lag[seat.index()] = round_trip.min(MAX_LAG);
                watch.held_until[seat.index()] = 0;
                watch
            }
            Gap::Store { from } => skipping(from, now),
            Gap::Pause { from, to } if to.saturating_sub(from) < LONG_PAUSE => skipping(from, to),
            Gap::Pause { from, to } => {
                let held_until = self.stopwatch.held_until;
                let held_until = held_until.map(|until| until.max(to + moment.timeouts.hold));
                Stopwatch { held_until, ..skipping(from, to) }
            }
            Gap::CutOff(seats) => self.cut_off(seats, moment),
            Gap::Downtime { until } => return self.postpone(until, moment),
        })
    }

    fn cut_off(&self, seats: [bool; 2], moment: &Moment) -> Stopwatch {
        let mut watch = self.stopwatch_at(moment.steady);
        if seats[self.game.side_to_move().index()] {
            watch.turn = 0;
        }
        for seat in Seat::BOTH.map(Seat::index).into_iter().filter(|&seat| seats[seat]) {
            (watch.away[seat], watch.awaited[seat]) = (0, 0);
            // A running clock keeps its room in memory, so loading such a room proves that there was an outage. The
            // other waits leave enough time to come back anyway.
            if self.ticking().is_some() {
                watch.held_until[seat] = moment.steady + moment.timeouts.hold;
            }
        }
        watch
    }
}

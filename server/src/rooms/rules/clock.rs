//! Clocks and absences. Every deadline follows from the room and who is there, so none is stored.

use cuatro_protocol::{Clock, ErrorCode, Reason, Seat, build, room::Time};
use serde::{Deserialize, Serialize};

use super::{
    Outcome, Room,
    command::{Decision, Seated},
};
use crate::base::{board::Ending, time::Millis};

/// Until each side has made a move, clocks stand still and a game can only be called off.
const OPENING_DISCS: u8 = 2;

/// All that a room knows of the world when a command arrives.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub wall: Millis,
    pub steady: Millis,
    pub attendance: Attendance,
    pub timeouts: Timeouts,
}

/// Which seats have a connection, and since when each has had one or lacked one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attendance {
    pub online: [bool; 2],
    since: [Millis; 2],
}

/// How long a clocked game waits.
#[derive(Clone, Copy, Debug)]
pub struct Timeouts {
    pub first_move: Millis,
    pub absence: Millis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Timer {
    /// As they stood when this turn began.
    remaining_ms: [u32; 2],
    /// When that was, by the steady clock of the process that owned the room.
    since: Millis,
}

#[cfg(any(test, feature = "fuzz"))]
impl Moment {
    /// With nobody there, and the usual timeouts.
    pub fn at(now: Millis) -> Self {
        let timeouts = Timeouts { first_move: 30_000, absence: 60_000 };
        Self { wall: now, steady: now, attendance: Attendance::nobody(0), timeouts }
    }
}

impl Attendance {
    pub fn nobody(now: Millis) -> Self {
        Self { online: [false; 2], since: [now; 2] }
    }

    pub fn update(&mut self, online: [bool; 2], now: Millis) {
        for seat in Seat::BOTH.map(Seat::index) {
            if self.online[seat] != online[seat] {
                self.since[seat] = now;
            }
        }
        self.online = online;
    }
}

impl Timer {
    pub fn new(clock: Clock, now: Millis) -> Self {
        Self { remaining_ms: [clock.initial_s * 1000; 2], since: now }
    }

    fn flag_falls(self, seat: Seat) -> Millis {
        self.since + Millis::from(self.remaining_ms[seat.index()])
    }
}

fn until(deadline: Millis, moment: &Moment) -> u32 {
    deadline.saturating_sub(moment.steady).try_into().unwrap_or(u32::MAX)
}

impl Room {
    /// Whose clock is running.
    pub fn ticking(&self) -> Option<Seat> {
        self.turn().filter(|_| self.game.timer.is_some() && self.game.moves.ply() >= OPENING_DISCS)
    }

    /// Whether a first move is awaited, which has a deadline while both players are there.
    pub fn awaits_first_move(&self) -> bool {
        self.game.timer.is_some() && self.turn().is_some() && self.ticking().is_none()
    }

    pub fn turn_began(&self) -> Option<Millis> {
        Some(self.game.timer?.since)
    }

    /// When the game ends if nobody does anything.
    pub fn deadline(&self, moment: &Moment) -> Option<Millis> {
        let timer = self.game.timer?;
        if let Some(seat) = self.ticking() {
            return Some(timer.flag_falls(seat));
        }
        let Attendance { online, since: [one, two] } = moment.attendance;
        (self.awaits_first_move() && online == [true; 2])
            .then(|| timer.since.max(one).max(two) + moment.timeouts.first_move)
    }

    pub fn is_overdue(&self, moment: &Moment) -> bool {
        self.deadline(moment).is_some_and(|deadline| deadline <= moment.steady)
    }

    pub(super) fn tick(&self, moment: &Moment) -> Outcome {
        if !self.is_overdue(moment) {
            return Outcome::Same;
        }
        let flagged = self.ticking().map(|seat| Ending::lost_by(seat, Reason::Timeout));
        self.ended(flagged.unwrap_or(Ending::ABORTED), moment)
    }

    pub(super) fn resume(&self, moment: &Moment) -> Outcome {
        let Some(timer) = self.game.timer else { return Outcome::Same };
        let mut next = self.clone();
        next.game.timer = Some(Timer { since: moment.steady, ..timer });
        Outcome::Retimed(next)
    }

    /// Charges the running clock, and starts counting afresh.
    pub(super) fn end_turn(&mut self, moment: &Moment, increment_s: u32) {
        let ticking = self.ticking();
        let Some(timer) = &mut self.game.timer else { return };
        if let Some(seat) = ticking {
            let left = until(timer.flag_falls(seat), moment);
            timer.remaining_ms[seat.index()] = left.saturating_add(increment_s * 1000);
        }
        timer.since = moment.steady;
    }

    pub(super) fn time(&self, moment: &Moment) -> Option<Time> {
        let mut remaining_ms = self.game.timer?.remaining_ms;
        let mut first_move_ms = self.deadline(moment).map(|deadline| until(deadline, moment));
        let running = self.ticking();
        if let Some(seat) = running {
            remaining_ms[seat.index()] = first_move_ms.take()?;
        }
        Some(build!(Time { remaining_ms, running, first_move_ms }))
    }

    /// How long until `seat`'s absence lets the rival claim; None while it is no such absence.
    /// It counts only while the rival is there, so one outage that takes both decides nothing.
    fn forfeits_in(&self, seat: Seat, moment: &Moment) -> Option<u32> {
        let Attendance { online, since } = moment.attendance;
        (self.clock.is_some() && self.turn().is_some() && !online[seat.index()])
            .then(|| until(since[0].max(since[1]) + moment.timeouts.absence, moment))
    }

    /// How long until the one player who is here may claim.
    pub fn claim_in_ms(&self, moment: &Moment) -> Option<u32> {
        let here = Seat::BOTH.into_iter().find(|seat| moment.attendance.online[seat.index()])?;
        self.forfeits_in(here.other(), moment)
    }

    pub(super) fn claim(&self, who: Seated, game: u32, moment: &Moment) -> Decision {
        self.under_way(game, moment)?;
        if self.clock.is_none() {
            return Err(ErrorCode::ClaimNotAllowed);
        }
        let rival = who.seat(self).other();
        if self.forfeits_in(rival, moment) != Some(0) {
            return Err(ErrorCode::ClaimTooEarly);
        }
        Ok(self.ended(self.abandoned_by(rival), moment))
    }

    pub(super) fn abandoned_by(&self, seat: Seat) -> Ending {
        if self.game.moves.ply() < OPENING_DISCS {
            Ending::ABORTED
        } else {
            Ending::lost_by(seat, Reason::Abandonment)
        }
    }
}

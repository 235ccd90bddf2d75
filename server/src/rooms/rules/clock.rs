//! The players' clocks, and claims against a rival who has gone.

use cuatro_protocol::{Cause, Clock, ErrorCode, Reason, Seat, room::Time};
use serde::{Deserialize, Serialize};

use super::{
    Moment, Room,
    command::{Decision, Seated},
    is_default,
    offers::MAX_OFFERS,
    origin::{Consent, NoShow},
};
use crate::base::{
    board::Ending,
    time::{DAY, Millis},
};

/// How many moves the clock remembers: as many discs as both players' takebacks can remove.
const HISTORY: usize = 2 * 2 * MAX_OFFERS;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Timer {
    /// Each seat's time when this turn began.
    remaining_ms: [u32; 2],
    /// What the mover had before each of the latest timed moves, for takebacks.
    #[serde(default, skip_serializing_if = "is_default")]
    history: Vec<u32>,
}

impl Timer {
    pub fn new(clock: Clock) -> Self {
        Self { remaining_ms: [clock.initial_s * 1000; 2], history: Vec::new() }
    }

    pub fn remaining(&self, seat: Seat) -> Millis {
        self.remaining_ms[seat.index()].into()
    }
}

fn short(ms: Millis) -> u32 {
    ms.try_into().unwrap_or(u32::MAX)
}

impl Room {
    /// Whose clock is running.
    pub fn ticking(&self) -> Option<Seat> {
        self.turn().filter(|_| self.game.timer.is_some() && !self.game.is_opening())
    }

    /// Charges the running clock for this turn, less the lag. The stopwatch must be up to date.
    pub(super) fn charge_clock(&mut self) {
        let Some((seat, timer)) = self.ticking().zip(self.game.timer.as_mut()) else { return };
        let thought = self.stopwatch.turn.saturating_sub(self.stopwatch.lag[seat.index()]);
        timer.remaining_ms[seat.index()] = short(timer.remaining(seat).saturating_sub(thought));
    }

    /// Updates the clock for a move by the side to move.
    pub(super) fn press_clock(&mut self) {
        let Some((seat, clock)) = self.ticking().zip(self.clock()) else { return };
        let undoable = self.rules().takebacks != Consent::Never;
        if let Some(timer) = self.game.timer.as_mut().filter(|_| undoable) {
            if timer.history.len() == HISTORY {
                timer.history.remove(0);
            }
            timer.history.push(timer.remaining_ms[seat.index()]);
        }
        self.charge_clock();
        if let Some(timer) = &mut self.game.timer {
            timer.remaining_ms[seat.index()] += clock.increment_s * 1000;
        }
    }

    /// Puts the clock back as it stood before the move that has just been taken off the board.
    pub(super) fn unpress_clock(&mut self) {
        let Some((seat, clock)) = self.ticking().zip(self.clock()) else { return };
        let Some(timer) = &mut self.game.timer else { return };
        let remaining = &mut timer.remaining_ms[seat.index()];
        // A move played under format 1 left no history. Then only its increment is taken back.
        let without_increment = remaining.saturating_sub(clock.increment_s * 1000);
        *remaining = timer.history.pop().unwrap_or(without_increment);
    }

    /// Starts the time of whoever is to move now.
    pub(super) fn begin_turn(&mut self, moment: &Moment) {
        self.stopwatch.begin_turn();
        let days = self.days_per_move().filter(|_| self.turn().is_some());
        self.game.due_ms = days.map(|days| moment.wall + Millis::from(days) * DAY);
        self.game.reminded = false;
    }

    /// How much longer the clock of the side to move stays stopped after an outage.
    pub(super) fn held_for(&self, moment: &Moment) -> Option<Millis> {
        let until = self.stopwatch.held_until[self.timed()?.index()];
        until.checked_sub(moment.steady).filter(|&ms| ms > 0)
    }

    pub(super) fn time(&self, moment: &Moment) -> Option<Time> {
        let Some(timer) = &self.game.timer else { return self.time_in_days(moment) };
        let spent = self.stopwatch_at(moment.steady).turn;
        let left = |limit: Millis| short(limit.saturating_sub(spent));
        let (mut remaining_ms, running) = (timer.remaining_ms, self.ticking());
        if let Some(seat) = running {
            remaining_ms[seat.index()] = left(timer.remaining(seat));
        }
        let awaits_first_move = running.is_none() && self.timed().is_some();
        Some(Time {
            remaining_ms,
            running,
            first_move_ms: awaits_first_move.then(|| left(moment.timeouts.first_move)),
            held_ms: self.held_for(moment).map(short),
        })
    }

    fn time_in_days(&self, moment: &Moment) -> Option<Time> {
        let mut remaining_ms = [short(Millis::from(self.days_per_move()?) * DAY); 2];
        if let Some((seat, due)) = self.turn().zip(self.game.due_ms) {
            remaining_ms[seat.index()] = short(due.saturating_sub(moment.wall));
        } else if let Some(Ending { winner: Some(winner), reason: Reason::Timeout }) =
            self.game.ending
        {
            remaining_ms[winner.other().index()] = 0;
        }
        Some(Time { remaining_ms, running: self.turn(), first_move_ms: None, held_ms: None })
    }

    /// When the rival of `seat` may claim the game; None unless they are waiting for `seat`.
    pub(super) fn claimable_at(&self, seat: Seat, moment: &Moment) -> Option<Millis> {
        let watch = &self.stopwatch;
        (self.is_awaited(seat) && self.rules().claims)
            .then(|| watch.reaches(seat, watch.awaited[seat.index()], moment.timeouts.absence))
    }

    pub(super) fn may_claim(&self, seat: Seat, moment: &Moment) -> bool {
        self.claimable_at(seat.other(), moment).is_some_and(|at| at <= moment.steady)
    }

    /// How long until the only connected player may claim the game.
    pub fn claim_in_ms(&self, moment: &Moment) -> Option<u32> {
        let at = Seat::BOTH.into_iter().find_map(|seat| self.claimable_at(seat, moment))?;
        Some(short(at.saturating_sub(moment.steady)))
    }

    pub(super) fn claim(&self, who: Seated, game: u32, moment: &Moment) -> Decision {
        self.under_way(game, moment)?;
        if self.clock().is_none() || !self.rules().claims {
            return Err(ErrorCode::ClaimNotAllowed);
        }
        let seat = who.seat(self);
        if !self.may_claim(seat, moment) {
            return Err(ErrorCode::ClaimTooEarly);
        }
        Ok(match self.abandoned_by(seat.other()) {
            Ending::ABORTED => self.called_off(Cause::PlayerLeft, moment),
            ending => self.ended(ending, moment),
        })
    }

    pub(super) fn abandoned_by(&self, seat: Seat) -> Ending {
        if self.game.is_opening() && self.rules().no_show == NoShow::Abort {
            Ending::ABORTED
        } else {
            Ending::lost_by(seat, Reason::Abandonment)
        }
    }
}

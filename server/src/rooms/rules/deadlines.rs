//! What happens in a room if nobody does anything, and when.
//!
//! A short deadline is by the steady clock, and keeps the room in memory. A long one is by the
//! wall clock, and is stored, so that the room can leave memory and be woken.

use cuatro_protocol::{Cause, Reason, Seat};

use super::{Event, Moment, Origin, Room, Transition, offers::Proposal, origin::NoShow};
use crate::base::{
    board::Ending,
    time::{DAY, Millis},
};

const MINUTE: Millis = 60_000;
/// With a clock, a request for a rematch lapses this long after its asker leaves, so that no game starts without them.
/// Reloading the page takes less.
const REMATCH_OUTLASTS_ASKER: Millis = 5000;
/// A challenge with a clock expires soon, since it is meant for now. Other challenges last longer.
const CLOCKED_CHALLENGE_LASTS: Millis = 15 * MINUTE;
const CHALLENGE_LASTS: Millis = 7 * DAY;
/// With days a move, the side to move is reminded this long before the end.
const REMINDER: Millis = 6 * 60 * MINUTE;
/// A room that awaits a first move or a clocked rematch is woken this long after its last change,
/// in case nobody is there.
const UNATTENDED: Millis = 30_000;

impl Room {
    /// When the running clock reaches zero, or the time for a first move ends.
    fn turn_ends_at(&self, moment: &Moment) -> Option<Millis> {
        let (seat, watch) = (self.timed()?, &self.stopwatch);
        let limit = if self.game.is_opening() {
            moment.timeouts.first_move
        } else {
            // A move that was made in time may still be on its way.
            self.game.timer.as_ref()?.remaining(seat) + watch.lag[seat.index()]
        };
        Some(watch.reaches(seat, watch.turn, limit))
    }

    /// Whether both players have agreed to a clocked game whose first moves are still to come. This excludes an
    /// invitation's first game, since its host may have shared the link and left.
    fn is_about_to_start(&self) -> bool {
        self.game.timer.is_some()
            && self.turn().is_some()
            && self.game.is_opening()
            && !self.is_paused()
            && (self.started || matches!(self.origin, Origin::Quick { .. } | Origin::Tournament(_)))
    }

    /// When a game that both players have left before it began is called off.
    fn deserted_at(&self, moment: &Moment) -> Option<Millis> {
        let watch = &self.stopwatch;
        let gone =
            |seat: Seat| watch.reaches(seat, watch.away[seat.index()], moment.timeouts.absence);
        (watch.attendance.online == [false; 2] && self.is_about_to_start())
            .then(|| gone(Seat::One).max(gone(Seat::Two)))
    }

    fn rematch_lapses_at(&self) -> Option<Millis> {
        let (asker, watch) = (self.game.offers.asker(Proposal::Rematch)?, &self.stopwatch);
        (self.clock().is_some() && !watch.is_online(asker))
            .then(|| watch.reaches(asker, watch.away[asker.index()], REMATCH_OUTLASTS_ASKER))
    }

    /// When an unanswered challenge expires, by the wall clock.
    pub fn challenge_expires_ms(&self) -> Option<Millis> {
        let lasts = if self.clock().is_some() { CLOCKED_CHALLENGE_LASTS } else { CHALLENGE_LASTS };
        (self.origin.rival().is_some() && !self.is_full()).then_some(self.created_ms + lasts)
    }

    fn reminder_ms(&self) -> Option<Millis> {
        self.game.due_ms.filter(|_| !self.game.reminded).map(|due| due.saturating_sub(REMINDER))
    }

    fn long_deadline(&self) -> Option<Millis> {
        self.challenge_expires_ms().or(self.reminder_ms()).or(self.game.due_ms)
    }

    /// The next short deadline. While there is one, the room must stay in memory.
    pub fn deadline(&self, moment: &Moment) -> Option<Millis> {
        self.turn_ends_at(moment).or_else(|| self.deserted_at(moment)).or(self.rematch_lapses_at())
    }

    /// When the room must be loaded and ticked if it is not in memory, by the wall clock.
    pub fn wake_ms(&self) -> Option<Millis> {
        let may_lapse =
            self.clock().is_some() && self.game.offers.asker(Proposal::Rematch).is_some();
        let unattended =
            (self.is_about_to_start() || may_lapse).then_some(self.updated_ms + UNATTENDED);
        self.long_deadline().or(unattended)
    }

    /// When time alone next changes the room or its [`DerivedState`](super::DerivedState), by the steady clock.
    pub fn next_change(&self, moment: &Moment) -> Option<Millis> {
        let now = moment.steady;
        let claims = Seat::BOTH.into_iter().filter_map(|seat| self.claimable_at(seat, moment));
        claims
            .filter(|&at| at > now)
            .chain(self.held_for(moment).map(|ms| now + ms))
            .chain(self.long_deadline().map(|wall| now + wall.saturating_sub(moment.wall)))
            .chain(self.deadline(moment))
            .min()
    }

    /// Whether a tick would change the room.
    pub fn is_due(&self, moment: &Moment) -> bool {
        self.deadline(moment).is_some_and(|at| at <= moment.steady)
            || self.long_deadline().is_some_and(|at| at <= moment.wall)
    }

    /// Whether the side to move has run out of time, though no tick has said so yet.
    pub(super) fn is_overdue(&self, moment: &Moment) -> bool {
        self.turn_ends_at(moment).is_some_and(|at| at <= moment.steady)
            || self.game.due_ms.is_some_and(|at| at <= moment.wall)
    }

    pub(super) fn tick(&self, moment: &Moment) -> Transition {
        let passed = |at: Option<Millis>| at.is_some_and(|at| at <= moment.steady);
        let dated = |at: Option<Millis>| at.is_some_and(|at| at <= moment.wall);
        if self.is_overdue(moment) {
            self.out_of_time(moment)
        } else if passed(self.deserted_at(moment)) {
            self.called_off(Cause::NobodyCame, moment)
        } else if passed(self.rematch_lapses_at()) {
            self.changed(moment, |next| next.end_rematch_request(Cause::PlayerLeft))
        } else if dated(self.challenge_expires_ms()) {
            Transition::Closed(Cause::Expired)
        } else if dated(self.reminder_ms()) {
            let mut next = self.next(moment);
            next.game.reminded = true;
            Transition::Next(next, Event::Reminded)
        } else {
            Transition::Same
        }
    }

    fn out_of_time(&self, moment: &Moment) -> Transition {
        let seat = self.game.side_to_move();
        let rival_came = !self.game.is_untouched() || self.stopwatch.is_online(seat.other());
        match self.rules().no_show {
            _ if !self.game.is_opening() => {
                self.ended(Ending::lost_by(seat, Reason::Timeout), moment)
            }
            NoShow::Forfeit if rival_came => {
                self.ended(Ending::lost_by(seat, Reason::NoShow), moment)
            }
            NoShow::Forfeit => self.called_off(Cause::NobodyCame, moment),
            NoShow::Abort => self.called_off(Cause::NoFirstMove, moment),
        }
    }

    pub(super) fn postpone(&self, until: Millis, moment: &Moment) -> Transition {
        if self.game.due_ms.is_none_or(|due| due >= until) {
            return Transition::Same;
        }
        self.changed(moment, |next| (next.game.due_ms, next.game.reminded) = (Some(until), false))
    }
}

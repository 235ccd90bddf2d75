//! A tournament's course in time: its start, pauses, rounds and end.

use cuatro_protocol::{ErrorCode, tournament::TournamentEnding};

use super::{Moment, Phase, Presence, Tournament, pairing::Outcome, settings::Format};
use crate::base::time::{DAY, Millis};

/// How long a round waits for someone who is reloading, or whose server has just restarted.
pub const GRACE: Millis = 10_000;

/// A round for which fewer than two are present waits this long, and then the tournament ends.
pub(super) const DESERTED_AFTER: Millis = 30 * 60 * 1000;

/// A Swiss in which all who are present have met waits this long for the others.
pub(super) const LATECOMERS_WAIT: Millis = 2 * 60 * 1000;

/// After this long, a tournament that has not started is deleted, and one that has stood still ends.
pub(super) const FORGOTTEN_AFTER: Millis = 14 * DAY;

impl Tournament {
    /// When a `Tick` is next needed by the tournament's own clock, if nobody comes or goes before.
    pub fn wake_at(&self, now: Millis) -> Option<Millis> {
        let round = [0, GRACE, LATECOMERS_WAIT, DESERTED_AFTER]
            .map(|wait| Some(self.next_round_at? + wait));
        let breaks = self.entrants.iter().map(|entrant| Some(entrant.free_at));
        let running = round.into_iter().chain(breaks).chain([self.ends_at]);
        let deadlines = running.filter(|_| self.phase == Phase::Running);
        deadlines.chain([self.check_rooms_at]).flatten().filter(|&at| at > now).min()
    }

    /// When a `Tick` is next needed by the wall clock.
    pub fn wake_date(&self, wall: Millis) -> Option<Millis> {
        let dates = match self.phase {
            Phase::Open => [self.settings.starts_ms, Some(self.expires_at())],
            Phase::Running | Phase::Paused { .. } => [Some(self.active_ms + FORGOTTEN_AFTER), None],
            Phase::Finished | Phase::Deleted => [None; 2],
        };
        dates.into_iter().flatten().filter(|&at| at > wall).min()
    }

    fn expires_at(&self) -> Millis {
        self.settings.starts_ms.unwrap_or(self.created_ms) + FORGOTTEN_AFTER
    }

    /// Does all that is due.
    pub(super) fn advance(&mut self, moment: &Moment) {
        match self.phase {
            Phase::Open if self.expires_at() <= moment.wall => self.phase = Phase::Deleted,
            Phase::Open if self.settings.starts_ms.is_some_and(|at| at <= moment.wall) => {
                // With too few entrants it stays open, and starts once there are enough.
                let _ = self.start(moment);
            }
            _ if self.is_under_way() && self.active_ms + FORGOTTEN_AFTER <= moment.wall => {
                self.finish(TournamentEnding::Abandoned);
            }
            _ => {}
        }
        if self.phase != Phase::Running {
            return;
        }
        self.begin_games(moment);
        if matches!(self.settings.format, Format::Arena { .. }) {
            self.advance_arena(moment);
        } else {
            while self.advance_rounds(moment) {}
        }
    }

    /// Whether a round was paired. It may be over at once, if it is all walkovers.
    fn advance_rounds(&mut self, moment: &Moment) -> bool {
        let is_knockout = self.is_knockout();
        if is_knockout {
            self.seat_latecomers(moment);
        }
        if self.pairings.current().iter().any(|pairing| pairing.open) {
            self.next_round_at = None;
            return false;
        }
        let is_over =
            if is_knockout { self.knockout_is_over() } else { self.swiss_is_over(moment) };
        let due = *self.next_round_at.get_or_insert(moment.now + self.settings.break_ms());
        if is_over && (is_knockout || self.finishing || !self.swiss_lacks_most()) {
            self.finish(TournamentEnding::Completed);
            return false;
        }
        if self.finishing {
            self.finish(TournamentEnding::EndedByHost);
            return false;
        }
        if moment.now < due {
            return false;
        }
        let has_bracket = is_knockout && self.round > 0;
        let wanted: Vec<_> = if has_bracket {
            self.winners().into_iter().flatten().collect()
        } else {
            self.each_entrant().map(|(id, _)| id).collect()
        };
        let count = |presence| {
            wanted.iter().filter(|&&id| self.entrant(id).presence(moment) == presence).count()
        };
        if moment.now < due + GRACE && count(Presence::Expected) > 0 {
            return false;
        }
        // In a bracket the absent are paired too, and forfeit. But if all are absent, the network has probably failed,
        // so the round waits.
        let needed = if has_bracket { usize::from(wanted.len() > 1) } else { 2 };
        let is_deserted = !is_over && count(Presence::Here) < needed;
        let has_nobody_new = !is_knockout && self.all_have_met(&self.present(moment));
        if is_deserted || has_nobody_new {
            let (wait, ending) = if is_deserted || (!is_over && self.swiss_has_lost_most(moment)) {
                (DESERTED_AFTER, TournamentEnding::Abandoned)
            } else {
                (LATECOMERS_WAIT, TournamentEnding::Completed)
            };
            if due + wait <= moment.now {
                self.finish(ending);
            }
            return false;
        }
        match (is_knockout, has_bracket) {
            (true, true) => self.pair_winners(),
            (true, false) => self.draw_bracket(self.present(moment)),
            (false, _) => self.pair_swiss(&self.present(moment)),
        }
        self.next_round_at = None;
        self.begin_games(moment);
        true
    }

    /// After an outage, a round that fell due meanwhile is due now, so that people can come back.
    pub(super) fn reschedule(&mut self, moment: &Moment) {
        if self.phase == Phase::Running {
            self.next_round_at = self.next_round_at.map(|due| due.max(moment.now));
        }
    }

    pub(super) fn start(&mut self, moment: &Moment) -> Result<(), ErrorCode> {
        match self.phase {
            Phase::Open => {}
            Phase::Finished => return Err(ErrorCode::TournamentFinished),
            _ => return Ok(()),
        }
        if self.entrants.iter().filter(|entrant| entrant.is_in()).count() < 2 {
            return Err(ErrorCode::TooFewEntrants);
        }
        (self.phase, self.active_ms) = (Phase::Running, moment.wall);
        match self.settings.format {
            Format::Arena { minutes } => {
                self.ends_at = Some(moment.now + Millis::from(minutes) * 60_000);
            }
            _ => self.next_round_at = Some(moment.now),
        }
        Ok(())
    }

    fn require_under_way(&self) -> Result<(), ErrorCode> {
        match self.phase {
            Phase::Open => Err(ErrorCode::TournamentNotStarted),
            _ if self.is_under_way() => Ok(()),
            _ => Err(ErrorCode::TournamentFinished),
        }
    }

    pub(super) fn pause(&mut self, moment: &Moment) -> Result<(), ErrorCode> {
        self.require_under_way()?;
        if self.phase == Phase::Running {
            (self.phase, self.active_ms) = (Phase::Paused { since: moment.now }, moment.wall);
        }
        Ok(())
    }

    pub(super) fn resume(&mut self, moment: &Moment) -> Result<(), ErrorCode> {
        self.require_under_way()?;
        if let Phase::Paused { since } = self.phase {
            let postpone = |at: Millis| moment.now + at.saturating_sub(since);
            self.ends_at = self.ends_at.map(postpone);
            self.next_round_at = self.next_round_at.map(postpone);
            (self.phase, self.active_ms) = (Phase::Running, moment.wall);
        }
        Ok(())
    }

    /// Finishing ends a pause, because a pairing's second game does not begin during one.
    pub(super) fn set_finishing(
        &mut self,
        finishing: bool,
        moment: &Moment,
    ) -> Result<(), ErrorCode> {
        self.require_under_way()?;
        self.finishing = finishing;
        if finishing { self.resume(moment) } else { Ok(()) }
    }

    /// Ends the tournament. If it ends early, the games under way count for nobody.
    pub(super) fn finish(&mut self, ending: TournamentEnding) {
        if self.phase == Phase::Finished {
            return;
        }
        (self.ending, self.finishing) = (Some(ending), false);
        for pairing in self.pairings.current_mut().iter_mut().filter(|pairing| pairing.open) {
            pairing.open = false;
            if let Some(leg) = pairing.live_leg() {
                pairing.games[leg].outcome = Some(Outcome::Void);
            }
        }
        (self.phase, self.next_round_at, self.ends_at) = (Phase::Finished, None, None);
    }
}

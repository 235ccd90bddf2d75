//! A tournament's course in time: its start, pauses, rounds and end.

use cuatro_protocol::ErrorCode;

use super::{Moment, Phase, Presence, Tournament, pairing::Outcome, settings::Format};
use crate::base::time::{DAY, Millis};

/// How long a round waits for someone who is reloading, or whose server has just restarted.
pub const GRACE: Millis = 10_000;

/// A round for which fewer than two are present waits this long, and then the tournament ends.
pub(super) const DESERTED_AFTER: Millis = 30 * 60 * 1000;

/// A Swiss that is short only because most of its entrants have not come waits this long for them.
pub(super) const LATECOMERS_WAIT: Millis = 2 * 60 * 1000;

/// A tournament that has not started by then is deleted, and one that is still paused ends.
pub(super) const FORGOTTEN_AFTER: Millis = 14 * DAY;

impl Tournament {
    /// When a `Tick` is next needed, if nobody comes or goes before.
    pub fn wake_at(&self, now: Millis) -> Option<Millis> {
        let deadlines = match self.phase {
            Phase::Open => vec![self.settings.starts_ms, Some(self.expires_at())],
            Phase::Running => {
                let round = [0, GRACE, LATECOMERS_WAIT, DESERTED_AFTER]
                    .map(|wait| Some(self.next_round_at? + wait));
                let breaks = self.entrants.iter().map(|entrant| entrant.free_at);
                [&round[..], &[self.ends_at, breaks.filter(|&at| at > now).min()]].concat()
            }
            Phase::Paused { since } => vec![Some(since + FORGOTTEN_AFTER)],
            Phase::Finished | Phase::Expired => Vec::new(),
        };
        deadlines.into_iter().chain([self.check_rooms_at]).flatten().filter(|&at| at > now).min()
    }

    fn expires_at(&self) -> Millis {
        self.settings.starts_ms.unwrap_or(self.created_ms) + FORGOTTEN_AFTER
    }

    /// Does all that is due.
    pub(super) fn advance(&mut self, moment: &Moment) {
        match self.phase {
            Phase::Open if self.expires_at() <= moment.now => self.phase = Phase::Expired,
            Phase::Open if self.settings.starts_ms.is_some_and(|at| at <= moment.now) => {
                // With too few it stays open, and starts when there are enough.
                let _ = self.start(moment);
            }
            Phase::Paused { since } if since + FORGOTTEN_AFTER <= moment.now => self.finish(),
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
        let is_knockout = self.settings.format == Format::Knockout;
        if is_knockout {
            self.seat_latecomers(moment);
        }
        if self.pairings.iter().any(|pairing| pairing.open) {
            self.next_round_at = None;
            return false;
        }
        let is_over =
            if is_knockout { self.knockout_is_over() } else { self.swiss_is_over(moment) };
        let due = *self.next_round_at.get_or_insert(moment.now + self.settings.break_ms());
        if is_over {
            if is_knockout || !self.swiss_lacks_most() || due + LATECOMERS_WAIT <= moment.now {
                self.finish();
            }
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
        // In a bracket the absent are paired too, and forfeit. If all are, the network is to blame.
        let needed = if has_bracket { usize::from(wanted.len() > 1) } else { 2 };
        if count(Presence::Here) < needed {
            if due + DESERTED_AFTER <= moment.now {
                self.finish();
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
        self.phase = Phase::Running;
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
            self.phase = Phase::Paused { since: moment.now };
        }
        Ok(())
    }

    pub(super) fn resume(&mut self, moment: &Moment) -> Result<(), ErrorCode> {
        self.require_under_way()?;
        if let Phase::Paused { since } = self.phase {
            let postpone = |at: Millis| moment.now + at.saturating_sub(since);
            self.ends_at = self.ends_at.map(postpone);
            self.next_round_at = self.next_round_at.map(postpone);
            self.phase = Phase::Running;
        }
        Ok(())
    }

    /// Games under way, which there are only if it ends early, count for nobody.
    pub(super) fn finish(&mut self) {
        for pairing in self.pairings.iter_mut().filter(|pairing| pairing.open) {
            pairing.open = false;
            if let Some(leg) = pairing.live_leg() {
                pairing.games[leg].outcome = Some(Outcome::Void);
            }
        }
        (self.phase, self.next_round_at, self.ends_at) = (Phase::Finished, None, None);
    }
}

//! What a tournament may do to the room of one of its games.

use cuatro_protocol::{Cause, ErrorCode, GameResult};

use super::{Arrangement, Moment, Origin, Room, TournamentGame, Transition, command::Decision};
use crate::base::{board::Ending, ids::PlayerId};

impl Room {
    pub fn arrangement(&self) -> Option<Arrangement> {
        self.origin.tournament().map(|game| game.arrangement)
    }

    pub(super) fn is_paused(&self) -> bool {
        self.origin.tournament().is_some_and(|game| game.paused)
    }

    /// The result that the tournament has put in place of the game's own.
    pub fn ruling(&self) -> Option<GameResult> {
        let result =
            self.origin.tournament()?.ruling?.result(self.mode(), self.game.moves.position());
        Some(GameResult { lines: Vec::new(), ..result })
    }

    pub(super) fn assign(
        &self,
        players: [PlayerId; 2],
        names: &[String; 2],
        paused: bool,
        moment: &Moment,
    ) -> Decision {
        if players[0] == players[1] {
            return Err(ErrorCode::SeatTaken);
        }
        self.amend(moment, |game| {
            (game.players, game.names, game.paused) = (players, names.clone(), paused)
        })
    }

    pub(super) fn rename(&self, names: &[String; 2], moment: &Moment) -> Decision {
        self.amend(moment, |game| game.names.clone_from(names))
    }

    /// Gives the game this ending. If it has already ended with another outcome, that one is overruled.
    pub(super) fn adjudicate(&self, ending: Ending, moment: &Moment) -> Decision {
        self.origin.tournament().ok_or(ErrorCode::WrongMode)?;
        let played = match (self.game.ending, ending) {
            (Some(played), _) => played,
            (None, Ending::ABORTED) => return Ok(self.called_off(Cause::Tournament, moment)),
            (None, _) => return Ok(self.ended(ending, moment)),
        };
        let outcome = |ending: Ending| (ending.winner, ending == Ending::ABORTED);
        self.amend(moment, |game| {
            game.ruling = Some(ending).filter(|&it| outcome(it) != outcome(played))
        })
    }

    pub(super) fn call_off(&self, cause: Cause, moment: &Moment) -> Transition {
        if self.turn().is_some() { self.called_off(cause, moment) } else { Transition::Same }
    }

    fn amend(&self, moment: &Moment, change: impl FnOnce(&mut TournamentGame)) -> Decision {
        let game = self.origin.tournament().ok_or(ErrorCode::WrongMode)?;
        let mut amended = game.clone();
        change(&mut amended);
        if amended == *game {
            return Ok(Transition::Same);
        }
        Ok(self.changed(moment, |next| {
            // After a pause, the time for a first move starts again in full.
            if game.paused && !amended.paused && next.game.is_opening() {
                (next.stopwatch.turn, next.stopwatch.away) = (0, [0; 2]);
            }
            next.origin = Origin::Tournament(Box::new(amended));
        }))
    }
}

//! The host's corrections. Setting a game's original outcome again undoes one.

use cuatro_protocol::{
    ErrorCode,
    tournament::{GameOutcome, TournamentEnding},
};

use super::{EntrantId, GameNumber, Moment, Phase, Tournament, pairing::Outcome};

impl Tournament {
    /// The id of each corrected game that has one, and the outcome that it has now.
    pub fn corrected_games(&self) -> Vec<(String, GameOutcome)> {
        let corrected = self.each_game().filter(|(_, game)| game.corrected);
        corrected.filter_map(|(_, game)| Some((game.id.clone()?, game.outcome?.view()))).collect()
    }

    pub(super) fn correct(
        &mut self,
        number: GameNumber,
        outcome: GameOutcome,
        moment: &Moment,
    ) -> Result<(), ErrorCode> {
        let outcome = Some(Outcome::from_view(outcome).ok_or(ErrorCode::BadRequest)?);
        let index = number.pairing();
        let pairing = self.pairings.get_mut(index).filter(|_| number.replays() == 0);
        let pairing = pairing.ok_or(ErrorCode::NoSuchGame)?;
        let went_through = pairing.winner(self.settings.games);
        let game = pairing.games.get_mut(number.leg()).ok_or(ErrorCode::NoSuchGame)?;
        if game.outcome == outcome {
            return Ok(());
        }
        let original = if game.corrected { game.original } else { game.outcome };
        (game.outcome, game.corrected) = (outcome, outcome != original);
        game.original = original.filter(|_| game.corrected);
        if self.is_knockout() {
            self.redecide(index, went_through)?;
        }
        if self.pairings[index].open {
            self.close_if_decided(index, moment);
        }
        Ok(())
    }

    /// A correction in a knockout may change who goes through, until the next round is paired.
    fn redecide(&mut self, index: usize, before: Option<EntrantId>) -> Result<(), ErrorCode> {
        let pairing = &mut self.pairings[index];
        let winner = pairing.winner(self.settings.games);
        let is_allowed = if pairing.round < self.round {
            winner == before
        } else {
            // Once the final is over, no decider can be played.
            self.ending != Some(TournamentEnding::Completed) || winner.is_some() || before.is_none()
        };
        if !is_allowed {
            return Err(ErrorCode::TooLateToCorrect);
        }
        if pairing.round == self.round && self.phase != Phase::Finished {
            if let Some(needless) = pairing.live_leg().filter(|_| winner.is_some()) {
                pairing.games[needless].outcome = Some(Outcome::Void);
            }
            pairing.open = true;
        }
        Ok(())
    }
}

//! A rival whose strength the player chooses, or which follows their results.

use cuatro_protocol::{Board, ErrorCode, Seat};
use serde::{Deserialize, Serialize};

use super::{First, Game, Moment, Origin, Room, Sparring, Transition, command::Decision};
use crate::base::board::Moves;

const WEAKEST: u8 = *cuatro_protocol::STRENGTHS.start() as u8;
const STRONGEST: u8 = *cuatro_protocol::STRENGTHS.end() as u8;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct SparringChoice {
    /// With None, the strength stays as it was, and so does whether it adapts.
    pub strength: Option<u8>,
    /// Makes the strength follow the player's results.
    pub adapts: bool,
    /// With None, whoever started before still starts.
    pub first: Option<First>,
}

impl Default for Sparring {
    fn default() -> Self {
        Self { strength: 3, adapts: true, first: First::Me, board: Board::CLASSIC }
    }
}

impl Sparring {
    pub fn with(self, choice: SparringChoice) -> Self {
        Self {
            strength: choice.strength.unwrap_or(self.strength).clamp(WEAKEST, STRONGEST),
            adapts: choice.adapts || (self.adapts && choice.strength.is_none()),
            first: choice.first.unwrap_or(self.first),
            board: self.board,
        }
    }

    /// Raises the strength by one after a win and lowers it after a loss, so that it settles where the player wins
    /// half. A win with an undo or a hint does not count.
    pub(super) fn adapt_to(&mut self, last: &Game) {
        let step = match last.ending.and_then(|ending| ending.winner) {
            _ if !self.adapts || last.is_opening() => 0,
            Some(Seat::One) if !last.undone && !last.hinted => 1,
            Some(Seat::Two) => -1,
            Some(Seat::One) | None => 0,
        };
        self.strength = self.strength.saturating_add_signed(step).clamp(WEAKEST, STRONGEST);
    }
}

impl Room {
    pub(super) fn note_hint(&self, game: u32, moment: &Moment) -> Transition {
        if game != self.game.number || self.game.hinted {
            return Transition::Same;
        }
        self.changed(moment, |next| next.game.hinted = true)
    }

    /// The strength changes at once. Who starts does too, unless the player has moved already.
    pub(super) fn choose_sparring(&self, choice: SparringChoice, moment: &Moment) -> Decision {
        let Origin::Sparring { player, settings: before } = self.origin else {
            return Err(ErrorCode::WrongMode);
        };
        let settings = before.with(choice);
        if settings == before {
            return Ok(Transition::Same);
        }
        let begun = self.game.ending.is_some() || self.game.last_disc_of(Seat::One).is_some();
        Ok(self.changed(moment, |next| {
            next.origin = Origin::Sparring { player, settings };
            if settings.strength != before.strength && begun && self.game.ending.is_none() {
                let earlier = self.game.earlier_strength.unwrap_or(before.strength);
                next.game.earlier_strength = Some(earlier.min(before.strength));
            }
            if settings.first != before.first && !begun {
                // Counted as a takeback, so that a move sent for the old board is refused as stale.
                next.game.takebacks += u32::from(!self.game.is_untouched());
                next.game.set_up(Moves::empty(self.board()), self.draw_first(settings.first));
            }
        }))
    }
}

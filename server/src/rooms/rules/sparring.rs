//! A rival whose strength the player chooses, or which follows their results.

use cuatro_protocol::{ErrorCode, Seat};
use serde::{Deserialize, Serialize};

use super::{First, Game, Machine, Moment, Outcome, Room, Sitter, command::Decision};
use crate::base::board::Moves;

const WEAKEST: u8 = *cuatro_protocol::STRENGTHS.start() as u8;
const STRONGEST: u8 = *cuatro_protocol::STRENGTHS.end() as u8;
/// Where a rival that adapts begins.
const FIRST_STRENGTH: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Sparring {
    pub adapts: bool,
    pub first: First,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct SparringChoice {
    /// None adapts.
    pub strength: Option<u8>,
    /// None leaves it as it was.
    pub first: Option<First>,
}

impl Room {
    pub(super) fn strength(&self) -> Option<u8> {
        self.seats[Seat::Two.index()]?.machine()?.strength()
    }

    fn set_strength(&mut self, strength: u8) {
        let machine = Machine::Sparring(strength.clamp(WEAKEST, STRONGEST));
        self.seats[Seat::Two.index()] = Some(Sitter::Machine(machine));
    }

    /// The strength changes at once. Who starts does too, unless the player has moved already.
    pub(super) fn spar_as(&mut self, choice: SparringChoice) {
        let before = self.sparring.map(|sparring| sparring.first);
        let first = choice.first.or(before).unwrap_or_default();
        self.sparring = Some(Sparring { adapts: choice.strength.is_none(), first });
        self.set_strength(choice.strength.or(self.strength()).unwrap_or(FIRST_STRENGTH));
        let begun = self.game.ending.is_some() || self.game.last_disc_of(Seat::One).is_some();
        if before != Some(first) && !begun {
            // To a move that is on its way, clearing the machine's disc is a takeback.
            self.game.takebacks += u32::from(!self.game.is_untouched());
            self.game.set_up(Moves::default(), self.draw_first(first));
        }
    }

    pub(super) fn choose_sparring(&self, choice: SparringChoice, moment: &Moment) -> Decision {
        self.sparring.ok_or(ErrorCode::WrongMode)?;
        let mut chosen = self.clone();
        chosen.spar_as(choice);
        Ok(if chosen == *self {
            Outcome::Same
        } else {
            self.changed(moment, |next| next.spar_as(choice))
        })
    }

    /// One step up after a win and one down after a loss, which settles where the player wins half.
    /// A win that took an undo shows nothing.
    pub(super) fn adapt_to(&mut self, last: &Game) {
        let adapts = self.sparring.is_some_and(|sparring| sparring.adapts);
        let Some(strength) = self.strength().filter(|_| adapts && !last.is_opening()) else {
            return;
        };
        match last.ending.and_then(|ending| ending.winner) {
            Some(Seat::One) if last.takebacks == 0 => self.set_strength(strength + 1),
            Some(Seat::Two) => self.set_strength(strength - 1),
            Some(Seat::One) | None => {}
        }
    }
}

//! A game that something outside the rooms has set up, and still has a say in.

use cuatro_protocol::{Code, ErrorCode, Reason, Seat};
use serde::{Deserialize, Serialize};

use super::{Moment, Outcome, Room, Sitter, command::Decision};
use crate::base::{board::Ending, ids::PlayerId};

/// Names a game to whoever arranged it. Rooms only carry it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrangement {
    pub by: Code,
    pub game: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Arranged {
    pub arrangement: Arrangement,
    /// Shown in place of the players' own names.
    pub names: [String; 2],
}

impl Room {
    pub fn arrangement(&self) -> Option<Arrangement> {
        self.arranged.as_ref().map(|arranged| arranged.arrangement)
    }

    pub(super) fn assign(
        &self,
        players: [PlayerId; 2],
        names: &[String; 2],
        moment: &Moment,
    ) -> Decision {
        let arranged = self.arranged.as_ref().ok_or(ErrorCode::WrongMode)?;
        if players[0] == players[1] {
            return Err(ErrorCode::SeatTaken);
        }
        let seats = players.map(|player| Some(Sitter::Person(player)));
        if seats == self.seats && arranged.names == *names {
            return Ok(Outcome::Same);
        }
        Ok(self.changed(moment, |next| {
            next.seats = seats;
            next.arranged = Some(Box::new(Arranged { names: names.clone(), ..**arranged }));
        }))
    }

    pub(super) fn adjudicate(&self, winner: Option<Seat>, moment: &Moment) -> Outcome {
        if self.turn().is_none() {
            return Outcome::Same;
        }
        let forfeit = winner.map(|winner| Ending::lost_by(winner.other(), Reason::Forfeit));
        self.ended(forfeit.unwrap_or(Ending::ABORTED), moment)
    }
}

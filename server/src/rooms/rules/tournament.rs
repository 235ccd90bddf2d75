//! What a tournament may do to the room of one of its games.

use cuatro_protocol::{ErrorCode, Reason, Seat};

use super::{Arrangement, Moment, Origin, Room, TournamentGame, Transition, command::Decision};
use crate::base::{board::Ending, ids::PlayerId};

impl Room {
    pub fn arrangement(&self) -> Option<Arrangement> {
        self.origin.tournament().map(|game| game.arrangement)
    }

    pub(super) fn assign(
        &self,
        players: [PlayerId; 2],
        names: &[String; 2],
        moment: &Moment,
    ) -> Decision {
        let game = self.origin.tournament().ok_or(ErrorCode::WrongMode)?;
        if players[0] == players[1] {
            return Err(ErrorCode::SeatTaken);
        }
        let assigned = TournamentGame { players, names: names.clone(), ..game.clone() };
        if assigned == *game {
            return Ok(Transition::Same);
        }
        Ok(self.changed(moment, |next| next.origin = Origin::Tournament(Box::new(assigned))))
    }

    pub(super) fn adjudicate(&self, winner: Option<Seat>, moment: &Moment) -> Transition {
        if self.turn().is_none() {
            return Transition::Same;
        }
        let forfeit = winner.map(|winner| Ending::lost_by(winner.other(), Reason::Forfeit));
        self.ended(forfeit.unwrap_or(Ending::ABORTED), moment)
    }
}

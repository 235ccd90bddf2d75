//! Coming to the table and leaving it.

use cuatro_protocol::{Code, ErrorCode, Mode, Seat};

use super::{
    Author, Moment, Outcome, Room, Sitter,
    command::{Decision, Seated},
};
use crate::base::ids::PlayerId;

const HOST: Seat = Seat::One;
const GUEST: Seat = Seat::Two;

impl Room {
    pub(super) fn sit(&self, author: Author, moment: &Moment) -> Decision {
        let Author::Visitor { player: Some(player), watch_only } = author else {
            return Err(ErrorCode::NoIdentity);
        };
        if self.seats_of(Some(player)) != [false; 2] {
            return Ok(Outcome::Same);
        }
        if self.is_full() {
            return Err(ErrorCode::SeatTaken);
        }
        if watch_only {
            return Err(ErrorCode::WatchOnly);
        }
        Ok(self.changed(moment, |next| {
            next.end_turn(moment, 0);
            next.seats[GUEST.index()] = Some(Sitter::Person(player));
        }))
    }

    pub(super) fn stand(&self, who: Seated, moment: &Moment) -> Decision {
        self.may_rearrange(who.holds(GUEST), ErrorCode::NotGuest)?;
        Ok(self.without_guest(moment))
    }

    pub(super) fn free_seat(&self, who: Seated, moment: &Moment) -> Decision {
        self.may_rearrange(who.holds(HOST), ErrorCode::NotHost)?;
        Ok(if self.is_full() { self.without_guest(moment) } else { Outcome::Same })
    }

    pub(super) fn close(&self, who: Seated) -> Decision {
        self.may_rearrange(who.holds(HOST), ErrorCode::NotHost)?;
        Ok(Outcome::Closed)
    }

    fn may_rearrange(&self, entitled: bool, otherwise: ErrorCode) -> Result<(), ErrorCode> {
        if self.mode != Mode::Online || self.quick {
            Err(ErrorCode::WrongMode)
        } else if !entitled {
            Err(otherwise)
        } else if self.started {
            Err(ErrorCode::AlreadyStarted)
        } else {
            Ok(())
        }
    }

    fn without_guest(&self, moment: &Moment) -> Outcome {
        self.changed(moment, |next| {
            next.seats[GUEST.index()] = None;
            // A game aborted before its first disc is not left for the next guest.
            if next.game.ending.is_some() {
                next.begin_next_game(moment);
                next.game.starter = HOST;
            }
        })
    }

    pub(super) fn replace_codes(
        &self,
        owner: PlayerId,
        codes: [Code; 2],
        moment: &Moment,
    ) -> Decision {
        if self.person(HOST) != Some(owner) {
            return Err(ErrorCode::NotHost);
        }
        if self.mode == Mode::Online {
            return Err(ErrorCode::WrongMode);
        }
        Ok(self.changed(moment, |next| [next.code, next.watch_code] = codes))
    }

    /// Leaves no rival waiting for someone who will never come back.
    pub(super) fn forget(&self, player: PlayerId, moment: &Moment) -> Outcome {
        let Some(seat) = Seat::BOTH.into_iter().find(|&seat| self.person(seat) == Some(player))
        else {
            return Outcome::Same;
        };
        let invitation = !self.started && !self.quick;
        if self.mode != Mode::Online || (invitation && seat == HOST) {
            Outcome::Closed
        } else if invitation {
            self.without_guest(moment)
        } else if self.game.ending.is_none() {
            self.ended(self.abandoned_by(seat), moment)
        } else {
            Outcome::Same
        }
    }
}

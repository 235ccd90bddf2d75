//! What can be asked of a room, and the guards that every request passes in the same order.

use cuatro_protocol::{
    Code, Column, ErrorCode, Seat,
    room::{ClientMessage, OfferKind},
};

use super::{Moment, Room};
use crate::base::ids::PlayerId;

#[derive(Clone, Debug)]
pub enum Command {
    /// A participant's message. The machine's pass the same guards as a person's.
    Say(Author, ClientMessage),
    /// Time has passed: ends the game if its deadline has.
    Tick,
    /// The room has a new owner, or its store is back: the turn's time starts afresh.
    Resumed,
    /// The owner of a lasting room takes back the codes that they have shared.
    ReplaceCodes { owner: PlayerId, code: Code, watch_code: Code },
    /// This player is deleting their data.
    Forget(PlayerId),
}

#[derive(Clone, Copy, Debug)]
pub enum Author {
    Visitor { player: Option<PlayerId>, watch_only: bool },
    Machine(Seat),
}

#[derive(Debug)]
pub enum Outcome {
    /// Nothing changes, and it is no mistake: the author is told the state.
    Same,
    /// Store this room, adopt it, then tell everyone.
    Next(Room, Event),
    /// Adopt this room and tell everyone. The stored one leads to it again, so it needs no write.
    Retimed(Room),
    /// Delete the room.
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Moved {
        seat: Seat,
        column: Column,
        row: u8,
    },
    Changed,
    /// The game was aborted and the next one begun, in one step.
    Restarted,
}

pub type Decision = Result<Outcome, ErrorCode>;

/// A seated author, in the current game of a full room.
#[derive(Clone, Copy)]
pub(super) struct Seated([bool; 2]);

impl Seated {
    pub fn holds(self, seat: Seat) -> bool {
        self.0[seat.index()]
    }

    /// On one screen, whoever is at the keys is the side to move.
    pub fn seat(self, room: &Room) -> Seat {
        let to_move = room.game.side_to_move();
        if self.holds(to_move) { to_move } else { to_move.other() }
    }
}

impl Room {
    pub fn apply(&self, command: &Command, moment: &Moment) -> Decision {
        match *command {
            Command::Say(author, ref message) => self.hear(author, message, moment),
            Command::Tick => Ok(self.tick(moment)),
            Command::Resumed => Ok(self.resume(moment)),
            Command::ReplaceCodes { owner, code, watch_code } => {
                self.replace_codes(owner, [code, watch_code], moment)
            }
            Command::Forget(player) => Ok(self.forget(player, moment)),
        }
    }

    fn hear(&self, author: Author, message: &ClientMessage, moment: &Moment) -> Decision {
        use ClientMessage as Said;
        if *message == Said::Sit {
            return self.sit(author, moment);
        }
        let who = self.seated(author)?;
        match *message {
            Said::Stand => return self.stand(who, moment),
            Said::FreeSeat => return self.free_seat(who, moment),
            Said::CloseRoom => return self.close(who),
            _ if !self.is_full() => return Err(ErrorCode::WaitingForRival),
            _ => {}
        }
        match *message {
            Said::Move(disc) => self.play(who, disc, moment),
            Said::Resign { game } => self.resign(who, game, moment),
            Said::Restart { game } => self.restart(game, moment),
            Said::Claim { game } => self.claim(who, game, moment),
            Said::Rematch { game } => self.rematch(who, game, moment),
            Said::Offer(offer) if offer.kind == OfferKind::Rematch => {
                self.rematch(who, offer.game, moment)
            }
            Said::Offer(offer) => self.offer(who, offer, moment),
            Said::Accept(offer) => self.accept(who, offer, moment),
            Said::Decline(offer) => self.drop_offer(who.seat(self).other(), offer, moment),
            Said::Withdraw(offer) => self.drop_offer(who.seat(self), offer, moment),
            _ => Err(ErrorCode::BadMessage),
        }
    }

    fn seated(&self, author: Author) -> Result<Seated, ErrorCode> {
        let seats = match author {
            Author::Visitor { player, .. } => self.seats_of(player),
            Author::Machine(seat) => Seat::BOTH.map(|each| each == seat),
        };
        if seats == [false; 2] { Err(ErrorCode::NotSeated) } else { Ok(Seated(seats)) }
    }

    /// The seat that a player's hovering disc and reactions belong to.
    pub fn voice(&self, author: Author) -> Result<Seat, ErrorCode> {
        Ok(self.seated(author)?.seat(self))
    }

    /// Refuses what was meant for another game, or comes after this one's end.
    pub(super) fn under_way(&self, game: u32, moment: &Moment) -> Result<(), ErrorCode> {
        if game != self.game.number {
            Err(ErrorCode::StaleMove)
        } else if self.game.ending.is_some() || self.is_overdue(moment) {
            Err(ErrorCode::GameOver)
        } else {
            Ok(())
        }
    }

    /// A copy to change, with its sequence number already raised.
    pub(super) fn next(&self, moment: &Moment) -> Self {
        Self { seq: self.seq + 1, updated_ms: moment.wall, ..self.clone() }
    }

    pub(super) fn changed(&self, moment: &Moment, change: impl FnOnce(&mut Self)) -> Outcome {
        let mut next = self.next(moment);
        change(&mut next);
        Outcome::Next(next, Event::Changed)
    }
}

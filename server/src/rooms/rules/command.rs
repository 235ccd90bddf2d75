//! What can be asked of a room, and the guards that every request passes in the same order.

use cuatro_protocol::{
    Cause, Code, Column, ErrorCode, Seat,
    room::{ClientMessage, OfferKind},
};

use super::{Attendance, Gap, Room, SparringChoice, Stopwatch};
use crate::base::{board::Ending, ids::PlayerId, time::Millis};

#[derive(Clone, Debug)]
pub enum Command {
    /// A participant's message. The machine's messages pass the same guards as a person's.
    Say(Author, ClientMessage),
    /// Time has passed: does whatever has fallen due.
    Tick,
    /// A player has come or gone.
    Attend(Attendance),
    /// Gives back time that was lost through no fault of the players.
    Credit(Gap),
    /// The owner of a lasting room takes back the codes that they have shared.
    ReplaceCodes { owner: PlayerId, code: Code, watch_code: Code },
    /// This player is deleting their data.
    Forget(PlayerId),
    /// The owner of a sparring room changes its settings.
    Spar(SparringChoice),
    /// The player has been given a hint in the game with this number.
    Hinted { game: u32 },
    /// The tournament passes a seat to another player, renames one, or is paused.
    Assign { players: [PlayerId; 2], names: [String; 2], paused: bool },
    /// The tournament changes only the names.
    Rename([String; 2]),
    /// The tournament gives the game this ending, or overrules the one that it has.
    Adjudicate(Ending),
    /// A game under way ends, and counts for nobody.
    CallOff,
    /// Calls off the game under way, since the server's owner is closing the room.
    Shut,
}

impl Command {
    /// The player who gave this command, and so need not be told of its result.
    pub fn player(&self) -> Option<PlayerId> {
        match *self {
            Self::Say(Author::Visitor { player, .. }, _) => player,
            Self::Forget(player) => Some(player),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Author {
    Visitor { player: Option<PlayerId>, watch_only: bool },
    Machine(Seat),
}

/// The time at which a command arrives, and the timeouts that apply.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub wall: Millis,
    pub steady: Millis,
    pub timeouts: Timeouts,
}

/// How long a clocked game waits.
#[derive(Clone, Copy, Debug)]
pub struct Timeouts {
    pub first_move: Millis,
    pub absence: Millis,
    /// How long a clock stays stopped for a player whom an outage cut off.
    pub hold: Millis,
}

#[cfg(any(test, feature = "fuzz"))]
impl Moment {
    /// With the timeouts that the tests count on.
    pub fn at(now: Millis) -> Self {
        let timeouts = Timeouts { first_move: 30_000, absence: 60_000, hold: 20_000 };
        Self { wall: now, steady: now, timeouts }
    }
}

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "boxing the room would cost each move an allocation")]
pub enum Transition {
    /// Nothing changes, but the command was no mistake. Its author is sent the current state.
    Same,
    /// Store this room, adopt it, then tell everyone.
    Next(Room, Event),
    /// Only what is never stored has changed: pass it to [`Room::retime`].
    Retimed(Stopwatch),
    /// Delete the room, and tell everyone why.
    Closed(Cause),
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
    /// With days a move: the side to move has little time left.
    Reminded,
}

pub type Decision = Result<Transition, ErrorCode>;

/// The seats that an author holds: at least one.
#[derive(Clone, Copy)]
pub(super) struct Seated([bool; 2]);

impl Seated {
    pub fn of(seats: [bool; 2]) -> Option<Self> {
        seats.contains(&true).then_some(Self(seats))
    }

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
            Command::Attend(attendance) => Ok(Transition::Retimed(self.attend(attendance, moment))),
            Command::Credit(gap) => Ok(self.credit(gap, moment)),
            Command::ReplaceCodes { owner, code, watch_code } => {
                self.replace_codes(owner, [code, watch_code], moment)
            }
            Command::Forget(player) => Ok(self.forget(player, moment)),
            Command::Spar(choice) => self.choose_sparring(choice, moment),
            Command::Hinted { game } => Ok(self.note_hint(game, moment)),
            Command::Assign { players, ref names, paused } => {
                self.assign(players, names, paused, moment)
            }
            Command::Rename(ref names) => self.rename(names, moment),
            Command::Adjudicate(ending) => self.adjudicate(ending, moment),
            Command::CallOff => Ok(self.call_off(Cause::Tournament, moment)),
            Command::Shut => Ok(self.call_off(Cause::OwnerClosed, moment)),
        }
    }

    fn hear(&self, author: Author, message: &ClientMessage, moment: &Moment) -> Decision {
        use ClientMessage as Said;
        match message {
            Said::Sit => return self.sit(author, moment),
            Said::CloseRoom => return self.may_close(author).map(Transition::Closed),
            _ => {}
        }
        let who = self.seated(author)?;
        match *message {
            Said::Stand => return self.stand(who, moment),
            Said::FreeSeat => return self.free_seat(who, moment),
            Said::Move(disc) if self.is_early(disc) => return self.play(who, disc, moment),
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
            Said::Decline(offer) => {
                self.drop_offer(who.seat(self).other(), offer, Cause::Declined, moment)
            }
            Said::Withdraw(offer) => {
                self.drop_offer(who.seat(self), offer, Cause::Withdrawn, moment)
            }
            _ => Err(ErrorCode::BadMessage),
        }
    }

    pub(super) fn seated(&self, author: Author) -> Result<Seated, ErrorCode> {
        let seats = match author {
            Author::Visitor { player, .. } => self.seats_of(player),
            Author::Machine(seat) => Seat::BOTH.map(|each| each == seat),
        };
        Seated::of(seats).ok_or(ErrorCode::NotSeated)
    }

    /// The seat in whose name a player hovers a disc and sends reactions.
    pub fn voice(&self, author: Author) -> Result<Seat, ErrorCode> {
        Ok(self.seated(author)?.seat(self))
    }

    /// Refuses a command that was meant for another game, or that comes after this game's end.
    pub(super) fn under_way(&self, game: u32, moment: &Moment) -> Result<(), ErrorCode> {
        if game != self.game.number {
            Err(ErrorCode::StaleMove)
        } else if self.game.ending.is_some() || self.is_overdue(moment) {
            Err(ErrorCode::GameOver)
        } else {
            Ok(())
        }
    }

    /// A copy of the room for the next step, with its sequence number raised and its stopwatch brought up to date.
    pub(super) fn next(&self, moment: &Moment) -> Self {
        let stopwatch = self.stopwatch_at(moment.steady);
        Self { seq: self.seq + 1, updated_ms: moment.wall, stopwatch, ..self.clone() }
    }

    pub(super) fn changed(&self, moment: &Moment, change: impl FnOnce(&mut Self)) -> Transition {
        let mut next = self.next(moment);
        change(&mut next);
        Transition::Next(next, Event::Changed)
    }
}

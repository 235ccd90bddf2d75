//! The rules that depend on time, which a pure room lets a test set to the millisecond, and the
//! kinds of room. The rest are tested through the wire, in the binary's own tests.

mod clocks;
mod kinds;
mod upgrade;
mod waits;

use cuatro_protocol::{
    ErrorCode, Reason,
    Seat::{One, Two},
    room::{ClientMessage, OfferKind, OfferRef, Time},
};

use super::*;
use crate::base::time::DAY;

const ANA: PlayerId = PlayerId(1);
const LUIS: PlayerId = PlayerId(2);

struct TestRoom {
    room: Room,
    moment: Moment,
    closed: Option<Cause>,
}

impl TestRoom {
    /// With both players there.
    fn of(origin: Origin) -> Self {
        let code = Code::default();
        let room = Room::new(origin, RoomSeed { code, watch_code: code, secret: [4, 4], wall: 0 });
        let mut table = Self { room, moment: Moment::at(0), closed: None };
        table.attend([true, true]);
        table
    }

    fn quick(clock: Clock) -> Self {
        Self::of(Origin::Quick {
            players: [ANA, LUIS],
            clock,
            rated: false,
            board: Default::default(),
        })
    }

    /// Ten seconds each, and two more a move.
    fn clocked() -> Self {
        Self::quick(Clock::new(10, 2))
    }

    fn opened() -> Self {
        let mut table = Self::clocked();
        table.play_all("44");
        table
    }

    /// Ana's invitation, with Luis seated.
    fn invitation(terms: Terms) -> Self {
        let mut table = Self::of(Origin::invitation(ANA, terms));
        table.hear(LUIS, ClientMessage::Sit).unwrap();
        table
    }

    fn attend(&mut self, online: [bool; 2]) {
        self.run(Command::Attend(Attendance { online, ..Attendance::default() })).unwrap();
    }

    fn credit(&mut self, gap: Gap) {
        self.run(Command::Credit(gap)).unwrap();
    }

    /// The server is down for `ms`, and nobody is back yet.
    fn restart(&mut self, ms: Millis) {
        self.room = serde_json::from_value(serde_json::to_value(&self.room).unwrap()).unwrap();
        self.pass(ms);
        self.credit(Gap::CutOff([true; 2]));
    }

    fn run(&mut self, command: Command) -> Result<(), ErrorCode> {
        match self.room.apply(&command, &self.moment)? {
            Transition::Same => {}
            Transition::Next(next, _) => self.room = next,
            Transition::Retimed(stopwatch) => self.room.retime(stopwatch),
            Transition::Closed(why) => self.closed = Some(why),
        }
        Ok(())
    }

    fn hear(&mut self, player: PlayerId, message: ClientMessage) -> Result<(), ErrorCode> {
        self.run(Command::Say(Author::Visitor { player: Some(player), watch_only: false }, message))
    }

    fn say(&mut self, seat: Seat, message: ClientMessage) -> Result<(), ErrorCode> {
        match self.room.person(seat) {
            Some(player) => self.hear(player, message),
            None => self.run(Command::Say(Author::Machine(seat), message)),
        }
    }

    fn play(&mut self, column: u8) -> Result<(), ErrorCode> {
        let game = &self.room.game;
        let disc = Move::new(game.number, game.moves.ply().into(), Column::new(column).unwrap());
        self.say(game.side_to_move(), ClientMessage::Move(disc))
    }

    fn play_all(&mut self, moves: &str) {
        moves.bytes().for_each(|digit| self.play(digit - b'0').unwrap());
    }

    /// Any column will do, after an opening that was drawn by lot.
    fn play_any(&mut self) {
        assert!((1..=7).any(|column| self.play(column).is_ok()));
    }

    fn naming(&self, kind: OfferKind) -> OfferRef {
        OfferRef { game: self.room.game.number, kind, ..Default::default() }
    }

    fn offer(&mut self, seat: Seat, kind: OfferKind) -> Result<(), ErrorCode> {
        self.say(seat, ClientMessage::Offer(self.naming(kind)))
    }

    fn agree(&mut self, asker: Seat, kind: OfferKind) {
        self.offer(asker, kind).unwrap();
        self.say(asker.other(), ClientMessage::Accept(self.naming(kind))).unwrap();
    }

    fn resign(&mut self, seat: Seat) {
        self.say(seat, ClientMessage::Resign { game: self.room.game.number }).unwrap();
    }

    fn claim(&mut self, seat: Seat) -> Result<(), ErrorCode> {
        self.say(seat, ClientMessage::Claim { game: self.room.game.number })
    }

    fn pass(&mut self, ms: Millis) {
        self.moment.steady += ms;
        self.moment.wall += ms;
    }

    /// Lets time pass, and gives the ending if there now is one.
    fn wait(&mut self, ms: Millis) -> Option<Ending> {
        self.pass(ms);
        self.run(Command::Tick).unwrap();
        self.room.game.ending
    }

    fn time(&self) -> Time {
        self.room.time(&self.moment).unwrap()
    }

    fn remaining(&self) -> [u32; 2] {
        self.time().remaining_ms
    }
}

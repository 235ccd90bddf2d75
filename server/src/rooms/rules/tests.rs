//! The rules that depend on time, which a pure room lets a test set to the millisecond. The rest
//! are tested through the wire, in the binary's own tests.

use cuatro_protocol::{
    Clock, Column, ErrorCode, Reason,
    Seat::{self, One, Two},
    room::{ClientMessage, Move, OfferKind, OfferRef},
};

use super::*;

struct Table {
    room: Room,
    moment: Moment,
}

impl Table {
    /// Both players are there, with ten seconds each and two more a move.
    fn clocked() -> Self {
        let kind = Kind::Quick { players: [PlayerId(1), PlayerId(2)], clock: Clock::new(10, 2) };
        let seed = RoomSeed {
            code: Code::default(),
            watch_code: Code::default(),
            secret: [4, 4],
            wall: 0,
        };
        let mut table = Self { room: Room::new(kind, seed), moment: Moment::at(0) };
        table.attend([true, true]);
        table
    }

    fn attend(&mut self, online: [bool; 2]) {
        self.moment.attendance.update(online, self.moment.steady);
    }

    fn run(&mut self, command: Command) -> Result<(), ErrorCode> {
        if let Outcome::Next(next, _) | Outcome::Retimed(next) =
            self.room.apply(&command, &self.moment)?
        {
            self.room = next;
        }
        Ok(())
    }

    fn say(&mut self, seat: Seat, message: ClientMessage) -> Result<(), ErrorCode> {
        self.run(Command::Say(
            Author::Visitor { player: self.room.person(seat), watch_only: false },
            message,
        ))
    }

    fn play(&mut self, column: u8) -> Result<(), ErrorCode> {
        let disc = Move::new(1, self.room.game.moves.ply().into(), Column::new(column).unwrap());
        self.say(self.room.game.side_to_move(), ClientMessage::Move(disc))
    }

    fn opened() -> Self {
        let mut table = Self::clocked();
        table.play(4).and(table.play(4)).unwrap();
        table
    }

    /// Lets time pass, and gives the ending if there now is one.
    fn wait(&mut self, ms: Millis) -> Option<Ending> {
        self.moment.steady += ms;
        self.run(Command::Tick).unwrap();
        self.room.game.ending
    }

    fn remaining(&self) -> [u32; 2] {
        self.room.time(&self.moment).unwrap().remaining_ms
    }
}

#[test]
fn clocks_start_once_each_side_has_moved() {
    let mut table = Table::clocked();
    for _ in Seat::BOTH {
        assert_eq!(table.wait(29_999), None);
        table.play(4).unwrap();
    }
    assert_eq!(table.remaining(), [10_000, 10_000]);
    table.wait(3000);
    assert_eq!(table.remaining(), [7000, 10_000]);
    table.play(4).unwrap();
    table.wait(500);
    assert_eq!(table.remaining(), [9000, 9500]);
}

#[test]
fn the_flag_falls_at_zero() {
    let mut table = Table::opened();
    assert_eq!(table.wait(9999), None);
    assert_eq!(table.wait(1), Some(Ending::lost_by(One, Reason::Timeout)));
    assert_eq!(table.remaining(), [0, 10_000]);
}

#[test]
fn a_move_after_the_flag_is_late_even_before_the_tick() {
    let mut table = Table::opened();
    table.moment.steady += 10_000;
    assert_eq!(table.play(1), Err(ErrorCode::GameOver));
}

#[test]
fn a_first_move_has_thirty_seconds_with_both_there() {
    let mut table = Table::clocked();
    table.attend([true, false]);
    assert_eq!(table.wait(500_000), None);
    table.attend([true, true]);
    assert_eq!(table.wait(29_999), None);
    assert_eq!(table.wait(1), Some(Ending::ABORTED));
    assert_eq!(table.room.tally, Tally::default());
}

#[test]
fn resuming_gives_back_the_time_of_the_last_move() {
    let mut table = Table::opened();
    table.wait(4000);
    table.say(Two, ClientMessage::Offer(draw())).unwrap();
    table.moment.steady += 1_000_000;
    table.run(Command::Resumed).unwrap();
    assert_eq!((table.wait(0), table.remaining()), (None, [10_000, 10_000]));
}

#[test]
fn leaving_and_coming_back_refills_nothing() {
    let mut table = Table::opened();
    table.attend([false, true]);
    table.wait(4000);
    table.attend([true, true]);
    assert_eq!(table.remaining(), [6000, 10_000]);
}

#[test]
fn a_claim_needs_a_whole_minute_of_absence() {
    let claim = ClientMessage::Claim { game: 1 };
    for (opened, ending) in
        [(false, Ending::ABORTED), (true, Ending::lost_by(Two, Reason::Abandonment))]
    {
        let mut table = if opened { Table::opened() } else { Table::clocked() };
        table.room.game.timer = Some(Timer::new(Clock::new(600, 0), 0));
        assert_eq!(table.say(One, claim.clone()), Err(ErrorCode::ClaimTooEarly));
        for _visit in 0..2 {
            table.attend([true, true]);
            table.attend([true, false]);
            table.wait(59_999);
        }
        assert_eq!(table.room.claim_in_ms(&table.moment), Some(1));
        assert_eq!(table.say(One, claim.clone()), Err(ErrorCode::ClaimTooEarly));
        table.wait(1);
        table.say(One, claim.clone()).unwrap();
        assert_eq!(table.room.game.ending, Some(ending));
    }
}

#[test]
fn whoever_is_back_first_has_not_stayed() {
    let mut table = Table::clocked();
    table.attend([false, false]);
    table.wait(500_000);
    table.attend([true, false]);
    assert_eq!(table.say(One, ClientMessage::Claim { game: 1 }), Err(ErrorCode::ClaimTooEarly));
}

#[test]
fn an_offer_cannot_be_used_to_pester() {
    let mut table = Table::opened();
    for column in 1..=3 {
        table.say(One, ClientMessage::Offer(draw())).unwrap();
        table.say(Two, ClientMessage::Decline(draw())).unwrap();
        assert_eq!(table.say(One, ClientMessage::Offer(draw())), Err(ErrorCode::TooManyOffers));
        table.play(column).unwrap();
    }
    assert_eq!(table.say(One, ClientMessage::Offer(draw())), Err(ErrorCode::TooManyOffers));
    table.say(Two, ClientMessage::Offer(draw())).unwrap();
    table.say(One, ClientMessage::Offer(draw())).unwrap();
    assert_eq!(table.room.game.ending, Some(Ending { winner: None, reason: Reason::Agreement }));
}

fn draw() -> OfferRef {
    cuatro_protocol::build!(OfferRef { game: 1, kind: OfferKind::Draw })
}

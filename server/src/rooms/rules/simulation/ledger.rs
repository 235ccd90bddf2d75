//! What the rules give each player, worked out naively as time passes, to check the room against.

use cuatro_protocol::{Reason, Seat};

use super::super::{Command, Event, Gap, Moment, Room};
use crate::base::time::Millis;

const HOLD: Millis = 20_000;
const MAX_LAG: Millis = 400;
const LONG_PAUSE: Millis = 3000;

#[derive(Default)]
pub struct Ledger {
    /// Both clocks at the start of each turn of this game.
    clocks: Vec<[Millis; 2]>,
    /// The side to move's own time in this turn.
    thought: Millis,
    /// How long its rival has sat waiting for a first move, unable to end the game.
    waited: Millis,
    lag: [Millis; 2],
    hold_left: [Millis; 2],
}

impl Ledger {
    pub fn begin_game(&mut self, room: &Room) {
        let initial = room.clock().map_or(0, |clock| Millis::from(clock.initial_s) * 1000);
        self.clocks = vec![[initial; 2]; usize::from(room.game.played()) + 1];
        (self.thought, self.waited) = (0, 0);
    }

    /// Time passes with the server running.
    pub fn pass(&mut self, ms: Millis, room: &Room) {
        if let Some(seat) = room.turn() {
            let own = ms.saturating_sub(self.hold_left[seat.index()]);
            self.thought += own;
            if room.attendance().online[seat.other().index()] {
                self.waited += own;
            }
        }
        self.skip(ms);
    }

    /// Time passes that is nobody's own.
    pub fn skip(&mut self, ms: Millis) {
        self.hold_left = self.hold_left.map(|left| left.saturating_sub(ms));
    }

    pub fn restart(&mut self) {
        (self.lag, self.hold_left) = ([0; 2], [0; 2]);
    }

    /// A command that stores nothing is about to take effect.
    pub fn retime(&mut self, command: &Command, room: &Room) {
        match *command {
            Command::Attend(attendance) => {
                for seat in 0..2 {
                    if attendance.online[seat] && !room.attendance().online[seat] {
                        self.hold_left[seat] = 0;
                    }
                }
            }
            Command::Credit(Gap::Lag { seat, round_trip }) => {
                (self.lag[seat.index()], self.hold_left[seat.index()]) =
                    (round_trip.min(MAX_LAG), 0);
            }
            Command::Credit(Gap::Pause { from, to }) if to - from >= LONG_PAUSE => {
                self.hold_left = [HOLD; 2];
            }
            Command::Credit(Gap::CutOff(seats)) => {
                if seats[room.game.side_to_move().index()] {
                    (self.thought, self.waited) = (0, 0);
                }
                for seat in (0..2).filter(|&seat| seats[seat] && room.ticking().is_some()) {
                    self.hold_left[seat] = HOLD;
                }
            }
            _ => {}
        }
    }

    pub fn step(&mut self, before: &Room, after: &Room, event: Event) {
        let mut clocks = self.clocks[self.clocks.len() - 1];
        let allowance = |seat: Seat| clocks[seat.index()] + self.lag[seat.index()];
        if let Some(seat) = before.ticking() {
            let flagged = after.game.ending.is_some_and(|ending| ending.reason == Reason::Timeout);
            assert!(!flagged || self.thought >= allowance(seat), "a flag fell early");
            let moved = matches!(event, Event::Moved { .. });
            assert!(!moved || self.thought < allowance(seat), "a late move was taken");
        }

        if after.game.number != before.game.number || after.clock().is_none() {
            self.begin_game(after);
        } else if let Event::Moved { seat, .. } = event {
            if let Some(clock) = before.clock().filter(|_| before.ticking().is_some()) {
                let charged = self.thought.saturating_sub(self.lag[seat.index()]);
                clocks[seat.index()] += Millis::from(clock.increment_s) * 1000;
                clocks[seat.index()] -= charged;
            }
            self.clocks.push(clocks);
            (self.thought, self.waited) = (0, 0);
        } else if after.game.takebacks != before.game.takebacks || before.turn() != after.turn() {
            self.clocks.truncate(usize::from(after.game.played()) + 1);
            (self.thought, self.waited) = (0, 0);
        }
        if let Event::Moved { seat, .. } = event {
            self.hold_left[seat.index()] = 0;
        }
    }

    pub fn check(&mut self, room: &Room, moment: &Moment) {
        let Some((time, turn)) = room.clock().and(room.time(moment)).zip(room.turn()) else {
            return;
        };
        let mut clocks = self.clocks[self.clocks.len() - 1];
        if room.ticking().is_some() {
            let left = &mut clocks[turn.index()];
            let out_of_time = self.thought >= *left + self.lag[turn.index()];
            assert_eq!(room.is_due(moment), out_of_time);
            *left = left.saturating_sub(self.thought);
        } else if room.is_due(moment) || room.may_claim(turn.other(), moment) {
            self.waited = 0;
        } else {
            let most = moment.timeouts.first_move + moment.timeouts.absence;
            assert!(self.waited < most, "a first move was put off for {} ms", self.waited);
        }
        assert_eq!(time.remaining_ms.map(Millis::from), clocks);
    }
}

//! Discs, endings and the next game.

use cuatro_protocol::{ErrorCode, Mode, Reason, Seat, room::Move};

use super::{
    Event, Game, Moment, Outcome, Room,
    clock::Timer,
    command::{Decision, Seated},
};
use crate::base::board::Ending;

impl Room {
    pub(super) fn play(&self, who: Seated, disc: Move, moment: &Moment) -> Decision {
        let game = &self.game;
        if disc.game != game.number || disc.takebacks.is_some_and(|count| count != game.takebacks) {
            return Err(ErrorCode::StaleMove);
        }
        if disc.ply != u32::from(game.moves.ply()) {
            return if game.repeats(who, disc) {
                Ok(Outcome::Same)
            } else {
                Err(ErrorCode::StaleMove)
            };
        }
        self.under_way(disc.game, moment)?;
        let seat = game.side_to_move();
        if !who.holds(seat) {
            return Err(ErrorCode::NotYourTurn);
        }

        let mut next = self.next(moment);
        next.end_turn(moment, self.clock.map_or(0, |clock| clock.increment_s));
        let row = next.game.moves.push(disc.column).ok_or(ErrorCode::ColumnFull)?;
        next.game.moved_ms = moment.wall;
        next.game.offers.lapse();
        next.started = true;
        if let Some(ending) = Ending::on(next.game.moves.position(), game.starter) {
            next.finish(ending, moment);
        }
        Ok(Outcome::Next(next, Event::Moved { seat, column: disc.column, row }))
    }

    pub(super) fn resign(&self, who: Seated, game: u32, moment: &Moment) -> Decision {
        self.under_way(game, moment)?;
        if self.game.is_untouched() {
            return Ok(Outcome::Same);
        }
        Ok(self.ended(Ending::lost_by(who.seat(self), Reason::Resignation), moment))
    }

    pub(super) fn restart(&self, game: u32, moment: &Moment) -> Decision {
        self.under_way(game, moment)?;
        if self.mode != Mode::Local {
            return Err(ErrorCode::WrongMode);
        }
        if self.game.is_untouched() {
            return Ok(Outcome::Same);
        }
        let mut next = self.next(moment);
        next.begin_next_game(moment);
        Ok(Outcome::Next(next, Event::Restarted))
    }

    pub(super) fn ended(&self, ending: Ending, moment: &Moment) -> Outcome {
        self.changed(moment, |next| next.finish(ending, moment))
    }

    pub(super) fn finish(&mut self, ending: Ending, moment: &Moment) {
        self.end_turn(moment, 0);
        self.game.ending = Some(ending);
        self.game.offers.lapse();
        match ending.winner {
            Some(seat) => self.tally.wins[seat.index()] += 1,
            None => self.tally.draws += u32::from(ending != Ending::ABORTED),
        }
    }

    pub(super) fn begin_next_game(&mut self, moment: &Moment) {
        let last = &self.game;
        self.game = Game {
            number: last.number + 1,
            starter: match self.mode {
                Mode::Ai | Mode::Practice => last.starter,
                _ => last.starter.other(),
            },
            moves: last.moves.up_to(last.given),
            given: last.given,
            timer: self.clock.map(|clock| Timer::new(clock, moment.steady)),
            moved_ms: last.moved_ms,
            ..Game::default()
        };
    }
}

impl Game {
    /// Whether this very disc is already on the board, played by its sender.
    fn repeats(&self, who: Seated, disc: Move) -> bool {
        let Ok(ply) = u8::try_from(disc.ply) else { return false };
        ply >= self.given
            && self.moves.columns().nth(ply.into()) == Some(disc.column)
            && who.holds(self.starter.at_ply(ply))
    }

    /// The ply of a seat's latest disc.
    pub(super) fn last_disc_of(&self, seat: Seat) -> Option<u8> {
        (self.given..self.moves.ply()).rev().find(|&ply| self.starter.at_ply(ply) == seat)
    }
}

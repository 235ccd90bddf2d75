//! Discs, endings and the next game.

use cuatro_protocol::{Cause, ErrorCode, Reason, Seat, room::Move};

use super::{
    Event, Game, Moment, Origin, Room, TimeControl, Timer, Transition,
    command::{Decision, Seated},
    origin::NoShow,
};
use crate::base::board::{Ending, Moves};

impl Room {
    /// Whether this is the one disc that the host may drop before a guest has sat down, or a repeat of it.
    pub(super) fn is_early(&self, disc: Move) -> bool {
        self.allows_early_disc() && disc.ply == u32::from(self.game.given)
    }

    pub(super) fn allows_early_disc(&self) -> bool {
        self.origin.terms().time == TimeControl::UnlimitedWithEarlyDisc
            && !self.is_full()
            && self.game.first_mover() == Seat::One
    }

    pub(super) fn play(&self, who: Seated, disc: Move, moment: &Moment) -> Decision {
        let game = &self.game;
        if disc.game != game.number || disc.takebacks.is_some_and(|count| count != game.takebacks) {
            return Err(ErrorCode::StaleMove);
        }
        if disc.ply != u32::from(game.moves.ply()) {
            return if game.repeats(who, disc) {
                Ok(Transition::Same)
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
        next.press_clock();
        let row = next.game.moves.push(disc.column).ok_or(ErrorCode::ColumnFull)?;
        next.game.moved_ms = moment.wall;
        next.game.offers.lapse_at_move_by(seat);
        if !self.is_full() {
            // Clients take `moved` to mean that the seats are fixed. They are not fixed yet, so this is an ordinary
            // change.
            return Ok(Transition::Next(next, Event::Changed));
        }
        next.started = true;
        next.stopwatch.held_until[seat.index()] = 0;
        next.begin_turn(moment);
        if let Some(ending) = Ending::on(next.game.moves.position(), game.starter) {
            next.finish(ending, moment);
        }
        Ok(Transition::Next(next, Event::Moved { seat, column: disc.column, row }))
    }

    pub(super) fn has_stakes(&self) -> bool {
        !self.game.is_untouched() || self.rules().no_show == NoShow::Forfeit
    }

    pub(super) fn resign(&self, who: Seated, game: u32, moment: &Moment) -> Decision {
        self.under_way(game, moment)?;
        if !self.has_stakes() {
            return Ok(Transition::Same);
        }
        Ok(self.ended(Ending::lost_by(who.seat(self), Reason::Resignation), moment))
    }

    pub(super) fn restart(&self, game: u32, moment: &Moment) -> Decision {
        self.under_way(game, moment)?;
        if !self.rules().restart {
            return Err(ErrorCode::WrongMode);
        }
        if self.game.is_untouched() {
            return Ok(Transition::Same);
        }
        let mut next = self.next(moment);
        next.begin_next_game(moment);
        Ok(Transition::Next(next, Event::Restarted))
    }

    pub(super) fn ended(&self, ending: Ending, moment: &Moment) -> Transition {
        self.changed(moment, |next| next.finish(ending, moment))
    }

    pub(super) fn called_off(&self, cause: Cause, moment: &Moment) -> Transition {
        self.changed(moment, |next| {
            next.finish(Ending::ABORTED, moment);
            next.game.cause = Some(cause);
        })
    }

    pub(super) fn finish(&mut self, ending: Ending, moment: &Moment) {
        self.charge_clock();
        self.game.ending = Some(ending);
        self.game.offers.lapse();
        self.begin_turn(moment);
        self.started |= ending != Ending::ABORTED;
        match ending.winner {
            Some(seat) => self.tally.wins[seat.index()] += 1,
            None => self.tally.draws += u32::from(ending != Ending::ABORTED),
        }
    }

    pub(super) fn begin_next_game(&mut self, moment: &Moment) {
        let last = self.clear_board();
        let (mut given, mut first) = (last.moves.up_to(last.given), last.first_mover());
        if last.ending == Some(Ending::ABORTED) {
            // The last game counted for nothing, so it is set up again in the same way.
            self.game.return_game = last.return_game;
        } else if self.rules().alternates {
            first = first.other();
            self.game.return_game = self.has_fair_start() && !last.return_game;
            if last.return_game {
                given = self.draw_opening();
            }
        }
        if let Origin::Sparring { settings, .. } = &mut self.origin {
            settings.adapt_to(&last);
            first = self.draw_first(self.origin.terms().first);
        }
        self.game.set_up(given, first);
        self.begin_turn(moment);
    }

    /// Puts an empty game with the next number in place, and gives the last one.
    pub(super) fn clear_board(&mut self) -> Game {
        self.stopwatch.awaited = [0; 2];
        let next = Game {
            number: self.game.number + 1,
            moves: Moves::empty(self.board()),
            timer: self.clock().map(Timer::new),
            moved_ms: self.game.moved_ms,
            ..Game::default()
        };
        std::mem::replace(&mut self.game, next)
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

    /// The ply of the latest disc that a seat has played. Given discs do not count.
    pub(super) fn last_disc_of(&self, seat: Seat) -> Option<u8> {
        (self.given..self.moves.ply()).rev().find(|&ply| self.starter.at_ply(ply) == seat)
    }
}

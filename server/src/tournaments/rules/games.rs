//! A pairing's games: beginning them, their rooms, their results, and the host's corrections.

use cuatro_protocol::{Clock, Code, ErrorCode, Seat, tournament::GameOutcome};
use serde::{Deserialize, Serialize};

use super::{
    EntrantId, GameNumber, Moment, Phase, Tournament,
    entrants::Status,
    pairing::{Game, Outcome, Pairing, seat_of},
    settings::Format,
};
use crate::base::{ids::PlayerId, time::Millis};

/// After so many no-shows in a row, an entrant rests until they say that they are back.
const NO_SHOWS_TO_REST: u32 = 2;

/// A room that nobody opens after a restart would never end its game, so each is opened this often.
const CHECK_ROOMS_EVERY: Millis = 60_000;

/// What a game's room should be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoomOrder {
    Play {
        /// Seat 1 starts.
        players: [PlayerId; 2],
        names: [String; 2],
        clock: Clock,
        /// Picks a fair start. A pairing's two games have the same.
        opening: Option<u64>,
    },
    /// The tournament has settled this game itself: if it is still being played there, it ends.
    Stop { room: Code, winner: Option<Seat> },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoomReport {
    /// The room exists, with these players under these names.
    Ready { game: GameNumber, room: Code, players: [PlayerId; 2], names: [String; 2] },
    /// Its game has ended. `id` is the stored game's, if there is one.
    Finished { game: GameNumber, outcome: Outcome, id: Option<String> },
}

impl RoomReport {
    pub fn finished_game(&self) -> Option<GameNumber> {
        match *self {
            Self::Finished { game, .. } => Some(game),
            Self::Ready { .. } => None,
        }
    }
}

impl Tournament {
    /// The last game that each player was sent to, if they can still be paired.
    pub fn latest_games(&self) -> impl Iterator<Item = (PlayerId, GameNumber)> {
        let mut latest = vec![None; self.entrants.len()];
        for (number, game) in self.each_game().filter(|_| self.is_under_way()) {
            if game.room.is_some() || game.id.is_some() || game.outcome.is_none() {
                let sides = self.pairings[number.pairing()].sides.into_iter().flatten();
                sides.for_each(|id| latest[id.index()] = Some(number));
            }
        }
        self.places().filter_map(move |(player, id)| Some((player, latest[id.index()]?)))
    }

    pub fn has_ended(&self, number: GameNumber) -> bool {
        self.game(number).is_some_and(|game| game.outcome.is_some())
    }

    fn game(&self, number: GameNumber) -> Option<&Game> {
        self.pairings.get(number.pairing())?.games.get(number.leg())
    }

    fn game_mut(&mut self, number: GameNumber) -> Option<&mut Game> {
        self.pairings.get_mut(number.pairing())?.games.get_mut(number.leg())
    }

    pub(super) fn each_game(&self) -> impl DoubleEndedIterator<Item = (GameNumber, &Game)> {
        self.pairings.iter().enumerate().flat_map(|(index, pairing)| {
            let games = pairing.games.iter().enumerate();
            games.map(move |(leg, game)| (GameNumber::new(index, leg), game))
        })
    }

    /// The games that need a room, or still have one.
    fn games_with_rooms(&self) -> impl Iterator<Item = GameNumber> {
        let games = self.each_game().filter(|(_, it)| it.outcome.is_none() || it.room.is_some());
        games.map(|(number, _)| number)
    }

    /// None if nothing more is wanted of the game's room.
    pub fn room_order(&self, number: GameNumber) -> Option<RoomOrder> {
        let game = self.game(number)?;
        if let Some(outcome) = game.outcome {
            return Some(RoomOrder::Stop { room: game.room?, winner: outcome.winner() });
        }
        let seated = self.pairings[number.pairing()].seated(number.leg())?;
        let [first, second] = seated.map(|id| self.entrant(id));
        let is_decider = number.leg() as u32 >= self.settings.games;
        let opening = || self.lot("opening", [number.pairing() as u32, is_decider.into()]);
        Some(RoomOrder::Play {
            players: [first.player?, second.player?],
            names: [first.name.clone(), second.name.clone()],
            clock: self.settings.clock,
            opening: self.settings.fair_start.then(opening),
        })
    }

    /// The games whose orders differ from those of `before`.
    pub(super) fn rooms_changed_since(&self, before: &Self) -> Vec<GameNumber> {
        let holder = |of: &Self, id: EntrantId| {
            of.entrants.get(id.index()).map(|entrant| (entrant.player, entrant.name.clone()))
        };
        let changed = |&number: &GameNumber| {
            let outcome = |of: &Self| of.game(number).map(|game| game.outcome);
            let mut sides = self.pairings[number.pairing()].sides.into_iter().flatten();
            outcome(self) != outcome(before)
                || sides.any(|id| holder(self, id) != holder(before, id))
        };
        self.games_with_rooms().filter(changed).collect()
    }

    pub(super) fn rooms_to_check(&mut self, moment: &Moment) -> Vec<GameNumber> {
        let games: Vec<_> = self.games_with_rooms().collect();
        let is_due = self.check_rooms_at.is_some_and(|at| at <= moment.now);
        if games.is_empty() {
            self.check_rooms_at = None;
        } else if is_due || self.check_rooms_at.is_none() {
            self.check_rooms_at = Some(moment.now + CHECK_ROOMS_EVERY);
        }
        if is_due { games } else { Vec::new() }
    }

    /// Gives the game back if its room turns out not to be as it should.
    pub(super) fn hear(&mut self, report: &RoomReport, moment: &Moment) -> Option<GameNumber> {
        match *report {
            RoomReport::Ready { game: number, room, players: seated, names: ref shown } => {
                self.game_mut(number).filter(|game| game.id.is_none())?.room = Some(room);
                let is_right = matches!(
                    self.room_order(number),
                    Some(RoomOrder::Play { players, names, .. }) if players == seated && names == *shown
                );
                (!is_right).then_some(number)
            }
            RoomReport::Finished { game: number, outcome, ref id } => {
                let game = self.game_mut(number)?;
                game.room = None;
                game.id = game.id.take().or_else(|| id.clone());
                if game.outcome.is_none() {
                    game.outcome = Some(outcome);
                    self.count_no_shows(number, outcome);
                    self.close_if_decided(number.pairing(), moment);
                }
                None
            }
        }
    }

    fn count_no_shows(&mut self, number: GameNumber, outcome: Outcome) {
        let seated = self.pairings[number.pairing()].seated(number.leg());
        for (id, seat) in seated.into_iter().flatten().zip(Seat::BOTH) {
            let entrant = &mut self.entrants[id.index()];
            entrant.no_shows = if outcome.was_absent(seat) { entrant.no_shows + 1 } else { 0 };
            if entrant.no_shows >= NO_SHOWS_TO_REST && entrant.status == Status::Active {
                entrant.status = Status::Resting;
            }
        }
    }

    /// Begins the next game of each pairing that waits for one.
    pub(super) fn begin_games(&mut self, moment: &Moment) {
        for index in 0..self.pairings.len() {
            let pairing = &self.pairings[index];
            if !pairing.open || pairing.live_leg().is_some() {
                continue;
            }
            let leg = pairing.games.len();
            let is_gone = |id: EntrantId| !self.entrant(id).is_in();
            let outcome = match pairing.seated(leg).map(|seated| seated.map(is_gone)) {
                Some([false, false]) => None,
                Some([true, false]) => Some(Outcome::Absent(Seat::One)),
                Some([false, true]) => Some(Outcome::Absent(Seat::Two)),
                _ => Some(Outcome::BothAbsent),
            };
            self.pairings[index].games.push(Game { outcome, ..Game::default() });
            self.close_if_decided(index, moment);
        }
    }

    /// Gives the entrant's game under way to their rival.
    pub(super) fn forfeit(&mut self, id: EntrantId, moment: &Moment) {
        let playing =
            self.pairings.iter().enumerate().find_map(|(index, pairing)| {
                Some((index, pairing.live_leg()?, pairing.side_of(id)?))
            });
        if let Some((index, leg, side)) = playing {
            self.pairings[index].games[leg].outcome = Some(Outcome::Absent(seat_of(side, leg)));
            self.close_if_decided(index, moment);
        }
    }

    fn close_if_decided(&mut self, index: usize, moment: &Moment) {
        let (games, format) = (self.settings.games, self.settings.format);
        let pairing = &mut self.pairings[index];
        let Some(last) = pairing.games.last().and_then(|game| game.outcome) else { return };
        let is_short = |pairing: &Pairing| pairing.games.len() < games as usize;
        // Nobody waits twice for the same no-show.
        if is_short(pairing) && !last.was_played() {
            let outcome = Some(last.with_seats_changed());
            pairing.games.push(Game { outcome, ..Game::default() });
        }
        pairing.open =
            is_short(pairing) || (format == Format::Knockout && pairing.needs_decider(games));
        if !pairing.open && matches!(format, Format::Arena { .. }) {
            for id in pairing.sides.into_iter().flatten() {
                self.entrants[id.index()].free_at = moment.now + self.settings.break_ms();
            }
        }
    }

    pub(super) fn correct(
        &mut self,
        number: GameNumber,
        outcome: GameOutcome,
        moment: &Moment,
    ) -> Result<(), ErrorCode> {
        let outcome = match outcome {
            GameOutcome::FirstWon => Outcome::Won(Seat::One),
            GameOutcome::SecondWon => Outcome::Won(Seat::Two),
            GameOutcome::Draw => Outcome::Draw,
            _ => return Err(ErrorCode::BadRequest),
        };
        let (index, games) = (number.pairing(), self.settings.games);
        let went_through = self.pairings.get(index).and_then(|pairing| pairing.winner(games));
        let game = self.game_mut(number).ok_or(ErrorCode::NoSuchGame)?;
        if game.outcome == Some(outcome) {
            return Ok(());
        }
        (game.outcome, game.corrected) = (Some(outcome), true);
        if self.settings.format == Format::Knockout {
            self.redecide(index, went_through)?;
        }
        if self.pairings[index].open {
            self.close_if_decided(index, moment);
        }
        Ok(())
    }

    /// After a correction in a knockout, which may change who goes through until they have.
    fn redecide(&mut self, index: usize, before: Option<EntrantId>) -> Result<(), ErrorCode> {
        let pairing = &mut self.pairings[index];
        let winner = pairing.winner(self.settings.games);
        let is_allowed = if pairing.round < self.round {
            winner == before
        } else {
            self.phase != Phase::Finished || winner.is_some() || before.is_none()
        };
        if !is_allowed {
            return Err(ErrorCode::TooLateToCorrect);
        }
        if pairing.round == self.round && self.phase != Phase::Finished {
            if let Some(needless) = pairing.live_leg().filter(|_| winner.is_some()) {
                pairing.games[needless].outcome = Some(Outcome::Void);
            }
            pairing.open = true;
        }
        Ok(())
    }
}

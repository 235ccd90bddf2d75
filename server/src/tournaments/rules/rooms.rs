//! What a tournament wants of its games' rooms, and what it hears from them.

use cuatro_protocol::{Board, Clock, Code};
use serde::{Deserialize, Serialize};

use super::{
    EntrantId, GameNumber, Moment, Tournament,
    games::games_of,
    pairing::{Game, Outcome, Pairing},
};
use crate::base::{ids::PlayerId, time::Millis};

/// A room that nobody opens after a restart would never end its game, so each is opened this often.
const CHECK_ROOMS_EVERY: Millis = 60_000;

/// What a game's room should be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoomOrder {
    Play {
        /// Seat 1 starts.
        players: [PlayerId; 2],
        names: [String; 2],
        clock: Option<Clock>,
        #[serde(default)]
        board: Board,
        /// The random number that picks a fair start. Both games of a pairing have the same one.
        opening: Option<u64>,
        /// During the host's pause, the time for a first move does not run.
        paused: bool,
    },
    /// The room must show this outcome, even if its game is still under way or has ended differently.
    Settle(Outcome),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoomReport {
    /// The room exists, and has been given this order.
    Obeyed { game: GameNumber, room: Code, order: RoomOrder },
    /// Its game has ended. `id` is the stored game's, if there is one.
    Finished { game: GameNumber, outcome: Outcome, id: Option<String> },
}

impl RoomReport {
    pub fn finished_game(&self) -> Option<GameNumber> {
        match *self {
            Self::Finished { game, .. } => Some(game),
            Self::Obeyed { .. } => None,
        }
    }
}

impl Game {
    /// Whether the game needs a room, or still has one.
    pub(super) fn is_in_a_room(&self) -> bool {
        self.outcome.is_none() || self.room.is_some()
    }
}

impl Tournament {
    /// The last game that each player was sent to, if they can still be paired.
    pub fn latest_games(&self) -> impl Iterator<Item = (PlayerId, GameNumber)> {
        let mut latest = self.pairings.archive().latest_games.clone();
        self.note_latest_games(&mut latest, self.pairings.each_current());
        let places = self.places().filter(|_| self.is_under_way());
        places.filter_map(move |(player, id)| Some((player, latest[id.index()]?)))
    }

    /// Brings `latest`, which is by entrant, up to date with these numbered pairings.
    pub(super) fn note_latest_games<'a>(
        &self,
        latest: &mut Vec<Option<GameNumber>>,
        pairings: impl Iterator<Item = (usize, &'a Pairing)>,
    ) {
        latest.resize(self.entrants.len(), None);
        for (number, game) in pairings.flat_map(games_of) {
            if game.is_in_a_room() || game.id.is_some() {
                let sides = self.pairings[number.pairing()].sides.into_iter().flatten();
                sides.for_each(|id| latest[id.index()] = Some(number));
            }
        }
    }

    /// Every game that may have had a room, with who sat in it and under what name. Those that were
    /// called off and begun again are among them.
    pub fn seatings(&self) -> impl Iterator<Item = (GameNumber, [(EntrantId, &str); 2])> {
        let numbers = self.each_game().flat_map(|(number, game)| {
            (0..=game.replays).map(move |nth| GameNumber::new(number.pairing(), number.leg(), nth))
        });
        numbers.filter_map(|number| {
            let seated = self.pairings[number.pairing()].seated(number.leg())?;
            Some((number, seated.map(|id| (id, self.entrant(id).name.as_str()))))
        })
    }

    pub fn room_order(&self, number: GameNumber) -> Option<RoomOrder> {
        let pairing = self.pairings.get(number.pairing())?;
        let game = pairing.games.get(number.leg())?;
        if number.replays() != u32::from(game.replays) {
            return Some(RoomOrder::Settle(Outcome::Void));
        }
        if let Some(outcome) = game.outcome {
            return Some(RoomOrder::Settle(outcome));
        }
        let [first, second] = pairing.seated(number.leg())?.map(|id| self.entrant(id));
        let is_decider = number.leg() as u32 >= self.settings.games;
        let opening = || self.lot("opening", [number.pairing() as u32, is_decider.into()]);
        Some(RoomOrder::Play {
            players: [first.player?, second.player?],
            names: [first.name.clone(), second.name.clone()],
            clock: self.settings.clock,
            board: self.settings.board,
            opening: self.settings.fair_start.then(opening),
            paused: self.is_paused(),
        })
    }

    /// The games whose rooms have not been given their present orders.
    pub(super) fn rooms_changed_since(&self, before: &Self) -> Vec<GameNumber> {
        let is_corrected = |number, game: &Game| {
            game.id.is_some()
                && before
                    .game(number)
                    .is_some_and(|then| then.outcome.is_some() && then.outcome != game.outcome)
        };
        let current = self.current_games().filter(|&(number, game)| {
            is_corrected(number, game)
                || (game.is_in_a_room() && self.room_order(number) != before.room_order(number))
        });
        let replaced = before.current_games().filter(|&(number, _)| self.game(number).is_none());
        current.chain(replaced).map(|(number, _)| number).collect()
    }

    pub(super) fn rooms_to_check(&mut self, moment: &Moment) -> Vec<GameNumber> {
        // A game with no clock never ends by itself, so nothing is gained by opening its room.
        let is_untimed = |game: &Game| {
            self.settings.clock.is_none() && game.outcome.is_none() && game.room.is_some()
        };
        let games =
            self.current_games().filter(|(_, game)| game.is_in_a_room() && !is_untimed(game));
        let games: Vec<_> = games.map(|(number, _)| number).collect();
        let is_due = self.check_rooms_at.is_some_and(|at| at <= moment.now);
        if games.is_empty() {
            self.check_rooms_at = None;
        } else if is_due || self.check_rooms_at.is_none() {
            self.check_rooms_at = Some(moment.now + CHECK_ROOMS_EVERY);
        }
        if is_due { games } else { Vec::new() }
    }

    /// Applies a room's report. Gives the game if its room is not as it should be, and so needs a new order.
    pub(super) fn hear(&mut self, report: &RoomReport, moment: &Moment) -> Option<GameNumber> {
        match *report {
            RoomReport::Obeyed { game: number, room, ref order } => {
                if let Some(game) = self.game_mut(number).filter(|game| game.id.is_none()) {
                    game.room = Some(room);
                }
                self.room_order(number).filter(|wanted| wanted != order).map(|_| number)
            }
            RoomReport::Finished { game: number, outcome, ref id } => {
                let game = self.game_mut(number)?;
                game.room = None;
                game.id = game.id.take().or_else(|| id.clone());
                if game.outcome.is_none() {
                    self.record_result(number, outcome, moment);
                }
                None
            }
        }
    }
}

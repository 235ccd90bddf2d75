//! A pairing's games: beginning them, and their results.

use cuatro_protocol::Seat;

use super::{
    EntrantId, GameNumber, Moment, Presence, Tournament,
    entrants::Status,
    pairing::{Game, Outcome, Pairing, seat_of},
    settings::Format,
};

/// After so many no-shows in a row, an entrant rests until they say that they are back.
const NO_SHOWS_TO_REST: u32 = 2;

/// The games of the pairing with this number.
pub(super) fn games_of(
    (index, pairing): (usize, &Pairing),
) -> impl DoubleEndedIterator<Item = (GameNumber, &Game)> {
    let games = pairing.games.iter().enumerate();
    games.map(move |(leg, game)| (GameNumber::new(index, leg, game.replays), game))
}

impl Tournament {
    pub fn is_being_played(&self, number: GameNumber) -> bool {
        self.game(number).is_some_and(|game| game.outcome.is_none())
    }

    /// None for a game that was called off and has since been begun again under a new number.
    pub(super) fn game(&self, number: GameNumber) -> Option<&Game> {
        let game = self.pairings.get(number.pairing())?.games.get(number.leg());
        game.filter(|game| u32::from(game.replays) == number.replays())
    }

    pub(super) fn game_mut(&mut self, number: GameNumber) -> Option<&mut Game> {
        let game = self.pairings.get_mut(number.pairing())?.games.get_mut(number.leg());
        game.filter(|game| u32::from(game.replays) == number.replays())
    }

    pub(super) fn each_game(&self) -> impl DoubleEndedIterator<Item = (GameNumber, &Game)> {
        self.pairings.iter().enumerate().flat_map(games_of)
    }

    /// Every game that is under way or has a room is among these.
    pub(super) fn current_games(&self) -> impl Iterator<Item = (GameNumber, &Game)> {
        self.pairings.each_current().flat_map(games_of)
    }

    /// Ends a game under way as its room reports it.
    pub(super) fn record_result(&mut self, number: GameNumber, outcome: Outcome, moment: &Moment) {
        let pairing = &mut self.pairings[number.pairing()];
        pairing.games[number.leg()].outcome = Some(outcome);
        for (id, seat) in pairing.seated(number.leg()).into_iter().flatten().zip(Seat::BOTH) {
            let entrant = &mut self.entrants[id.index()];
            entrant.no_shows = if outcome.was_absent(seat) { entrant.no_shows + 1 } else { 0 };
            if entrant.no_shows >= NO_SHOWS_TO_REST && entrant.status == Status::Active {
                entrant.status = Status::Resting;
            }
        }
        self.close_if_decided(number.pairing(), moment);
    }

    pub(super) fn call_off(&mut self, number: GameNumber, moment: &Moment) {
        if self.is_being_played(number) {
            self.record_result(number, Outcome::Void, moment);
        }
    }

    /// Begins the next game of each pairing that waits for one.
    pub(super) fn begin_games(&mut self, moment: &Moment) {
        let open = self.pairings.each_current().filter(|(_, pairing)| pairing.open);
        for index in Vec::from_iter(open.map(|(index, _)| index)) {
            while self.pairings[index].open && self.pairings[index].live_leg().is_none() {
                self.begin_game(index, moment);
            }
        }
    }

    fn begin_game(&mut self, index: usize, moment: &Moment) {
        // A knockout cannot go on without a result, so a game that was called off is played again.
        let is_knockout = self.is_knockout();
        let games = &mut self.pairings[index].games;
        let called_off = games.pop_if(|game| is_knockout && game.outcome == Some(Outcome::Void));
        let replays = called_off.map_or(0, |game| game.replays.saturating_add(1));
        let leg = games.len();
        let is_gone = |id: EntrantId| !self.entrant(id).is_in() || replays == u8::MAX;
        let outcome = match self.pairings[index].seated(leg).map(|seated| seated.map(is_gone)) {
            Some([false, false]) => None,
            Some([true, false]) => Some(Outcome::Absent(Seat::One)),
            Some([false, true]) => Some(Outcome::Absent(Seat::Two)),
            _ => Some(Outcome::BothAbsent),
        };
        self.pairings[index].games.push(Game { outcome, replays, ..Game::default() });
        self.close_if_decided(index, moment);
    }

    /// Gives the entrant's game under way to their rival.
    pub(super) fn forfeit(&mut self, id: EntrantId, moment: &Moment) {
        let playing = self
            .pairings
            .each_current()
            .find_map(|(index, pairing)| Some((index, pairing.live_leg()?, pairing.side_of(id)?)));
        if let Some((index, leg, side)) = playing {
            self.pairings[index].games[leg].outcome = Some(Outcome::Absent(seat_of(side, leg)));
            self.close_if_decided(index, moment);
        }
    }

    pub(super) fn close_if_decided(&mut self, index: usize, moment: &Moment) {
        let Some(last) = self.pairings[index].last_outcome() else { return };
        self.active_ms = moment.wall;
        let games = self.settings.games;
        if self.pairings[index].games.len() < games as usize
            && self.absentees_are_away(index, moment)
        {
            // An absent player who is not even connected forfeits this game too, so that the rival does not wait twice.
            let outcome = Some(last.with_seats_changed());
            self.pairings[index].games.push(Game { outcome, ..Game::default() });
        }
        let pairing = &mut self.pairings[index];
        pairing.open = match self.settings.format {
            Format::Knockout => pairing.winner(games).is_none() && !pairing.neither_came(games),
            _ => pairing.games.len() < games as usize,
        };
        if !pairing.open && matches!(self.settings.format, Format::Arena { .. }) {
            for id in pairing.sides.into_iter().flatten() {
                self.entrants[id.index()].free_at = moment.now + self.settings.break_ms();
            }
        }
    }

    /// Whether a pairing's first game was forfeited, and whoever forfeited it is away.
    fn absentees_are_away(&self, index: usize, moment: &Moment) -> bool {
        let pairing = &self.pairings[index];
        let seated = pairing.seated(0).into_iter().flatten().zip(Seat::BOTH);
        let mut absentees = seated
            .filter(|&(_, seat)| pairing.last_outcome().is_some_and(|it| it.was_absent(seat)))
            .peekable();
        absentees.peek().is_some()
            && absentees.all(|(id, _)| self.entrant(id).presence(moment) == Presence::Away)
    }
}

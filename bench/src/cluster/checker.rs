//! Reads every client's history, and then the cluster's own records, and knows nothing else.

use std::collections::{BTreeMap, HashMap};

use cuatro_protocol::{
    Code, GameResult, Seat,
    api::{FinishedGame, LevelStats},
    room::{Game, State, Tally},
};

/// What a cluster must never do.
#[derive(Debug, thiserror::Error)]
pub enum Violation {
    /// Two clients, or one client twice, were told different things about one game.
    #[error("clients were told different things: {0}")]
    Disagreement(String),
    /// Something that a client was told is not in the records.
    #[error("something acknowledged was lost: {0}")]
    Lost(String),
    /// A result counts twice, or not at all.
    #[error("a result was miscounted: {0}")]
    Miscounted(String),
}

/// One line of a client's history: the room as the client held it after one message.
pub(super) struct Told {
    pub client: usize,
    pub state: State,
}

/// What the cluster holds about a room when play has stopped.
pub(super) struct Records {
    pub state: State,
    /// The host's games, oldest first.
    pub games: Vec<FinishedGame>,
    /// The host's, where the rival is the machine.
    pub stats: Option<LevelStats>,
}

#[derive(Default)]
pub(super) struct Checker {
    rooms: HashMap<Code, Heard>,
}

#[derive(Default)]
struct Heard {
    /// By number: the most that anyone was told of each game, and who was.
    games: BTreeMap<u32, (Game, usize)>,
    /// By `seq`: the game's number and its discs.
    steps: HashMap<u64, (u32, u8)>,
}

impl Checker {
    pub fn read(&mut self, Told { client, state }: Told) -> Result<(), Violation> {
        let State { code, seq, game, .. } = state;
        let room = self.rooms.entry(code).or_default();
        let step = (game.number, game.ply());
        let before = *room.steps.entry(seq).or_insert(step);
        if before != step {
            let what = format!("{code} at seq {seq} had (game, ply) {before:?}, and {step:?}");
            return Err(Violation::Disagreement(what));
        }
        let (known, witness) = room.games.entry(game.number).or_insert((game.clone(), client));
        if extends(&game, known) {
            (*known, *witness) = (game, client);
        } else if !extends(known, &game) {
            return Err(Violation::Disagreement(format!(
                "in game {} of {code}, client {witness} had {:?} and client {client} had {:?}",
                game.number,
                (&known.moves, &known.result),
                (&game.moves, &game.result),
            )));
        }
        Ok(())
    }

    pub fn close(&self, records: &Records) -> Result<(), Violation> {
        let Records { state, games, stats } = records;
        let code = state.code;
        let heard = self.rooms.get(&code).into_iter().flat_map(|room| room.games.values());
        for (told, client) in heard {
            let kept = match games.iter().find(|game| game.id == told.id) {
                Some(game) => is_start_of(told, &game.moves, Some(&game.result)),
                None => told.result.is_none() && extends(&state.game, told),
            };
            if !kept {
                let (number, moves) = (told.number, &told.moves);
                let what = format!("client {client} was told {moves:?} in game {number} of {code}");
                return Err(Violation::Lost(what));
            }
        }

        let mut tally = Tally::default();
        games.iter().for_each(|game| tally.count(&game.result));
        let finished = state.game.number - u32::from(state.game.result.is_none());
        if (games.len(), tally) != (finished as usize, state.tally) {
            let (stored, told) = (games.len(), state.tally);
            let what = format!("{code}: {finished} games, {told:?}; {stored} stored, {tally:?}");
            return Err(Violation::Miscounted(what));
        }
        let score = games.iter().filter_map(|game| game.result.score).map(u64::from).sum();
        let earned = (finished, tally.wins[Seat::One.index()], tally.draws, score);
        match stats.map(|stats| (stats.played, stats.wins, stats.draws, stats.total_score)) {
            Some(scored) if scored != earned => Err(Violation::Miscounted(format!(
                "{code}: (games, wins, draws, score) {earned:?} were scored as {scored:?}"
            ))),
            _ => Ok(()),
        }
    }

    /// The moves that anyone was told of.
    pub fn moves(&self) -> usize {
        let games = self.rooms.values().flat_map(|room| room.games.values());
        games.map(|(game, _)| game.moves.len()).sum()
    }
}

fn extends(later: &Game, earlier: &Game) -> bool {
    later.id == earlier.id && is_start_of(earlier, &later.moves, later.result.as_ref())
}

fn is_start_of(game: &Game, moves: &str, result: Option<&GameResult>) -> bool {
    match &game.result {
        None => moves.starts_with(&game.moves),
        Some(ended) => moves == game.moves && result == Some(ended),
    }
}

#[cfg(test)]
mod tests {
    use cuatro_protocol::Reason;

    use super::*;

    const WIN: &str = "1212121";

    fn won() -> GameResult {
        GameResult {
            winner: Some(Seat::One),
            reason: Reason::Line,
            score: Some(1800),
            ..Default::default()
        }
    }

    fn state(moves: &str) -> State {
        let result = (moves == WIN).then(won);
        let tally = Tally { wins: [u32::from(result.is_some()), 0], ..Default::default() };
        let game = Game { number: 1, moves: moves.to_owned(), result, ..Default::default() };
        State { seq: moves.len() as u64, game, tally, ..Default::default() }
    }

    fn checker(boards: &[&str]) -> Result<Checker, Violation> {
        let mut checker = Checker::default();
        for (client, moves) in boards.iter().enumerate() {
            checker.read(Told { client, state: state(moves) })?;
        }
        Ok(checker)
    }

    fn records(stored: usize, scored: u32) -> Records {
        let game = FinishedGame { moves: WIN.to_owned(), result: won(), ..Default::default() };
        let total_score = 1800 * u64::from(scored);
        let stats = LevelStats { played: scored, wins: scored, total_score, ..Default::default() };
        Records { state: state(WIN), games: vec![game; stored], stats: Some(stats) }
    }

    #[test]
    fn a_client_may_lag_but_not_differ() {
        assert!(checker(&["445", "4", "4453"]).is_ok());
        assert!(matches!(checker(&["4453", "446"]), Err(Violation::Disagreement(_))));
    }

    #[test]
    fn a_move_or_a_game_that_is_not_in_the_records_is_lost() {
        let shorter = Records { state: state("44"), games: Vec::new(), stats: None };
        assert!(matches!(checker(&["445"]).unwrap().close(&shorter), Err(Violation::Lost(_))));
        assert!(matches!(checker(&[WIN]).unwrap().close(&records(0, 1)), Err(Violation::Lost(_))));
    }

    #[test]
    fn a_result_counts_exactly_once() {
        let checker = checker(&[WIN]).unwrap();
        checker.close(&records(1, 1)).unwrap();
        for wrong in [records(2, 1), records(1, 2), records(1, 0)] {
            assert!(matches!(checker.close(&wrong), Err(Violation::Miscounted(_))));
        }
    }
}

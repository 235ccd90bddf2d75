//! The games of a match: which opening each has, and playing them.

use std::{
    fmt,
    sync::atomic::{AtomicUsize, Ordering},
    time::Duration,
};

use cuatro_engine::{
    Outcome, Side,
    internal::{Board, openings},
};
use indicatif::ProgressBar;
use rand::{Rng, SeedableRng, rngs::StdRng, seq::SliceRandom};
use serde::{Deserialize, Serialize};

use super::{
    player::Player,
    workers::{Sharing, Workers, progress_bar},
};
use crate::program::Limits;

/// A broken program fails in every game, so only its first few forfeits are shown.
const FORFEITS_SHOWN: usize = 10;

/// One of a game's two players: A is the one that comes first on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Who {
    A,
    B,
}

impl Who {
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    pub fn rival(self) -> Self {
        if self == Self::A { Self::B } else { Self::A }
    }
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

/// Every random choice of a match. They are made before the first game, so that the order of play
/// does not matter.
pub struct Schedule {
    pub seed: u64,
    pub fair: bool,
    pub board: Board,
    /// One for each pair of games, in a cycle.
    openings: Vec<String>,
    /// One for each game.
    seeds: Vec<u64>,
}

impl Schedule {
    pub fn new(games: usize, seed: u64, fair: bool, board: Board) -> Self {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut openings = vec![String::new()];
        if fair {
            openings = openings::all().map(|moves| openings::either_way(moves, &mut rng)).collect();
            openings.shuffle(&mut rng);
        }
        Self { seed, fair, board, openings, seeds: (0..games).map(|_| rng.random()).collect() }
    }

    pub fn games(&self) -> usize {
        self.seeds.len()
    }

    fn opening(&self, index: usize) -> &str {
        &self.openings[index / 2 % self.openings.len()]
    }

    /// Whether a game that was read from a file could have been played by this schedule.
    pub fn fits(&self, game: &Game) -> bool {
        let (Some(index), Ok(end)) = (game.number.checked_sub(1), self.board.position(&game.moves))
        else {
            return false;
        };
        let winner = match (end.outcome(), &game.forfeit) {
            (Some(Outcome::Win(side)), None) => Some(game.player(side)),
            (Some(Outcome::Draw), None) => None,
            (None, Some(_)) => Some(game.player(end.side_to_move()).rival()),
            _ => return false,
        };
        game.moves.get(..game.given) == Some(self.opening(index))
            && (game.first, game.winner) == (Who::BOTH[index % 2], winner)
    }
}

/// A finished game. It serialises as a line of `--out`.
#[derive(Serialize, Deserialize)]
pub struct Game {
    /// The places of A and B on the command line.
    #[serde(skip)]
    pub players: [usize; 2],
    /// From 1 for each pair of players. Games 1 and 2 share an opening, and so on.
    #[serde(rename = "game")]
    pub number: usize,
    pub moves: String,
    /// How many of the moves were the opening's.
    pub given: usize,
    pub first: Who,
    pub winner: Option<Who>,
    /// What the loser did wrong, if it forfeited.
    pub forfeit: Option<String>,
    /// The time of each of A's and of B's moves.
    #[serde(skip)]
    pub times: [Vec<Duration>; 2],
}

impl Game {
    pub fn player(&self, side: Side) -> Who {
        if side == Side::First { self.first } else { self.first.rival() }
    }

    pub fn points(&self, who: Who) -> f64 {
        self.winner.map_or(0.5, |winner| f64::from(winner == who))
    }
}

pub fn play_all(
    workers: &Workers,
    schedule: &Schedule,
    names: [&str; 2],
    limits: Limits,
) -> Vec<Game> {
    let players = || names.map(|name| Player::new(name, limits));
    // A program with a seed of its own repeats itself only if each copy gets the same games.
    let programs = players().iter().any(Player::is_program);
    let sharing = if programs { Sharing::InTurn } else { Sharing::FirstFree };
    let bar = progress_bar("Playing", schedule.games());
    let forfeits = Forfeits::new(2);
    workers.run(&bar, sharing, players, |players, index| {
        let game = play(workers, schedule, [0, 1], index, players)?;
        forfeits.report(&bar, &game, |loser| format!("{loser} ({})", names[loser as usize]));
        Some(game)
    })
}

/// How many forfeits each player has had.
pub struct Forfeits(Vec<AtomicUsize>);

impl Forfeits {
    pub fn new(players: usize) -> Self {
        Self((0..players).map(|_| AtomicUsize::new(0)).collect())
    }

    /// Says on standard error why the game was forfeited, if it was.
    pub fn report(&self, bar: &ProgressBar, game: &Game, name: impl Fn(Who) -> String) {
        let (Some(fault), Some(loser)) = (&game.forfeit, game.winner.map(Who::rival)) else {
            return;
        };
        let (number, name) = (game.number, name(loser));
        let before = self.0[game.players[loser as usize]].fetch_add(1, Ordering::Relaxed);
        let line = match before {
            ..FORFEITS_SHOWN => format!("game {number}: {name} forfeits: {fault}\n"),
            FORFEITS_SHOWN => format!("{name} forfeits more games; --out lists them all\n"),
            _ => return,
        };
        // One write, so that a program's own standard error cannot land in the middle of the line.
        bar.suspend(|| eprint!("{line}"));
    }
}

/// Game `index` of a pair, or `None` if the match is interrupted.
pub fn play(
    workers: &Workers,
    schedule: &Schedule,
    pair: [usize; 2],
    index: usize,
    players: &mut [Player; 2],
) -> Option<Game> {
    let opening = schedule.opening(index);
    // Every pair has the same openings, but its own seeds.
    let pair_number = pair[1] * (pair[1] - 1) / 2 + pair[0];
    let mut rng = StdRng::seed_from_u64(schedule.seeds[index] ^ pair_number as u64);
    let mut position = schedule.board.position(opening).expect("an opening is legal");
    let mut banks = players.each_ref().map(Player::bank);
    let mut game = Game {
        players: pair,
        number: index + 1,
        moves: opening.to_owned(),
        given: opening.len(),
        first: Who::BOTH[index % 2],
        winner: None,
        forfeit: None,
        times: Default::default(),
    };
    while position.outcome().is_none() {
        let mover = game.player(position.side_to_move());
        let (player, bank) = (&mut players[mover as usize], &mut banks[mover as usize]);
        match player.choose(workers, &game.moves, position, &mut rng, bank)? {
            Ok(answer) => {
                position = position.play(answer.column).expect("an answer is legal");
                game.moves += &answer.column.to_string();
                game.times[mover as usize].extend(answer.took);
            }
            Err(fault) => {
                (game.winner, game.forfeit) = (Some(mover.rival()), Some(fault.to_string()));
                break;
            }
        }
    }
    if let Some(Outcome::Win(side)) = position.outcome() {
        game.winner = Some(game.player(side));
    }
    Some(game)
}

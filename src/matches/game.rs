//! The games of a match: which opening each has, and playing them.

use std::{
    fmt,
    sync::atomic::{AtomicUsize, Ordering},
    time::Duration,
};

use cuatro_engine::{Outcome, Position, Side, internal::openings};
use rand::{Rng, SeedableRng, rngs::StdRng, seq::SliceRandom};
use serde::Serialize;

use super::{
    player::Player,
    workers::{Sharing, Workers, progress_bar},
};
use crate::program::Limits;

/// A broken program fails in every game, and its first few messages say it all.
const FORFEITS_SHOWN: usize = 10;

/// A player, by its place on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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

/// All that chance decides, fixed before the first game so that the order of play does not matter.
pub struct Schedule {
    pub seed: u64,
    pub fair: bool,
    /// One for each pair of games, in a cycle.
    openings: Vec<String>,
    /// One for each game.
    seeds: Vec<u64>,
}

impl Schedule {
    pub fn new(games: usize, seed: u64, fair: bool) -> Self {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut openings = vec![String::new()];
        if fair {
            openings = openings::all().map(|moves| openings::either_way(moves, &mut rng)).collect();
            openings.shuffle(&mut rng);
        }
        Self { seed, fair, openings, seeds: (0..games).map(|_| rng.random()).collect() }
    }

    pub fn games(&self) -> usize {
        self.seeds.len()
    }
}

/// A finished game. It serialises as a line of `--out`.
#[derive(Serialize)]
pub struct Game {
    /// From 1. Games 1 and 2 share an opening, and so on.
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
    let forfeits = [AtomicUsize::new(0), AtomicUsize::new(0)];
    workers.run(&bar, sharing, players, |players, index| {
        let game = play(workers, schedule, index, players)?;
        if let (Some(fault), Some(loser)) = (&game.forfeit, game.winner.map(Who::rival)) {
            let (number, name) = (game.number, names[loser as usize]);
            bar.suspend(|| match forfeits[loser as usize].fetch_add(1, Ordering::Relaxed) {
                ..FORFEITS_SHOWN => eprintln!("game {number}: {loser} ({name}) forfeits: {fault}"),
                FORFEITS_SHOWN => eprintln!("{loser} forfeits more games; --out lists them all"),
                _ => {}
            });
        }
        Some(game)
    })
}

/// `None` if the match is interrupted.
fn play(
    workers: &Workers,
    schedule: &Schedule,
    index: usize,
    players: &mut [Player; 2],
) -> Option<Game> {
    let opening = &schedule.openings[index / 2 % schedule.openings.len()];
    let mut rng = StdRng::seed_from_u64(schedule.seeds[index]);
    let mut position = Position::from_moves(opening).expect("an opening is legal");
    let mut game = Game {
        number: index + 1,
        moves: opening.clone(),
        given: opening.len(),
        first: Who::BOTH[index % 2],
        winner: None,
        forfeit: None,
        times: Default::default(),
    };
    while position.outcome().is_none() {
        let mover = game.player(position.side_to_move());
        match players[mover as usize].choose(workers, &game.moves, position, &mut rng)? {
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

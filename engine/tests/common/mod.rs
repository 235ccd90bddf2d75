//! Positions, players and games for the engine's tests and measurements.

#![allow(dead_code, reason = "each test file uses its own part")]

use std::path::Path;
use std::sync::atomic::AtomicBool;

use cuatro_engine::{Column, Level, Outcome, Position, Side, Solver, think};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

/// A stop flag that nobody raises.
pub static NEVER: AtomicBool = AtomicBool::new(false);
pub const SETS: [&str; 6] = ["L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2", "L1_R3"];

pub fn seeded(seed: u64) -> StdRng {
    StdRng::seed_from_u64(seed)
}

pub fn position(moves: &str) -> Position {
    Position::from_moves(moves).unwrap()
}

/// One of Pascal Pons' sets of solved positions, which are not part of the project.
pub fn solved_lines(name: &str) -> Option<Vec<(String, i8)>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/positions");
    let Ok(text) = std::fs::read_to_string(folder.join(format!("Test_{name}"))) else {
        eprintln!("there is no Test_{name} in {}", folder.display());
        return None;
    };
    let lines = text.lines().map(|line| line.split_once(' ').unwrap());
    Some(lines.map(|(moves, score)| (moves.to_owned(), score.trim().parse().unwrap())).collect())
}

pub fn solved_set(name: &str) -> Option<Vec<(Position, i8)>> {
    Some(solved_lines(name)?.iter().map(|(moves, score)| (position(moves), *score)).collect())
}

/// Each legal move, and where it leads.
pub fn moves(position: Position) -> impl Iterator<Item = (Column, Position)> {
    position
        .board()
        .each_column()
        .filter_map(move |column| Some((column, position.play(column).ok()?)))
}

pub fn is_won(position: Position) -> bool {
    matches!(position.outcome(), Some(Outcome::Win(_)))
}

pub fn wins(position: Position) -> Vec<Column> {
    moves(position).filter(|&(_, next)| is_won(next)).map(|(column, _)| column).collect()
}

/// An unfinished position of `ply` discs, by random moves that `allow` lets through.
fn wander(rng: &mut impl Rng, ply: u8, allow: fn(Position) -> bool) -> Position {
    let mut position = Position::default();
    while position.ply() < ply {
        let next: Vec<_> = moves(position).filter(|&(_, next)| allow(next)).collect();
        position = next.choose(rng).map_or_else(Position::default, |&(_, next)| next);
    }
    position
}

/// A random unfinished position, which may well hold wins that nobody took.
pub fn random_position(rng: &mut impl Rng, ply: u8) -> Position {
    wander(rng, ply, |next| next.outcome().is_none())
}

/// A random unfinished position in which no win was ever on offer.
pub fn quiet_position(rng: &mut impl Rng, ply: u8) -> Position {
    wander(rng, ply, |next| next.outcome().is_none() && wins(next).is_empty())
}

pub fn estimate(position: Position, level: Level, rng: &mut impl Rng) -> Column {
    think(position, level, rng).unwrap().column
}

/// Every position of a game, from the empty board to the end.
pub fn game(mut choose: impl FnMut(Position) -> Column) -> Vec<Position> {
    let next = |&position: &Position| {
        position.outcome().is_none().then(|| position.play(choose(position)).unwrap())
    };
    std::iter::successors(Some(Position::default()), next).collect()
}

/// The moves that lead from each position of a game to the next.
pub fn move_string(game: &[Position]) -> String {
    let played = |pair: &[Position]| moves(pair[0]).find(|&(_, next)| next == pair[1]).unwrap().0;
    game.windows(2).map(|pair| played(pair).get().to_string()).collect()
}

/// The side that starts in even-numbered games and goes second in the others.
pub fn alternating(seed: u64) -> Side {
    if seed.is_multiple_of(2) { Side::First } else { Side::Second }
}

/// A seeded game in which `level` plays the [alternating] side.
pub fn duel(level: Level, rival: Level, seed: u64) -> Vec<Position> {
    let mut rng = seeded(seed);
    game(|position| {
        let ours = position.side_to_move() == alternating(seed);
        estimate(position, if ours { level } else { rival }, &mut rng)
    })
}

/// The percentage of points that `level` takes from `rival`, with half a point for a draw.
pub fn points(level: Level, rival: Level, games: u64) -> f64 {
    let points = (0..games).map(|seed| match duel(level, rival, seed).pop().unwrap().outcome() {
        Some(Outcome::Win(side)) => f64::from(side == alternating(seed)),
        _ => 0.5,
    });
    100.0 * points.sum::<f64>() / games as f64
}

/// A seeded game of Perfect's, on the [alternating] side, and the score of each position for it.
pub fn perfect_game(solver: &mut Solver, rival: Level, seed: u64) -> (Vec<Position>, Vec<i8>) {
    let (mut rng, mut scores) = (seeded(seed), Vec::new());
    let positions = game(|position| {
        if position.side_to_move() != alternating(seed) {
            return estimate(position, rival, &mut rng);
        }
        scores.push(solver.score(position, &NEVER).unwrap());
        solver.best_move(position, &mut rng, &NEVER).unwrap().column
    });
    (positions, scores)
}

/// Whether Perfect's score never fell in a [game](perfect_game), and the board bore it out.
pub fn perfect_keeps_its_score(solver: &mut Solver, rival: Level, seed: u64) -> bool {
    let (positions, mut scores) = perfect_game(solver, rival, seed);
    let end = positions[positions.len() - 1];
    let win = 22 - end.ply().div_ceil(2).cast_signed();
    scores.push(match end.outcome() {
        Some(Outcome::Win(side)) if side == alternating(seed) => win,
        Some(Outcome::Win(_)) => -win,
        _ => 0,
    });
    scores.is_sorted()
}

/// In how many of `seeds` games `level`, going second, answers every move as it did in `line`.
pub fn repeats(line: &[Position], level: Level, seeds: u64) -> usize {
    let repeats = |&seed: &u64| {
        let mut rng = seeded(1_000_000 + seed);
        let mut turns = line[1..].chunks_exact(2);
        turns.all(|turn| turn[0].play(estimate(turn[0], level, &mut rng)) == Ok(turn[1]))
    };
    (0..seeds).filter(repeats).count()
}

/// The percentage of positions, among those not lost, whose outcome Hard's move keeps.
pub fn outcomes_kept(solver: &mut Solver, solved: &[(Position, i8)]) -> f64 {
    let mut rng = seeded(1);
    let open: Vec<_> = solved.iter().filter(|(_, score)| *score >= 0).collect();
    let kept = open.iter().filter(|(position, score)| {
        let next = position.play(estimate(*position, Level::Hard, &mut rng)).unwrap();
        next.outcome().is_some() || -solver.score(next, &NEVER).unwrap().signum() == score.signum()
    });
    100.0 * kept.count() as f64 / open.len() as f64
}

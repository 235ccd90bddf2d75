//! Weak and sparring players, and games between them.

#![allow(dead_code, reason = "each test file uses its own part")]

use cuatro_engine::internal::{Strength, spar};
use cuatro_engine::{Column, Level, Outcome, Position};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::common::{alternating, estimate, is_won, moves, seeded, wins};

#[derive(Clone, Copy, Debug)]
pub enum Player {
    /// Wins, else blocks, else plays at random.
    Novice,
    Sparring(u8),
    Level(Level),
}

impl Player {
    pub fn choose(self, position: Position, rng: &mut impl Rng) -> Column {
        match self {
            Self::Novice => {
                let open: Vec<_> = moves(position).map(|(column, _)| column).collect();
                let urgent = [wins(position), blocks(position), open];
                *urgent.iter().find(|columns| !columns.is_empty()).unwrap().choose(rng).unwrap()
            }
            Self::Sparring(strength) => {
                spar(position, Strength::new(strength).unwrap(), rng, || {}).unwrap().column
            }
            Self::Level(level) => estimate(position, level, rng),
        }
    }
}

/// The columns where the rival wins if the mover plays elsewhere.
pub fn blocks(position: Position) -> Vec<Column> {
    let threatened = |&column: &Column| {
        moves(position).any(|(other, next)| other != column && next.play(column).is_ok_and(is_won))
    };
    Column::ALL.into_iter().filter(threatened).collect()
}

/// A seeded game in which `player` has the [alternating] side: its moves, and how it ended.
pub fn play(player: Player, rival: Player, seed: u64) -> (Vec<Column>, Outcome) {
    let (mut rng, mut position, mut columns) = (seeded(seed), Position::default(), Vec::new());
    loop {
        if let Some(outcome) = position.outcome() {
            return (columns, outcome);
        }
        let mover = if position.side_to_move() == alternating(seed) { player } else { rival };
        let column = mover.choose(position, &mut rng);
        position = position.play(column).unwrap();
        columns.push(column);
    }
}

/// The percentage of points that `player` takes from `rival`, with half a point for a draw.
pub fn points(player: Player, rival: Player, games: u64) -> f64 {
    let points = (0..games).map(|seed| match play(player, rival, seed).1 {
        Outcome::Win(side) => f64::from(side == alternating(seed)),
        Outcome::Draw => 0.5,
    });
    100.0 * points.sum::<f64>() / games as f64
}

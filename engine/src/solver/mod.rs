//! Exact scores.

use std::sync::atomic::{AtomicBool, Ordering};

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::bitboard::{self, CELLS, CENTRE_FIRST};
use crate::{Column, Position, Thought};

/// Why a position has no score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The caller raised the stop flag.
    #[error("the search was stopped")]
    Stopped,
}

/// Finds exact scores, and remembers its work from one position to the next.
pub struct Solver {
    table: Vec<u64>,
    nodes: u64,
}

impl Solver {
    /// A solver whose table takes `table_mib` MiB.
    pub fn new(table_mib: usize) -> Self {
        Self { table: vec![0; (table_mib.max(1) << 17) - 1], nodes: 0 }
    }

    /// The same solver, searching even the positions that the opening book holds.
    #[must_use]
    pub fn without_book(self) -> Self {
        self
    }

    /// The score of `position` for the side to move.
    pub fn score(&mut self, position: Position, stop: &AtomicBool) -> Result<i8, SolveError> {
        if position.outcome().is_some() {
            return Err(SolveError::GameOver);
        }
        if position.winning_moves() != 0 {
            return Ok((43 - position.ply() as i8) / 2);
        }
        let (mut lower, mut upper) = (-21i8, 21);
        while lower < upper {
            let target = (lower + upper + 1).div_euclid(2);
            if self.reaches(position, target, stop)? { lower = target } else { upper = target - 1 }
        }
        Ok(lower)
    }

    /// The score that the side to move gets by playing each column; `None` for a full one.
    pub fn columns(
        &mut self,
        position: Position,
        stop: &AtomicBool,
    ) -> Result<[Option<i8>; 7], SolveError> {
        if position.outcome().is_some() {
            return Err(SolveError::GameOver);
        }
        let mut scores = [None; 7];
        for column in position.open_columns() {
            let cell = position.playable() & column.cells();
            scores[column.index()] = Some(if position.winning_moves() & cell != 0 {
                (43 - position.ply() as i8) / 2
            } else if position.ply() + 1 == CELLS {
                0
            } else {
                -self.score(position.after(cell), stop)?
            });
        }
        Ok(scores)
    }

    /// The Perfect level: the fastest win or the slowest loss, at random among equals.
    pub fn best_move(
        &mut self,
        position: Position,
        rng: &mut impl Rng,
        stop: &AtomicBool,
    ) -> Result<Thought, SolveError> {
        let before = self.nodes;
        let scores = self.columns(position, stop)?;
        let best = scores.into_iter().max().flatten();
        let choices: Vec<Column> =
            position.open_columns().filter(|column| scores[column.index()] == best).collect();
        let column = *choices.choose(rng).ok_or(SolveError::GameOver)?;
        Ok(Thought { column, depth: CELLS - position.ply(), nodes: self.nodes - before })
    }

    fn reaches(
        &mut self,
        position: Position,
        target: i8,
        stop: &AtomicBool,
    ) -> Result<bool, SolveError> {
        if stop.load(Ordering::Relaxed) {
            return Err(SolveError::Stopped);
        }
        self.nodes += 1;
        let ply = position.ply() as i8;
        let moves = bitboard::safe_moves(
            position.filled,
            bitboard::threats(position.rival(), position.filled),
        );
        if moves == 0 {
            return Ok(-(42 - ply) / 2 >= target);
        }
        if ply >= 40 {
            return Ok(target <= 0);
        }
        if target > (41 - ply) / 2 || target <= -(40 - ply) / 2 {
            return Ok(target <= 0);
        }
        let key = position.key();
        let slot = (key % self.table.len() as u64) as usize;
        let entry = self.table[slot];
        let (known, reached) = (entry as i8 >> 1, entry & 1 == 1);
        if entry >> 8 == key && reached == (known >= target) && (reached || known < target) {
            return Ok(reached);
        }
        let mut cells = CENTRE_FIRST.map(|index| moves & bitboard::column(index));
        cells.sort_by_key(|cell| {
            bitboard::threats(position.mover | cell, position.filled).count_zeros()
        });
        let mut reached = false;
        for cell in cells.into_iter().filter(|&cell| cell != 0) {
            if !self.reaches(position.after(cell), 1 - target, stop)? {
                reached = true;
                break;
            }
        }
        let known = if reached { target } else { target - 1 };
        self.table[slot] = key << 8 | u64::from((known << 1) as u8) | u64::from(reached);
        Ok(reached)
    }
}

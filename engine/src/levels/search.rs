//! Alpha-beta to a fixed depth, within a budget of positions.

use std::cmp::Reverse;

use super::evaluation::evaluate;
use crate::{Board, Column, Position, bitboard};

/// A win scores this, less the discs then on the board, so that sooner is better.
const WIN: i16 = 10_000;
/// Scores this far from zero are proved; the evaluation stays well within it.
const PROVED: i16 = WIN - Board::BIG.cell_count() as i16;
/// 2^16 notes take 1 MiB, which is cheap to clear for each move and holds most inner nodes.
const NOTE_BITS: u32 = 16;
/// 2^64 divided by the golden ratio, which spreads similar keys far apart.
const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;
/// This many nodes take about a tenth of a millisecond.
const NODES_BETWEEN_PAUSES: u64 = 2048;

/// The moves worth playing, as seen from one depth.
pub struct Ranking {
    /// The best move first, then those within the margin of it.
    pub choices: Vec<Column>,
    pub depth: u8,
    score: i16,
}

impl Ranking {
    pub fn unsearched(moves: u64) -> Self {
        let choices = Board::BIG.each_column().filter(|column| moves & column.cells() != 0);
        Self { choices: choices.collect(), depth: 0, score: 0 }
    }

    pub fn is_forced(&self) -> bool {
        self.score.abs() >= PROVED
    }
}

/// What an earlier visit learnt of a position.
#[derive(Clone, Copy, Default)]
struct Note {
    key: u64,
    lower: i16,
    upper: i16,
    depth: u8,
    best: u8,
}

pub struct Search {
    nodes: u64,
    budget: u64,
    notes: Vec<Note>,
    pause: fn(),
}

impl Search {
    /// Keep notes only for iterative deepening, where each pass guides the next. Otherwise they
    /// cost more than they save.
    pub fn new(budget: u64, keep_notes: bool, pause: fn()) -> Self {
        let notes = vec![Note::default(); usize::from(keep_notes) << NOTE_BITS];
        Self { nodes: 0, budget, notes, pause }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Finds which of `moves` score within `margin` of the best, trying `first` before the rest.
    /// `None` means that the budget ran out.
    pub fn rank(
        &mut self,
        position: Position,
        moves: u64,
        depth: u8,
        margin: i16,
        first: Option<Column>,
    ) -> Option<Ranking> {
        let mut columns: Vec<Column> = position.board.centre_first().collect();
        columns.sort_by_key(|&column| Some(column) != first);
        let mut scored = Vec::new();
        let (mut best, mut floor) = (-WIN, -WIN);
        for column in columns {
            let cell = moves & column.cells();
            if cell == 0 {
                continue;
            }
            // The search window starts below the lowest score that is wanted, so a move that
            // reaches that score gets its exact value.
            let score = if position.winning_moves() & cell != 0 {
                self.weigh()?;
                win_at(position.ply() + 1)
            } else {
                -self.score(position.after(cell), depth - 1, -WIN, 1 - floor)?
            };
            scored.push((column, score));
            best = best.max(score);
            floor = if best.abs() >= PROVED { best } else { best - margin };
        }
        scored.retain(|&(_, score)| score >= floor);
        scored.sort_by_key(|&(_, score)| Reverse(score));
        let choices = scored.into_iter().map(|(column, _)| column).collect();
        Some(Ranking { choices, depth, score: best })
    }

    fn weigh(&mut self) -> Option<()> {
        if (self.nodes + 1).is_multiple_of(NODES_BETWEEN_PAUSES) {
            (self.pause)();
        }
        (self.nodes < self.budget).then(|| self.nodes += 1)
    }

    /// The score of a position that nobody has won, or a bound on it outside `alpha..beta`.
    fn score(&mut self, position: Position, depth: u8, alpha: i16, beta: i16) -> Option<i16> {
        self.weigh()?;
        if position.filled == position.board.cells() {
            return Some(0);
        }
        if depth == 0 {
            return Some(evaluate(position));
        }
        if position.winning_moves() != 0 {
            return Some(win_at(position.ply() + 1));
        }
        let mut moves = position.playable();
        if depth >= 2 {
            moves = position.safe_moves();
            if moves == 0 {
                return Some(-win_at(position.ply() + 2));
            }
        }

        let key = position.key();
        let slot = (key.wrapping_mul(SPREAD) >> (u64::BITS - NOTE_BITS)) as usize;
        let note = self.notes.get(slot).copied().filter(|note| note.key == key);
        match note {
            Some(note) if note.depth >= depth && note.lower >= beta => return Some(note.lower),
            Some(note) if note.depth >= depth && note.upper <= alpha => return Some(note.upper),
            _ => {}
        }

        let (mut best, mut best_column) = (-WIN, 0);
        for index in order(position, moves, depth, note.map(|note| note.best.into())) {
            let cell = moves & bitboard::column(index);
            let score = -self.score(position.after(cell), depth - 1, -beta, -alpha.max(best))?;
            if score > best {
                (best, best_column) = (score, index as u8);
                if best >= beta {
                    break;
                }
            }
        }
        if let Some(note) = self.notes.get_mut(slot) {
            let lower = if best > alpha { best } else { -WIN };
            let upper = if best < beta { best } else { WIN };
            *note = Note { key, lower, upper, depth, best: best_column };
        }
        Some(best)
    }
}

fn win_at(ply: u8) -> i16 {
    WIN - i16::from(ply)
}

/// The indices of the columns of `moves`, likeliest first: the one noted as best, then by the
/// threats that they make.
fn order(
    position: Position,
    moves: u64,
    depth: u8,
    noted: Option<usize>,
) -> impl Iterator<Item = usize> + use<> {
    let (mut ranked, mut count) = ([(0, 0); 8], 0);
    for column in position.board.centre_first().filter(|column| moves & column.cells() != 0) {
        let promise = match depth {
            _ if noted == Some(column.index()) => u32::MAX,
            3.. => position.after(moves & column.cells()).rival_threats().count_ones(),
            _ => 0,
        };
        ranked[count] = (promise, column.index());
        count += 1;
    }
    ranked[..count].sort_by_key(|&(promise, _)| Reverse(promise));
    ranked.into_iter().take(count).map(|(_, index)| index)
}

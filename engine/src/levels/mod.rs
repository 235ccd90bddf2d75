//! Easy, Medium and Hard: the levels that estimate. None of them uses the solver or the book.

mod evaluation;
mod search;
pub mod sparring;

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::{Column, Position};
use search::{Ranking, Search};

/// Easy sees its own win and the reply, and no more.
const EASY_DEPTH: u8 = 2;
/// Easy drops one disc in this many without looking.
const EASY_LAPSE: u32 = 3;
/// Medium sees a double threat of either side coming.
const MEDIUM_DEPTH: u8 = 5;
/// Medium picks among the moves within this margin of its best. It is enough for games to vary, and
/// less than any threat is worth.
const MEDIUM_MARGIN: i16 = 6;
/// The positions that Hard may weigh for one move: a few hundredths of a second.
const HARD_NODES: u64 = 600_000;
/// Hard's first four moves fall within this many plies, whoever starts.
const HARD_OPENING_PLIES: u8 = 8;
/// In those moves Hard picks within this margin of its best, so that a line learnt by heart seldom
/// comes up again.
const HARD_OPENING_MARGIN: i16 = 4;

/// How well the machine plays. For perfect play, see [`Solver::best_move`](crate::Solver::best_move).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Looks 2 plies ahead, and plays one move in three at random.
    Easy,
    /// Looks 5 plies ahead, and picks among the moves nearly as good as its best.
    Medium,
    /// Looks ever deeper, until it has weighed 600,000 positions or found a forced result.
    Hard,
}

/// A chosen move, and the effort behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thought {
    /// Where to drop the disc.
    pub column: Column,
    /// How many plies ahead the choice looked: 0 for a random move.
    pub depth: u8,
    /// How many positions were weighed.
    pub nodes: u64,
}

/// The move that `level` plays in `position`, or `None` if the game is over.
pub fn think(position: Position, level: Level, rng: &mut impl Rng) -> Option<Thought> {
    think_pausing(position, level, rng, || {})
}

/// Like [`think`], calling `pause` several times a millisecond.
pub fn think_pausing(
    position: Position,
    level: Level,
    rng: &mut impl Rng,
    pause: fn(),
) -> Option<Thought> {
    if position.outcome().is_some() {
        return None;
    }
    let mut search = Search::new(HARD_NODES, level == Level::Hard, pause);
    let ranking = match level {
        Level::Easy if rng.random_ratio(1, EASY_LAPSE) => Ranking::unsearched(position.playable()),
        Level::Easy => search.rank(position, position.playable(), EASY_DEPTH, 0, None)?,
        Level::Medium => {
            search.rank(position, candidates(position), MEDIUM_DEPTH, MEDIUM_MARGIN, None)?
        }
        Level::Hard => deepen(&mut search, position),
    };
    Some(Thought {
        column: *ranking.choices.choose(rng)?,
        depth: ranking.depth,
        nodes: search.nodes(),
    })
}

/// The columns that Hard picks from, which depend on the position alone. [`think`] plays the one
/// that [`IndexedRandom::choose`] draws.
pub fn hard_choices(position: Position, pause: fn()) -> Vec<Column> {
    if position.outcome().is_some() {
        return Vec::new();
    }
    deepen(&mut Search::new(HARD_NODES, true, pause), position).choices
}

/// The wins, else the blocks, else every move. A search alone would not block where every move
/// loses equally soon, which looks like a fault to the person watching.
fn candidates(position: Position) -> u64 {
    let blocks = position.playable() & position.rival_threats();
    match (position.winning_moves(), blocks) {
        (0, 0) => position.playable(),
        (0, blocks) => blocks,
        (wins, _) => wins,
    }
}

/// The deepest ranking that the budget lets Hard finish.
fn deepen(search: &mut Search, position: Position) -> Ranking {
    let margin = if position.ply() < HARD_OPENING_PLIES { HARD_OPENING_MARGIN } else { 0 };
    let moves = candidates(position);
    let mut ranking = Ranking::unsearched(moves);
    for depth in 1..=position.empty_cells() {
        let first = ranking.choices.first().copied();
        match search.rank(position, moves, depth, margin, first) {
            Some(deeper) => ranking = deeper,
            None => break,
        }
        if ranking.is_forced() {
            break;
        }
    }
    ranking
}

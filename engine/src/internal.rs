//! Internal: what our own server, tools, tests and benchmarks need. Any release may change it.

pub use crate::levels::sparring::{Strength, spar};
pub use crate::levels::{hard_choices, think_pausing};
pub use crate::solver::search::{Search, Stopped};
pub use crate::solver::table::Table;
pub use crate::solver::{book, deep_book, guide};

/// The reader of typed and pasted positions.
pub mod notation {
    pub use crate::notation::{Cause, MAX_BYTES, Reading, Unreadable, read};
}

/// The pool of fair openings.
pub mod openings {
    pub use crate::openings::{PLIES, all, either_way, pick};
}

use crate::solver::node::{Batch, Node};
use crate::{Position, Solver};
use guide::{Context, MoveFeatures};

/// How many nodes `solver` has searched since it was made.
pub fn nodes(solver: &Solver) -> u64 {
    solver.nodes
}

/// The same solver, calling `pause` several times a millisecond while it searches.
pub fn pausing(mut solver: Solver, pause: fn()) -> Solver {
    solver.pause = pause;
    solver
}

/// The size of `solver`'s table, which is less than was asked for if memory was short.
pub fn table_bytes(solver: &Solver) -> usize {
    solver.table.bytes()
}

/// Makes `solver` forget every position.
pub fn clear(solver: &mut Solver) {
    solver.table.clear();
}

/// A node as the search shows it to the guide.
pub struct Choice {
    pub context: Context,
    /// From left to right, each move that does not lose at once, and where it leads.
    pub moves: Vec<(MoveFeatures, Position)>,
}

/// The choice in an unfinished position, or `None` if `target` is decided with no deeper search.
pub fn choice(position: Position, target: i32) -> Option<Choice> {
    let node = Node::new(position);
    if position.winning_moves() != 0
        || node.moves == 0
        || Node::settled(node.empty_cells(), target).is_some()
        || Node::settled(node.empty_cells() - 1, 1 - target).is_some()
    {
        return None;
    }
    let mut choice = Choice { context: Context::new(&node, target), moves: Vec::new() };
    let mut moves = node.moves;
    while moves != 0 {
        let mut batch = Batch::<1>::EMPTY;
        if batch.play(&node, &mut moves, target) {
            return None;
        }
        let features = MoveFeatures::new(&choice.context, &batch, 0);
        choice.moves.push((features, batch.child(&node, 0).position));
    }
    Some(choice)
}

/// Reasons, hints and puzzles.
pub mod coach {
    pub use crate::coach::*;
}

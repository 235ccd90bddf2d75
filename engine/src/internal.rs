//! Internal: what our own server, tools, tests and benchmarks need. Any release may change it.

pub use crate::board::{Board, UnknownBoard};
pub use crate::levels::sparring::{Strength, spar};
pub use crate::levels::{hard_choices, think_pausing};
pub use crate::solver::choice::{Choice, choice};
pub use crate::solver::search::{NODES_BETWEEN_CHECKS, Search, Stopped};
pub use crate::solver::table::Table;
pub use crate::solver::{book, deep_book, guide};

/// The reader of typed and pasted positions.
pub mod notation {
    pub use crate::notation::{Cause, MAX_BYTES, Reading, Unreadable, named_board, read};
}

/// Searches that give up on a board too large to solve.
pub mod budget {
    pub use crate::budget::*;
}

/// The pool of fair openings.
pub mod openings {
    pub use crate::openings::{PLIES, all, either_way, pick};
}

use crate::Solver;

/// How many nodes `solver` has searched since it was made.
pub fn nodes(solver: &Solver) -> u64 {
    solver.nodes
}

/// The same solver, calling `pause` several times a millisecond while it searches.
pub fn pausing(mut solver: Solver, pause: fn()) -> Solver {
    solver.pause = pause;
    solver
}

/// A solver whose table for 7 × 6 takes `classic_mib` MiB. Each other board gets a table of
/// `other_mib` when it is first searched.
pub fn solver_with_tables(classic_mib: usize, other_mib: usize) -> Solver {
    Solver::with_tables(classic_mib, other_mib)
}

/// Runs `work`, during which `solver` stops as if its flag were raised once it has searched `nodes`
/// more nodes. The solver must have one thread.
pub fn within<T>(solver: &mut Solver, nodes: u64, work: impl FnOnce(&mut Solver) -> T) -> T {
    let outer = solver.last_node;
    solver.last_node = outer.min(solver.nodes.saturating_add(nodes));
    let result = work(solver);
    solver.last_node = outer;
    result
}

/// The size of `solver`'s table for 7 × 6, which is less than was asked for if memory was short.
pub fn table_bytes(solver: &Solver) -> usize {
    solver.tables.of(Board::CLASSIC).bytes()
}

/// Makes `solver` forget every position.
pub fn clear(solver: &mut Solver) {
    solver.tables.clear();
}

/// Reasons, hints and puzzles.
pub mod coach {
    pub use crate::coach::*;
}

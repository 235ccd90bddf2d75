//! The search, which answers one question: does the mover's score reach a target?

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicBool, Ordering};

use super::guide::{Context, Guide, MoveFeatures};
use super::intrinsics::Avx2;
use super::node::{Batch, Node};
use super::rule_of_thumb::RuleOfThumb;
use super::table::Table;
use crate::{Board, Position};

/// Four 64-bit lanes fill a vector register, and most positions have no more moves than that.
pub const LANES: usize = 4;
/// The stop flag is checked every so many nodes: well under a millisecond apart.
pub const NODES_BETWEEN_CHECKS: u64 = 1024;
/// A rank's low bits say which move it belongs to.
const MOVE_BITS: u32 = 3;

/// The search ended with no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

pub struct Search<'a> {
    table: &'a Table,
    guide: &'a Guide,
    stop: &'a AtomicBool,
    pause: fn(),
    nodes: u64,
    budget: u64,
    next_check: u64,
}

impl<'a> Search<'a> {
    /// `table` must be that of the board whose positions it is given.
    pub fn new(table: &'a Table, guide: &'a Guide, stop: &'a AtomicBool) -> Self {
        Self { table, guide, stop, pause: || {}, nodes: 0, budget: u64::MAX, next_check: 0 }
    }

    /// The same search, stopping by itself after `budget` nodes.
    pub fn within(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    /// The same search, calling `pause` whenever it checks the stop flag.
    pub fn pausing(self, pause: fn()) -> Self {
        Self { pause, ..self }
    }

    /// A new search on the same table, with the same stop flag.
    pub fn fork(&self) -> Self {
        Self::new(self.table, self.guide, self.stop).pausing(self.pause)
    }

    /// How many positions have had their moves played.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The lowest and highest score that an unfinished position can have, as far as is known.
    pub fn bounds(&self, position: Position) -> (i32, i32) {
        let empty = i32::from(position.empty_cells());
        if position.winning_moves() != 0 {
            return ((empty + 1) / 2, (empty + 1) / 2);
        }
        if Node::new(position).moves == 0 {
            return (-(empty / 2), -(empty / 2));
        }
        let (lower, upper) = self.table.slot(position).bounds();
        (lower.max(-((empty - 2) / 2)), upper.min((empty - 1) / 2))
    }

    /// What [`reaches`](Self::reaches) would say, if that takes no search.
    pub fn known(&self, position: Position, target: i32) -> Option<bool> {
        let (lower, upper) = self.bounds(position);
        (target <= lower || target > upper).then_some(target <= lower)
    }

    /// Notes an answer that took `nodes` to find.
    pub fn record(&self, position: Position, target: i32, reached: bool, nodes: u64) {
        self.table.slot(position).record(target, reached, nodes);
    }

    /// Whether the score of an unfinished position is at least `target`.
    pub fn reaches(&mut self, position: Position, target: i32) -> Result<bool, Stopped> {
        if let Some(reached) = self.known(position, target) {
            return Ok(reached);
        }
        let before = self.nodes;
        let node = Node::new(position);
        let reached = match (Avx2::detect(), position.board.is_classic()) {
            (Some(avx2), true) => self.with_avx2::<true>(avx2, &node, target),
            (Some(avx2), false) => self.with_avx2::<false>(avx2, &node, target),
            (None, true) => self.portable::<true>(&node, target),
            (None, false) => self.portable::<false>(&node, target),
        }?;
        self.record(position, target, reached, self.nodes - before);
        Ok(reached)
    }

    /// The search as compiled for any processor.
    fn portable<const CLASSIC: bool>(&mut self, node: &Node, target: i32) -> Result<bool, Stopped> {
        self.step::<CLASSIC>(node, target, Self::portable::<CLASSIC>)
    }

    /// The same source, compiled for AVX2. It visits the same positions.
    #[inline(always)]
    fn with_avx2<const CLASSIC: bool>(
        &mut self,
        avx2: Avx2,
        node: &Node,
        target: i32,
    ) -> Result<bool, Stopped> {
        avx2.run(
            #[inline(always)]
            move || {
                self.step::<CLASSIC>(node, target, |search, node, target| {
                    search.with_avx2::<CLASSIC>(avx2, node, target)
                })
            },
        )
    }

    /// Searches a node that is not [settled](Node::settled), calling `deeper` on its children.
    /// A move reaches `target` when the rival then fails to reach `1 - target`.
    #[inline(always)]
    fn step<const CLASSIC: bool>(
        &mut self,
        node: &Node,
        target: i32,
        deeper: impl Fn(&mut Self, &Node, i32) -> Result<bool, Stopped>,
    ) -> Result<bool, Stopped> {
        // The search is compiled once more for 7 × 6 alone, whose masks then become constants.
        let board = if CLASSIC { Board::CLASSIC } else { node.position.board };
        assert!(board.is_classic() == CLASSIC);
        let node = &Node { position: Position { board, ..node.position }, ..*node };

        if self.nodes >= self.next_check {
            self.check_stop()?;
        }
        self.nodes += 1;
        let mut moves = node.moves;
        let count = (moves.count_ones() as usize).min(2 * LANES);
        let too_late = Node::settled(node.empty_cells() - 1, 1 - target).is_some();

        // 1. A forced move needs no ordering, and its result is noted by the caller alone.
        if count == 1 {
            let mut only = Batch::<1>::EMPTY;
            let slot = self.table.slot(node.position.after(moves));
            if only.play(node, &mut moves, target) {
                return Ok(true);
            }
            if too_late {
                return Ok(false);
            }
            let (lower, upper) = slot.bounds();
            if -upper >= target || -lower < target {
                return Ok(-upper >= target);
            }
            let before = self.nodes;
            let refuted = deeper(self, &only.child(node, 0), 1 - target)?;
            slot.record(1 - target, refuted, self.nodes - before);
            return Ok(!refuted);
        }

        // 2. Play every move, and see whether a fixed strategy does the rest.
        let mut batches = [Batch::<LANES>::EMPTY; 2];
        for batch in &mut batches {
            if moves != 0 && batch.play(node, &mut moves, target) {
                return Ok(true);
            }
        }
        if too_late {
            return Ok(false);
        }

        // 3. Rank the moves while their table entries come from memory.
        let table = self.table;
        let slot_of = |index: usize| {
            table.slot(node.position.after(batches[index / LANES % 2].cell[index % LANES]))
        };
        let mut slots = [slot_of(0); 2 * LANES];
        for index in 1..count {
            slots[index] = slot_of(index);
        }
        let mut ranks = [i32::MIN; 2 * LANES];
        if CLASSIC {
            let context = Context::new(node, target);
            let ranker = self.guide.ranker(&context);
            for index in 0..count {
                let features = MoveFeatures::new(&context, &batches[index / LANES], index % LANES);
                ranks[index] = (ranker.promise(&features) << MOVE_BITS) | index as i32;
            }
        } else {
            let rule = RuleOfThumb::new(node, target);
            for index in 0..count {
                let promise = rule.promise(&batches[index / LANES], index % LANES);
                ranks[index] = (promise << MOVE_BITS) | index as i32;
            }
        }

        // 4. The table may know of a move that works, or of some that do not.
        for index in 0..count {
            let (lower, upper) = slots[index].bounds();
            if -upper >= target {
                return Ok(true);
            }
            ranks[index] = select_unpredictable(-lower < target, i32::MIN, ranks[index]);
        }

        // 5. Search the rest, most promising first.
        loop {
            let mut best = i32::MIN;
            for index in 0..count {
                best = best.max(ranks[index]);
            }
            if best == i32::MIN {
                return Ok(false);
            }
            let index = (best & ((1 << MOVE_BITS) - 1)) as usize;
            ranks[index] = i32::MIN;
            let before = self.nodes;
            let child = batches[index / LANES].child(node, index % LANES);
            let refuted = deeper(self, &child, 1 - target)?;
            slots[index].record(1 - target, refuted, self.nodes - before);
            if !refuted {
                return Ok(true);
            }
        }
    }

    #[cold]
    fn check_stop(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.budget || self.stop.load(Ordering::Relaxed) {
            return Err(Stopped);
        }
        (self.pause)();
        self.next_check = self.budget.min(self.nodes + NODES_BETWEEN_CHECKS);
        Ok(())
    }

    /// The score of an unfinished position, found by narrowing its bounds.
    pub fn score(&mut self, position: Position) -> Result<i32, Stopped> {
        let (mut lower, mut upper) = self.bounds(position);
        while lower < upper {
            let target = next_target(lower, upper);
            if self.reaches(position, target)? { lower = target } else { upper = target - 1 }
        }
        Ok(lower)
    }
}

/// The target to try next for a score within these bounds. Targets far from zero end the game
/// soon, so they are cheap: close in from outside.
pub fn next_target(lower: i32, upper: i32) -> i32 {
    let stride = (upper - lower) / 5;
    if upper >= -lower { upper - stride } else { lower + 1 + stride }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_portable_build_visits_the_same_nodes() {
        let never = AtomicBool::new(false);
        for (board, moves) in [(Board::CLASSIC, "3642756176"), (Board::SMALL, "364215")] {
            let position = board.position(moves).unwrap();
            for target in -3..=3 {
                let tables = [(); 2].map(|()| Table::new(board, 1 << 22));
                let [mut fastest, mut portable] =
                    tables.each_ref().map(|table| Search::new(table, Guide::built_in(), &never));
                let reached = match board.is_classic() {
                    true => portable.portable::<true>(&Node::new(position), target),
                    false => portable.portable::<false>(&Node::new(position), target),
                };
                assert_eq!(fastest.reaches(position, target), reached);
                assert_eq!(fastest.nodes(), portable.nodes());
            }
        }
    }
}

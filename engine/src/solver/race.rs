//! Questions about several moves at once. One move's proof may cost a thousand times another's, and
//! nothing tells which beforehand. So they take turns, with a number of nodes that keeps growing. A
//! search that is cut short leaves most of its work in the table for its next turn.

use super::query::Query;
use super::search::Stopped;
use crate::{Column, Position};

const FIRST_TURN: u64 = 500;
/// The later columns get turns this many times shorter, since ruling them out may prove nothing.
const LATER_SHARE: u64 = 3;

impl Query<'_> {
    /// The first of `columns`, which are all the open ones, that keeps the position's `score`. Some
    /// column does, so one that is left when all the others are ruled out needs no proof.
    pub fn first_best(
        &mut self,
        position: Position,
        score: i8,
        columns: &[Column],
    ) -> Result<Column, Stopped> {
        let after = |column: Column| position.after(position.playable() & column.cells());
        // A column falls short if the rival then reaches this.
        let target = 1 - i32::from(score);
        let (mut left, mut nodes) = (columns.to_vec(), FIRST_TURN);
        while left.len() > 1 {
            match self.reaches_within(after(left[0]), target, nodes)? {
                Some(false) => break,
                Some(true) => {
                    left.remove(0);
                    nodes = FIRST_TURN;
                }
                None => nodes = self.rule_out_later(&mut left, after, target, nodes)?,
            }
        }
        Ok(left[0])
    }

    /// Drops the columns after the first for as long as they quickly fall short. Gives the length of
    /// the first one's next turn, which has no end once another is known to keep the score.
    fn rule_out_later(
        &mut self,
        left: &mut Vec<Column>,
        after: impl Fn(Column) -> Position,
        target: i32,
        nodes: u64,
    ) -> Result<u64, Stopped> {
        while let Some(&column) = left.get(1) {
            match self.reaches_within(after(column), target, nodes / LATER_SHARE)? {
                Some(true) => drop(left.remove(1)),
                Some(false) => {
                    left.truncate(2);
                    return Ok(u64::MAX);
                }
                None => break,
            }
        }
        Ok(2 * nodes)
    }

    /// Whether the side to move loses in any of `positions`.
    pub fn any_is_lost(&mut self, mut positions: Vec<Position>) -> Result<bool, Stopped> {
        // The first round only looks in the table.
        let mut nodes = 0;
        while !positions.is_empty() {
            for position in std::mem::take(&mut positions) {
                match self.reaches_within(position, 0, nodes)? {
                    Some(false) => return Ok(true),
                    Some(true) => {}
                    None => positions.push(position),
                }
            }
            nodes = FIRST_TURN.max(2 * nodes);
        }
        Ok(false)
    }
}

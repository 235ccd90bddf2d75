//! Following up, the simple rule that finishes most long wins.
//!
//! Make four, or else block, or else answer the rival's disc in its own column. If that column is
//! full, play in any that has an odd number of free cells.

use std::collections::HashSet;

use super::line::{blocks, dropped, landing};
use crate::{Column, Position};

/// A proof that needs more positions than this is given up. On 7 × 6 most need a few thousand.
const MOST_POSITIONS: usize = 20_000;

/// A column after which following up beats every defence: `preferred` if it does, else a central one.
pub(super) fn winning_start(position: Position, preferred: Column) -> Option<Column> {
    let others = position.board.centre_first().filter(|&column| column != preferred);
    let mut open = [preferred].into_iter().chain(others).filter(|&it| landing(position, it) != 0);
    open.find(|&column| wins(dropped(position, column), &mut HashSet::new()))
}

/// Whether the side that has just moved wins, against every defence and with every answer that the
/// rule allows.
fn wins(position: Position, seen: &mut HashSet<u64>) -> bool {
    if position.playable() == 0 || position.winning_moves() != 0 || seen.len() >= MOST_POSITIONS {
        return false;
    }
    // The first failure ends the whole walk, so a position that was seen before did not fail.
    if !seen.insert(position.key()) {
        return true;
    }
    position.open_columns().all(|defence| {
        let next = dropped(position, defence);
        if next.winning_moves() != 0 {
            return true;
        }
        let cells = answers(next, defence);
        let mut allowed = next.open_columns().filter(|column| column.cells() & cells != 0);
        cells != 0 && allowed.all(|answer| wins(dropped(next, answer), seen))
    })
}

/// The cells that the rule allows after a disc in `defence`, where no four can be made.
fn answers(position: Position, defence: Column) -> u64 {
    let odd_columns = position.playable() & position.board.last_rows();
    let choices = [blocks(position), landing(position, defence), odd_columns];
    choices.into_iter().find(|&cells| cells != 0).unwrap_or(0)
}

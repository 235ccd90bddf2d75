//! The plan behind a win that lies too far ahead to be a named reason.

use std::sync::atomic::AtomicBool;

use super::follow_up::winning_start;
use super::line::{blocks, dropped, landing};
use super::reason::{Kind, Reason};
use super::trap::Trap;
use crate::{Column, Outcome, Position, SolveError, Solver};

/// A rule that starts fewer plies than this before the line's end saves nobody any thought.
const SHORTEST_RULE: usize = 4;

/// How a win goes. Every ply is counted from the empty board, and from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// The ply of the winner's first move in `line`.
    pub start: u8,
    /// The fastest win against the longest defence, from `start` to the winning disc.
    pub line: Vec<Column>,
    /// How that line ends.
    pub trap: Trap,
    /// Whether the winning disc lands on a row that falls to the winner when columns fill in pairs.
    pub own_row: bool,
    /// The winner's moves in `line` that alone keep the win.
    pub key_plies: Vec<u8>,
    /// Those of them that come before `follow_up`, and neither make four nor block one.
    pub quiet_plies: Vec<u8>,
    /// The first ply of `line` at which the winner has a column after which following up beats every
    /// defence, and that column. It need not be the line's, since the rule may win more slowly.
    pub follow_up: Option<(u8, Column)>,
}

/// For a deep mistake, the plan of the win that it allowed, or else of the one that it gave away.
///
/// # Errors
/// If `stop` is raised.
pub fn plan(
    solver: &mut Solver,
    position: Position,
    played: Column,
    reason: &Reason,
    stop: &AtomicBool,
) -> Result<Option<Plan>, SolveError> {
    if reason.kind != Kind::Deep {
        return Ok(None);
    }
    let after = dropped(position, played);
    let end = reason.line.iter().fold(after, |at, &column| dropped(at, column));
    let allowed = end.outcome() == Some(Outcome::Win(after.side_to_move()));
    let (start, line) = if allowed { (after, &reason.line) } else { (position, &reason.better) };
    let Some(trap) = Trap::ending(start, line) else { return Ok(None) };

    let (mut at, mut turns) = (start, Vec::new());
    for (index, &column) in line.iter().enumerate() {
        if index % 2 == 0 {
            turns.push((at, column));
        }
        at = dropped(at, column);
    }
    let early = &turns[..turns.len().saturating_sub(SHORTEST_RULE / 2)];
    let follow_up =
        early.iter().find_map(|&(at, column)| Some((at.ply(), winning_start(at, column)?)));
    let (mut key_plies, mut quiet_plies) = (Vec::new(), Vec::new());
    // Backwards, so that each search finds the later positions in the table.
    for &(at, column) in turns.iter().rev() {
        if is_only_win(solver, at, column, stop)? {
            key_plies.insert(0, at.ply());
            let before_rule = follow_up.is_none_or(|(ply, _)| at.ply() < ply);
            if before_rule && at.winning_moves() | blocks(at) == 0 {
                quiet_plies.insert(0, at.ply());
            }
        }
    }
    let own_row = turns.last().is_some_and(|&(at, four)| landing(at, four) & at.mover_rows() != 0);
    Ok(Some(Plan {
        start: start.ply(),
        line: line.clone(),
        trap,
        own_row,
        key_plies,
        quiet_plies,
        follow_up,
    }))
}

/// Whether no column but `winning` wins for the side to move.
pub(super) fn is_only_win(
    solver: &mut Solver,
    position: Position,
    winning: Column,
    stop: &AtomicBool,
) -> Result<bool, SolveError> {
    Ok(!solver.wins_without(position, winning, stop)?)
}

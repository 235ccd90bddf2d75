//! Help during a game: the threats on the board, and the best move with its reason.

use std::sync::atomic::AtomicBool;

use super::line::{best_column, best_line, blocks, discs_to_end, dropped, landing};
use super::reason::{Kind, NEAR, explain, visible_trap};
use super::trap::{TrapKind, cells_of, fours_at};
use crate::{Cell, Column, Position, Side, SolveError, Solver};

/// An empty cell that would complete a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threat {
    pub side: Side,
    pub cell: Cell,
}

/// Every threat on the board, playable or not. A finished game has none.
pub fn threats(position: Position) -> Vec<Threat> {
    if position.outcome().is_some() {
        return Vec::new();
    }
    let mover = position.side_to_move();
    let of = |(side, discs)| {
        let cells = cells_of(position.board.threats(discs, position.filled));
        cells.into_iter().map(move |cell| Threat { side, cell })
    };
    [(mover, position.mover), (mover.rival(), position.rival())].into_iter().flat_map(of).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HintKind {
    /// It makes four.
    Four,
    /// It stops the rival's four.
    Block,
    /// It forces a win that ends in this trap.
    Sets(TrapKind),
    /// Another column would make this mistake.
    Avoids(Kind),
    /// It is best for a reason that lies too far ahead to name.
    Deep,
    /// Every move loses at once.
    Hopeless,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub column: Column,
    pub kind: HintKind,
    /// The column's exact score.
    pub score: i8,
    /// For [`HintKind::Avoids`], the column that would be the mistake.
    pub instead_of: Option<Column>,
    pub threats: Vec<Cell>,
    pub cells: Vec<Cell>,
}

/// The best move, and the simplest reason for it.
///
/// # Errors
/// If the game is over, or if `stop` is raised.
pub fn hint(
    solver: &mut Solver,
    position: Position,
    stop: &AtomicBool,
) -> Result<Hint, SolveError> {
    let scores = solver.column_scores(position, stop)?;
    let (column, score) = best_column(position, &scores).ok_or(SolveError::GameOver)?;
    let (threats, cells) = (Vec::new(), Vec::new());
    let deep = Hint { column, kind: HintKind::Deep, score, instead_of: None, threats, cells };
    let at = |kind, discs, threats| Hint {
        kind,
        threats: cells_of(threats),
        cells: fours_at(discs, threats),
        ..deep.clone()
    };
    let cell = landing(position, column);
    if position.winning_moves() & cell != 0 {
        return Ok(at(HintKind::Four, position.mover, cell));
    }
    if score < 0 && discs_to_end(position, score) == 1 {
        let after = dropped(position, column);
        let threats = blocks(position) | after.winning_moves();
        return Ok(at(HintKind::Hopeless, position.rival(), threats));
    }
    if blocks(position) & cell != 0 {
        return Ok(at(HintKind::Block, position.rival(), cell));
    }
    if score > 0
        && let Some(trap) = visible_trap(position, &best_line(solver, position, &[column], stop)?)
    {
        let kind = HintKind::Sets(trap.kind);
        return Ok(Hint { kind, threats: trap.threats, cells: trap.cells, ..deep });
    }
    // Explain by the worst column, since its fault shows soonest.
    let scored = position.board.each_column().filter_map(|it| Some((scores[it.index()]?, it)));
    if let Some((low, worst)) = scored.min()
        && low < 0
        && discs_to_end(position, low) <= NEAR
        && let Some(reason) = explain(solver, position, &scores, worst, &[], stop)?
        && reason.kind != Kind::Deep
        && !reason.kind.is_missed_win()
    {
        let (kind, threats, cells) = (HintKind::Avoids(reason.kind), reason.threats, reason.cells);
        return Ok(Hint { kind, instead_of: Some(worst), threats, cells, ..deep });
    }
    Ok(deep)
}

//! The reason for one mistake.

use std::sync::atomic::AtomicBool;

use super::line::{
    Scores, best_column, best_line, blocks, central, discs_to_end, dropped, landing,
};
use super::trap::{Trap, TrapKind, cells_of, fours_at};
use crate::bitboard::UP;
use crate::{Cell, Column, Position, SolveError, Solver};

/// A win within this many of the winner's discs is near enough for a person to see.
pub const NEAR: u8 = 4;
/// A move that keeps the outcome is a real slip only if it costs this many discs. One may be just
/// a threat thrown in to delay the end.
pub(super) const NOTABLE_DISCS: i8 = 2;

/// What the mover did. The order is that of a puzzle's stored theme, so only append.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    MissedFour,
    MissedBlock,
    OpenedDoor,
    AllowedDoubleThreat,
    AllowedStackedThreats,
    AllowedZugzwang,
    MissedDoubleThreat,
    MissedStackedThreats,
    MissedZugzwang,
    /// The outcome changed, too far ahead for any of the others to be a fair account.
    Deep,
}

impl Kind {
    /// Every kind but [`Deep`](Self::Deep).
    pub const NAMED: [Self; 9] = [
        Self::MissedFour,
        Self::MissedBlock,
        Self::OpenedDoor,
        Self::AllowedDoubleThreat,
        Self::AllowedStackedThreats,
        Self::AllowedZugzwang,
        Self::MissedDoubleThreat,
        Self::MissedStackedThreats,
        Self::MissedZugzwang,
    ];

    pub fn allowed(trap: TrapKind) -> Self {
        match trap {
            TrapKind::DoubleThreat => Self::AllowedDoubleThreat,
            TrapKind::StackedThreats => Self::AllowedStackedThreats,
            TrapKind::Zugzwang => Self::AllowedZugzwang,
        }
    }

    pub fn missed(trap: TrapKind) -> Self {
        match trap {
            TrapKind::DoubleThreat => Self::MissedDoubleThreat,
            TrapKind::StackedThreats => Self::MissedStackedThreats,
            TrapKind::Zugzwang => Self::MissedZugzwang,
        }
    }

    /// Whether it is about a win of the mover's own, rather than the rival's.
    pub fn is_missed_win(self) -> bool {
        matches!(
            self,
            Self::MissedFour
                | Self::MissedDoubleThreat
                | Self::MissedStackedThreats
                | Self::MissedZugzwang
        )
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub kind: Kind,
    /// The empty cells that complete the fours in question.
    pub threats: Vec<Cell>,
    /// Those cells, and then the discs that they join.
    pub cells: Vec<Cell>,
    /// Best play after the move, to the end.
    pub line: Vec<Column>,
    /// Best play instead of the move: the whole win if one was missed, else its first move.
    pub better: Vec<Column>,
    /// How many discs the win in question takes its winner.
    pub discs: u8,
    /// The columns that would not have been this mistake, nor a worse one.
    pub answers: Vec<Column>,
}

/// Why `played` is a mistake, or `None` if it is none worth a word. `scores` are the position's,
/// and `followed` are best moves that came next, which the line keeps to.
///
/// # Errors
/// If `stop` is raised.
pub fn explain(
    solver: &mut Solver,
    position: Position,
    scores: &Scores,
    played: Column,
    followed: &[Column],
    stop: &AtomicBool,
) -> Result<Option<Reason>, SolveError> {
    let (Some(score), Some((best, top))) = (scores[played.index()], best_column(position, scores))
    else {
        return Ok(None);
    };
    let changed = score.signum() != top.signum();
    let missed = (top > 0).then(|| discs_to_end(position, top));
    let allowed = (score < 0).then(|| discs_to_end(position, score));
    let nearest = missed.into_iter().chain(allowed).min();
    let worth_a_word = match nearest {
        _ if score == top => false,
        Some(1) => true,
        Some(..=NEAR) => score < 0 || changed || top - score >= NOTABLE_DISCS,
        _ => changed,
    };
    let Some(discs) = nearest.filter(|_| worth_a_word) else {
        return Ok(None);
    };

    let after = dropped(position, played);
    let line = best_line(solver, after, followed, stop)?;
    let (threats, cells) = (Vec::new(), Vec::new());
    let is_answer = |other: i8| match top {
        _ if other == top => true,
        // Any win is better than a move that threw it away. One that only put it off needs the fastest.
        1.. => other > 0 && (changed || missed.is_some_and(|own| own > NEAR)),
        0 => false,
        _ => other - score >= NOTABLE_DISCS,
    };
    let answers =
        position.board.each_column().filter(|it| scores[it.index()].is_some_and(is_answer));
    let (better, answers) = (vec![best], answers.collect());
    let deep = Reason { kind: Kind::Deep, threats, cells, line, better, discs, answers };
    // Whatever does not lose puts right a move that walked into a loss, though a win be missed.
    let is_defence = |other: i8| other >= 0 || is_answer(other);
    let defences = || {
        position
            .board
            .each_column()
            .filter(|it| scores[it.index()].is_some_and(is_defence))
            .collect()
    };
    if let Some((kind, owner, threat)) = oversight(position, played) {
        let (threats, cells) = (cells_of(threat), fours_at(owner, threat));
        let answers = if kind.is_missed_win() { deep.answers.clone() } else { defences() };
        return Ok(Some(Reason { kind, threats, cells, answers, ..deep }));
    }

    let punishment = allowed.and_then(|discs| {
        let Trap { kind, threats, cells } = visible_trap(after, &deep.line)?;
        let (kind, answers) = (Kind::allowed(kind), defences());
        Some(Reason { kind, threats, cells, discs, answers, ..deep.clone() })
    });
    // A near loss matters most. Otherwise the nearer of the two is the plainer.
    let outweighs = |own: &u8| punishment.as_ref().is_none_or(|it| it.discs > NEAR.max(own - 1));
    let Some(own) = missed.filter(outweighs) else {
        return Ok(punishment.or(Some(deep)));
    };
    let better = best_line(solver, position, &[best], stop)?;
    Ok(match visible_trap(position, &better) {
        Some(Trap { kind, threats, cells }) => {
            Some(Reason { kind: Kind::missed(kind), threats, cells, better, discs: own, ..deep })
        }
        None => punishment.or(Some(Reason { better, discs: allowed.unwrap_or(own), ..deep })),
    })
}

/// The mistakes that one look at the board shows, with the discs and the cell of their four.
/// `played` must be worse than some other move.
fn oversight(position: Position, played: Column) -> Option<(Kind, u64, u64)> {
    let cell = landing(position, played);
    let one_of = |cells: u64| central(position, cells).map(|column| cells & column.cells());
    if let Some(win) = one_of(position.winning_moves()) {
        return Some((Kind::MissedFour, position.mover, win));
    }
    if let Some(win) = one_of(blocks(position) & !cell) {
        return Some((Kind::MissedBlock, position.rival(), win));
    }
    let door = one_of(position.rival_threats() & (cell << UP))?;
    Some((Kind::OpenedDoor, position.rival(), door))
}

/// The trap that ends a win by the side to move, if a person could be expected to see it: it is
/// near, or every defence is forced, or it is a zugzwang whose threat is on the board already.
pub(super) fn visible_trap(start: Position, line: &[Column]) -> Option<Trap> {
    let trap = Trap::ending(start, line)?;
    let (mut position, mut forced) = (start, true);
    for pair in line.chunks_exact(2) {
        position = dropped(position, pair[0]);
        forced &= blocks(position) != 0;
        position = dropped(position, pair[1]);
    }
    let standing = || {
        let threats = dropped(start, line[0]).rival_threats();
        trap.kind == TrapKind::Zugzwang && trap.threats.iter().all(|it| it.bit() & threats != 0)
    };
    (line.len() < 2 * usize::from(NEAR) || forced || standing()).then_some(trap)
}

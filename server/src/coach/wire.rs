//! Converts the types of the engine's coach to the protocol's.

use cuatro_engine::{
    self as engine, Position, Side,
    internal::coach::{self, Kind, Reason, TrapKind},
};
use cuatro_protocol::{
    Seat,
    coach::{Hint, HintKind, Mistake, MoveReason, Plan, PlanEnding, Threat},
};

use crate::base::board::{Moves, from_engine};

pub fn mistake(kind: Kind) -> Mistake {
    match kind {
        Kind::MissedFour => Mistake::MissedFour,
        Kind::MissedBlock => Mistake::MissedBlock,
        Kind::OpenedDoor => Mistake::OpenedDoor,
        Kind::AllowedDoubleThreat => Mistake::AllowedDoubleThreat,
        Kind::AllowedStackedThreats => Mistake::AllowedStackedThreats,
        Kind::AllowedZugzwang => Mistake::AllowedZugzwang,
        Kind::MissedDoubleThreat => Mistake::MissedDoubleThreat,
        Kind::MissedStackedThreats => Mistake::MissedStackedThreats,
        Kind::MissedZugzwang => Mistake::MissedZugzwang,
        Kind::Deep => Mistake::Deep,
    }
}

pub fn line(columns: &[engine::Column]) -> String {
    columns.iter().map(|&column| from_engine(column).digit()).collect()
}

pub fn cells(cells: &[engine::Cell]) -> Vec<[u8; 2]> {
    cells.iter().map(|cell| [cell.column, cell.row]).collect()
}

pub fn runs(position: Position) -> Vec<Vec<[u8; 2]>> {
    position.winning_runs().iter().map(|run| cells(run)).collect()
}

fn plan(game: &str, plan: coach::Plan) -> Plan {
    Plan {
        line: game[..plan.start.into()].to_owned() + &line(&plan.line),
        start_ply: plan.start,
        ending: match plan.trap.kind {
            TrapKind::DoubleThreat => PlanEnding::DoubleThreat,
            TrapKind::StackedThreats => PlanEnding::StackedThreats,
            TrapKind::Zugzwang => PlanEnding::Zugzwang,
        },
        threats: cells(&plan.trap.threats),
        cells: cells(&plan.trap.cells),
        own_row: plan.own_row,
        key_plies: plan.key_plies,
        quiet_plies: plan.quiet_plies,
        follow_up_ply: plan.follow_up.map(|(ply, _)| ply),
        follow_up_column: plan.follow_up.map(|(_, column)| from_engine(column)),
    }
}

/// `game` holds the moves at least up to and including the mistake.
pub fn reason(game: &str, reason: Reason, planned: Option<coach::Plan>) -> MoveReason {
    MoveReason {
        plan: planned.map(|planned| plan(game, planned)),
        kind: mistake(reason.kind),
        cells: cells(&reason.cells),
        threats: cells(&reason.threats),
        line: line(&reason.line),
        better: line(&reason.better),
        discs: reason.discs,
        answers: reason.answers.into_iter().map(from_engine).collect(),
    }
}

/// The position's threats, with seat 1 as the side that started.
pub fn threats(position: Position) -> Vec<Threat> {
    let shown = |coach::Threat { side, cell }| {
        let seat = if side == Side::First { Seat::One } else { Seat::Two };
        Threat { seat, cell: [cell.column, cell.row] }
    };
    coach::threats(position).into_iter().map(shown).collect()
}

pub fn hint(moves: &Moves, hint: coach::Hint) -> Hint {
    let (kind, avoids) = match hint.kind {
        coach::HintKind::Four => (HintKind::Four, None),
        coach::HintKind::Block => (HintKind::Block, None),
        coach::HintKind::Sets(TrapKind::DoubleThreat) => (HintKind::DoubleThreat, None),
        coach::HintKind::Sets(TrapKind::StackedThreats) => (HintKind::StackedThreats, None),
        coach::HintKind::Sets(TrapKind::Zugzwang) => (HintKind::Zugzwang, None),
        coach::HintKind::Avoids(kind) => (HintKind::Avoids, Some(mistake(kind))),
        coach::HintKind::Deep => (HintKind::Deep, None),
        coach::HintKind::Hopeless => (HintKind::Hopeless, None),
    };
    Hint {
        moves: moves.as_str().to_owned(),
        column: from_engine(hint.column),
        score: hint.score,
        kind,
        avoids,
        instead_of: hint.instead_of.map(from_engine),
        cells: cells(&hint.cells),
        threats: cells(&hint.threats),
    }
}

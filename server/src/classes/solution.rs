//! Which columns are right in a position that a teacher has chosen.

use cuatro_engine::Outcome;
use cuatro_protocol::{Column, classes::PositionSolution};

use super::access::Member;
use crate::{base::board::Moves, net::Answer};

pub struct Solved {
    pub solution: PositionSolution,
    /// False if no column changes the outcome. The right ones then only win soonest, or lose latest.
    pub is_decisive: bool,
}

/// `text` is a position in any notation.
pub async fn solve(teacher: &Member, text: &str) -> Answer<Solved> {
    let (moves, scores, reason) = teacher.classes.coach.explain(&teacher.caller, text).await?;
    let (columns, is_decisive) = right_columns(&moves, &scores);
    Ok(Solved { solution: PositionSolution { columns, reason }, is_decisive })
}

fn after(moves: &Moves, column: Column) -> Option<Moves> {
    let mut after = moves.clone();
    after.push(column).map(|_| after)
}

fn makes_four(moves: &Moves, column: Column) -> bool {
    after(moves, column).is_some_and(|it| matches!(it.position().outcome(), Some(Outcome::Win(_))))
}

/// The first of these tests that tells the columns apart decides: making four, keeping the win or
/// the draw, and not losing at once. The last lets a block be the answer in a lost position.
fn right_columns(moves: &Moves, scores: &[Option<i8>]) -> (Vec<Column>, bool) {
    let legal: Vec<_> = Column::ALL
        .into_iter()
        .zip(scores)
        .filter_map(|(it, score)| Some((it, (*score)?)))
        .collect();
    let best = legal.iter().map(|&(_, score)| score).max().unwrap_or(0);
    let passing = |test: &dyn Fn(Column, i8) -> bool| -> Vec<Column> {
        legal.iter().filter(|&&(it, score)| test(it, score)).map(|&(it, _)| it).collect()
    };
    let loses_at_once = |column| {
        after(moves, column).is_some_and(|it| Column::ALL.iter().any(|&by| makes_four(&it, by)))
    };
    let candidates = [
        passing(&|column, _| makes_four(moves, column)),
        passing(&|_, score| score.signum() == best.signum()),
        passing(&|column, _| !loses_at_once(column)),
    ];
    match candidates.into_iter().find(|columns| (1..legal.len()).contains(&columns.len())) {
        Some(columns) => (columns, true),
        None => (passing(&|_, score| score == best), false),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn right(moves: &str, scores: [i8; 7]) -> (Vec<u8>, bool) {
        let moves = Moves::try_from(moves.to_owned()).unwrap();
        let (columns, is_decisive) = right_columns(&moves, &scores.map(Some));
        (columns.into_iter().map(Column::get).collect(), is_decisive)
    }

    #[test]
    fn the_plainest_difference_between_the_columns_decides() {
        assert_eq!(right("121212", [18, 3, 1, 1, 1, 1, 1]), (vec![1], true));
        assert_eq!(right("44", [-3, 0, 2, 1, 2, 0, -3]), (vec![3, 4, 5], true));
        assert_eq!(right("12121", [-2, -18, -18, -18, -18, -18, -18]), (vec![1], true));
        assert_eq!(right("4", [-4, -2, -2, -1, -2, -2, -4]), (vec![4], false));
    }
}

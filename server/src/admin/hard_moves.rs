//! Which positions are hard, for telling a program's play from a person's.

/// From this ply on, a position is solved in milliseconds, and is beyond the openings that people learn by heart.
pub const FIRST_PLY: u8 = 12;

/// A win or a loss within this many of the winner's discs is one that a good player sees.
const IN_SIGHT: i8 = 4;

/// Whether a position was hard, and if so whether `played` kept its outcome. `scores` are the
/// columns' exact scores after `ply` discs.
///
/// A position is hard when no quick win is in sight, and at most a third of the columns that look safe keep its
/// outcome.
pub fn found(scores: &[Option<i8>; 7], ply: u8, played: usize) -> Option<bool> {
    let legal = || scores.iter().flatten().copied();
    let best = legal().max()?;
    // A score counts down from 22 with each disc that the winner plays.
    let own_win_in_sight = best > 0 && 22 - best - (ply / 2) as i8 <= IN_SIGHT;
    let looks_safe = |score: i8| score >= 0 || 22 + score - ply.div_ceil(2) as i8 > IN_SIGHT;
    let is_right = |score: i8| score.signum() == best.signum();
    let right = legal().filter(|&score| is_right(score)).count();
    let safe = legal().filter(|&score| looks_safe(score)).count();
    (!own_win_in_sight && 3 * right <= safe).then(|| scores[played].is_some_and(is_right))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_right_column_among_several_that_look_safe_is_hard() {
        let scores = [-2, -2, -3, 1, 0, -1, -2].map(Some);
        assert_eq!(found(&scores, 14, 3), Some(true));
        assert_eq!(found(&scores, 14, 4), Some(false));
    }

    #[test]
    fn a_block_a_quick_win_a_lost_game_and_a_free_choice_are_not() {
        for scores in [
            [-14, -14, -14, 1, -14, -14, -14],
            [-2, -2, -3, 13, 0, -1, -2],
            [-2, -2, -3, -1, -4, -4, -2],
            [1, 2, 2, -1, -1, 0, 0],
        ] {
            assert_eq!(found(&scores.map(Some), 14, 3), None, "{scores:?}");
        }
    }
}

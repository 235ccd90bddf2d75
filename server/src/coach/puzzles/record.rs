//! The puzzle rating and the daily streak, which follow from a player's tries alone.

use std::collections::BTreeSet;

use cuatro_protocol::coach::{PuzzleRecord, PuzzleTry};

const FIRST_RATING: u32 = 700;
/// The first K factor of the Elo formula. It is large, so that a strong player soon meets hard puzzles.
const FIRST_STEP: f64 = 160.0;
const SETTLED_STEP: f64 = 32.0;
/// How much smaller K gets with each puzzle.
const STEP_DECAY: f64 = 6.0;

pub fn rating(tries: &[PuzzleTry]) -> u32 {
    FIRST_RATING.saturating_add_signed(tries.iter().filter_map(|tried| tried.change).sum())
}

fn rated(tries: &[PuzzleTry]) -> u32 {
    tries.iter().filter(|tried| tried.change.is_some()).count() as u32
}

/// What solving or failing a puzzle of this difficulty does to the rating.
pub fn change(tries: &[PuzzleTry], difficulty: u16, solved: bool) -> i32 {
    let step = (FIRST_STEP - STEP_DECAY * f64::from(rated(tries))).max(SETTLED_STEP);
    let behind = f64::from(difficulty) - f64::from(rating(tries));
    let expected = 1.0 / (1.0 + 10_f64.powf(behind / 400.0));
    if solved {
        (step * (1.0 - expected)).ceil() as i32
    } else {
        -((step * expected).round() as i32)
    }
}

pub fn of(tries: &[PuzzleTry], today: u32) -> PuzzleRecord {
    let days: BTreeSet<_> = tries.iter().filter_map(|tried| tried.day).collect();
    let (mut run, mut best_streak) = (0, 0);
    for &day in &days {
        run = if days.contains(&day.wrapping_sub(1)) { run + 1 } else { 1 };
        best_streak = best_streak.max(run);
    }
    let alive = days.last().is_some_and(|&last| last + 1 >= today);
    PuzzleRecord {
        rating: rating(tries),
        rated: rated(tries),
        solved: tries.iter().filter(|tried| tried.solved).count() as u32,
        streak: if alive { run } else { 0 },
        best_streak,
        daily_solved: days.contains(&today),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_streak_lasts_until_a_whole_day_is_missed() {
        let tries =
            [10, 11, 12, 14, 15].map(|day| PuzzleTry { day: Some(day), ..Default::default() });
        let on = |day| {
            let record = of(&tries, day);
            (record.streak, record.best_streak, record.daily_solved)
        };
        assert_eq!([on(15), on(16), on(17)], [(2, 3, true), (2, 3, false), (0, 3, false)]);
    }

    #[test]
    fn the_rating_finds_the_level_at_which_half_are_solved() {
        for level in [450, 1200, 2000] {
            let mut tries = Vec::new();
            for _ in 0..60 {
                let difficulty = rating(&tries) as u16;
                let change = Some(change(&tries, difficulty, difficulty < level));
                tries.push(PuzzleTry { change, ..Default::default() });
            }
            assert!(rating(&tries).abs_diff(level.into()) <= 32, "{level}: {}", rating(&tries));
        }
    }
}

//! The solver is exact, and so is Perfect's play.

mod common;

use std::collections::HashSet;
use std::num::NonZero;
use std::sync::atomic::AtomicBool;

use common::*;
use cuatro_engine::internal::{nodes, table_bytes};
use cuatro_engine::{Level, Outcome, Position, Side, SolveError, Solver};
use rand::Rng;

/// Every move to the end of the game, with no pruning and no table.
fn minimax(position: Position) -> i8 {
    match position.outcome() {
        Some(Outcome::Win(_)) => position.ply().div_ceil(2).cast_signed() - 22,
        Some(Outcome::Draw) => 0,
        None => moves(position).map(|(_, next)| -minimax(next)).max().unwrap(),
    }
}

#[test]
#[ignore = "needs ../shared/positions; .ci/run runs it where they are"]
fn the_published_positions_have_their_published_scores() {
    let mut solver = Solver::new(64).without_book();
    for (name, count) in SETS.into_iter().zip([1000, 1000, 1000, 1000, 30, 3]) {
        let solved = solved_set(name).expect("the published positions");
        for &(position, score) in &solved[..count] {
            assert_eq!(solver.score(position, &NEVER), Ok(score), "{name}: {position:?}");
        }
    }
}

#[test]
fn late_positions_agree_with_plain_minimax() {
    let (mut rng, mut solver) = (seeded(1), Solver::new(1));
    let mut outcomes = HashSet::new();
    for round in 0..600 {
        let ply = rng.random_range(29..42);
        let position = match round % 2 {
            0 => random_position(&mut rng, ply),
            _ => quiet_position(&mut rng, ply),
        };
        let mut expected = [None; 7];
        for (column, next) in moves(position) {
            expected[usize::from(column.get()) - 1] = Some(-minimax(next));
        }
        assert_eq!(solver.columns(position, &NEVER), Ok(expected), "{position:?}");
        let score = solver.score(position, &NEVER).unwrap();
        assert_eq!(Some(score), expected.into_iter().flatten().max(), "{position:?}");
        outcomes.insert(score.signum());
    }
    assert_eq!(outcomes.len(), 3);
}

#[test]
fn a_mirrored_position_has_mirrored_scores() {
    // Two solvers, because mirror images share their entries in a table.
    let (mut rng, mut left, mut right) = (seeded(2), Solver::new(16), Solver::new(16));
    for ply in (14..30).cycle().take(64) {
        let position = quiet_position(&mut rng, ply);
        let mut scores = left.columns(position, &NEVER).unwrap();
        scores.reverse();
        assert_eq!(right.columns(position.mirrored(), &NEVER), Ok(scores), "{position:?}");
    }
}

#[test]
fn the_smallest_table_gives_the_same_scores() {
    let (mut rng, mut small, mut large) = (seeded(3), Solver::new(0), Solver::new(64));
    for _ in 0..20 {
        let position = quiet_position(&mut rng, 12);
        assert_eq!(small.score(position, &NEVER), large.score(position, &NEVER), "{position:?}");
    }
}

#[test]
fn only_the_centre_wins_on_the_empty_board() {
    let scores = Solver::new(1).columns(Position::default(), &NEVER);
    assert_eq!(scores, Ok([-2, -1, 0, 1, 0, -1, -2].map(Some)));
}

#[test]
fn outcomes_and_targets_agree_with_scores() {
    let (mut rng, mut exact, mut rough) = (seeded(5), Solver::new(16), Solver::new(16));
    let mut seen = HashSet::new();
    for ply in (16..38_u8).cycle().take(200) {
        let position = quiet_position(&mut rng, ply);
        let outcome = |score: i8| match score {
            0 => Outcome::Draw,
            _ if (score > 0) == ply.is_multiple_of(2) => Outcome::Win(Side::First),
            _ => Outcome::Win(Side::Second),
        };
        let score = exact.score(position, &NEVER).unwrap();
        assert_eq!(rough.outcome(position, &NEVER), Ok(outcome(score)), "{position:?}");
        let columns = exact.columns(position, &NEVER).unwrap().map(|score| score.map(outcome));
        assert_eq!(rough.column_outcomes(position, &NEVER), Ok(columns), "{position:?}");
        for target in [i8::MIN, score, score + 1, i8::MAX] {
            assert_eq!(rough.reaches(position, target, &NEVER), Ok(target <= score));
        }
        seen.insert(outcome(score));
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn an_outcome_is_less_work_than_a_score() {
    let [mut exact, mut rough] = [16, 16].map(|mib| Solver::new(mib).without_book());
    exact.score(position("4453267712"), &NEVER).unwrap();
    rough.outcome(position("4453267712"), &NEVER).unwrap();
    assert!(nodes(&rough) * 2 < nodes(&exact), "{} and {}", nodes(&rough), nodes(&exact));
}

#[test]
fn solvers_that_share_a_table_search_a_position_once() {
    let mut first = Solver::new(16).without_book();
    let mut second = first.share();
    let scores = first.columns(position("364275617612"), &NEVER);
    assert_eq!(second.columns(position("364275617612"), &NEVER), scores);
    assert!(nodes(&first) > 0);
    assert_eq!(nodes(&second), 0);
}

#[test]
fn several_threads_find_the_same_scores_even_on_a_small_table() {
    let (mut rng, mut alone) = (seeded(6), Solver::new(32).without_book());
    for (threads, table_mib) in [(2, 16), (3, 1), (8, 4)] {
        let team = Solver::new(table_mib).without_book();
        let mut team = team.with_threads(NonZero::new(threads).unwrap());
        for ply in [9, 10, 10, 11] {
            let position = quiet_position(&mut rng, ply);
            assert_eq!(team.score(position, &NEVER), alone.score(position, &NEVER), "{position:?}");
        }
        let stopped = team.score(position("4"), &AtomicBool::new(true));
        assert_eq!(stopped, Err(SolveError::Stopped));
    }
}

#[test]
fn a_table_that_the_system_refuses_is_made_smaller() {
    let mut solver = Solver::new(usize::MAX);
    assert!(table_bytes(&solver) < 1 << 57);
    assert_eq!(solver.score(position("12345671234567"), &NEVER), Ok(11));
}

/// Any change to the search, its table or its guide shows here. Take the new counts if
/// `bench/run solver` says that the change is for the better.
#[test]
fn node_counts_are_pinned() {
    let counts = ["12345671234567", "3642756176", "4453267712", "4444412356"].map(|moves| {
        let mut solver = Solver::new(64).without_book();
        (solver.score(position(moves), &NEVER).unwrap(), nodes(&solver))
    });
    assert_eq!(counts, [(11, 133), (2, 233_846), (-5, 96_228), (-2, 159_186)]);
}

#[test]
fn perfect_never_gives_up_a_win_or_a_draw_over_many_games() {
    let mut solver = Solver::new(128);
    for (seed, rival) in (0..200).zip([Level::Easy, Level::Medium, Level::Hard].iter().cycle()) {
        assert!(perfect_keeps_its_score(&mut solver, *rival, seed), "{rival:?}, seed {seed}");
    }
}

#[test]
fn perfect_varies_among_equal_moves_only() {
    // Either end of the open pair wins with the fourth disc.
    let (open_pair, mut solver) = (position("4455"), Solver::new(1));
    let choose =
        |seed| solver.best_move(open_pair, &mut seeded(seed), &NEVER).unwrap().column.get();
    assert_eq!((0..40).map(choose).collect::<HashSet<_>>(), HashSet::from([3, 6]));
}

#[test]
fn a_stopped_search_says_so_and_spoils_nothing() {
    let (middle, mut solver) = (position("3642756176"), Solver::new(16).without_book());
    assert_eq!(solver.score(middle, &AtomicBool::new(true)), Err(SolveError::Stopped));
    assert_eq!(solver.score(middle, &NEVER), Solver::new(16).score(middle, &NEVER));
}

#[test]
fn a_finished_game_has_no_score() {
    assert_eq!(Solver::new(1).score(position("1212121"), &NEVER), Err(SolveError::GameOver));
}

//! The solver is exact, with its book and without, and so is Perfect's play.

mod common;

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use common::*;
use cuatro_engine::internal::{book, nodes};
use cuatro_engine::{Level, Outcome, Position, SolveError, Solver};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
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
#[ignore = "needs ../shared/positions; tests/run runs it where they are"]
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
fn the_book_holds_every_position_up_to_ply_8_and_agrees_with_itself() {
    let book = book::Book::built_in();
    let (mut positions, mut keys) = (HashSet::from([Position::default()]), HashSet::new());
    let known = |position: Position| match position.outcome() {
        Some(_) => minimax(position),
        None => book.score(position).unwrap(),
    };
    for _ in 0..book::PLIES {
        let mut deeper = HashSet::new();
        for position in positions {
            let best = moves(position).map(|(_, next)| -known(next)).max();
            assert_eq!(book.score(position), best, "{position:?}");
            keys.insert(book::key(position));
            deeper.extend(moves(position).map(|(_, next)| next).filter(|&next| !is_won(next)));
        }
        positions = deeper;
    }
    let deepest: HashSet<_> = positions.into_iter().map(book::key).collect();
    assert_eq!(deepest.len(), 91_295);
    assert_eq!(book.entries().count(), keys.len() + deepest.len());
}

#[test]
fn a_sample_of_the_book_is_solved_again_without_it() {
    let (mut rng, mut solver) = (seeded(4), Solver::new(64).without_book());
    for ply in [6, 7, 7].into_iter().chain([8; 37]) {
        let position = quiet_position(&mut rng, ply);
        let score = solver.score(position, &NEVER).ok();
        assert_eq!(book::Book::built_in().score(position), score, "{position:?}");
    }
}

/// Any change to the search, its table or its guide shows here. Take the new counts if
/// `bench/run solver` says that the change is for the better.
#[test]
fn node_counts_are_pinned() {
    let counts = ["12345671234567", "3642756176", "4453267712", "4444412356"].map(|moves| {
        let mut solver = Solver::new(64).without_book();
        (solver.score(position(moves), &NEVER).unwrap(), nodes(&solver))
    });
    assert_eq!(counts, [(11, 133), (2, 229_977), (-5, 95_942), (-2, 158_462)]);
}

#[test]
fn perfect_never_gives_up_a_win_or_a_draw() {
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
    let (middle, mut solver) = (position("3642756176"), Solver::new(16));
    assert_eq!(solver.score(middle, &AtomicBool::new(true)), Err(SolveError::Stopped));
    assert_eq!(solver.score(middle, &NEVER), Solver::new(16).score(middle, &NEVER));
}

#[test]
fn a_finished_game_has_no_score() {
    assert_eq!(Solver::new(1).score(position("1212121"), &NEVER), Err(SolveError::GameOver));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_book_is_read_whole_or_not_at_all(
        entries in prop::collection::btree_map(0..1_u32 << 24, -18..=18_i8, 1..20),
        (place, byte) in any::<(prop::sample::Index, u8)>(),
    ) {
        let records = entries.iter().map(|(&key, &score)| book::record(key, score));
        let mut bytes: Vec<_> = records.flatten().collect();
        prop_assert!(book::Book::parse(&bytes).unwrap().entries().eq(entries.clone()));
        prop_assert!(book::Book::parse(&bytes[1..]).is_none());
        prop_assert!(book::Book::parse(&bytes.repeat(2)).is_none());

        *place.get_mut(&mut bytes) = byte;
        if let Some(damaged) = book::Book::parse(&bytes) {
            prop_assert!(damaged.entries().all(|(_, score)| score.abs() <= 18));
            prop_assert!(damaged.entries().is_sorted_by(|a, b| a.0 < b.0));
        }
    }
}

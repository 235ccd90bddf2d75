//! The opening books are whole and exact, and agree with each other.

mod common;

use std::collections::HashSet;

use common::*;
use cuatro_engine::internal::deep_book::{self, DeepBook};
use cuatro_engine::internal::{book, nodes};
use cuatro_engine::{Position, Solver};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::Rng;

/// The unfinished positions that `plies` more moves lead to, mirror images included.
fn descendants(position: Position, plies: u8) -> Vec<Position> {
    (0..plies).fold(vec![position], |level, _| {
        let mut seen = HashSet::new();
        let next = level.into_iter().flat_map(moves).map(|(_, next)| next);
        next.filter(|&next| !is_won(next) && seen.insert(next)).collect()
    })
}

#[test]
fn the_book_holds_every_position_up_to_ply_8_and_agrees_with_itself() {
    let book = book::Book::built_in();
    let (mut positions, mut keys) = (HashSet::from([Position::default()]), HashSet::new());
    let known = |position: Position| match position.outcome() {
        Some(_) => position.ply().div_ceil(2).cast_signed() - 22,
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

#[test]
fn the_deep_book_is_well_formed() {
    assert!(DeepBook::parse(include_bytes!("../data/deep-book.bin")).is_some());
    let mut blank = deep_book::blank();
    assert_eq!(DeepBook::parse(&blank).map(DeepBook::known), Some(0));
    assert!(DeepBook::parse(&blank[..blank.len() - 1]).is_none());
    blank[0] ^= 1;
    assert!(DeepBook::parse(&blank).is_none());
}

#[test]
fn each_mirror_pair_has_a_slot_of_its_own() {
    let (mut rng, mut bytes, mut written) = (seeded(7), deep_book::blank(), Vec::new());
    let mut seen = HashSet::new();
    for _ in 0..100_000 {
        let position = random_position(&mut rng, deep_book::PLY);
        if seen.insert(position) {
            seen.insert(position.mirrored());
            let (book, score) = (DeepBook::unchecked(&bytes), rng.random_range(-15..=15));
            assert_eq!(book.score(position), None, "{position:?}");
            book.slot(position).unwrap().write(&mut bytes, score);
            written.push((position, score));
        }
    }
    let book = DeepBook::parse(&bytes).unwrap();
    assert_eq!(book.known(), written.len());
    for (position, score) in written {
        assert_eq!([position, position.mirrored()].map(|it| book.score(it)), [Some(score); 2]);
    }
}

#[test]
fn a_sample_of_the_deep_book_is_solved_again_without_it() {
    let (mut rng, mut solver) = (seeded(8), Solver::new(64).without_book());
    for _ in 0..300 {
        let position = quiet_position(&mut rng, deep_book::PLY);
        let score = solver.score(position, &NEVER).ok();
        assert_eq!(DeepBook::built_in().score(position), score, "{position:?}");
    }
}

#[test]
fn the_deep_book_is_whole_and_gives_every_score_of_8_discs_again() {
    let mut keys = HashSet::new();
    for position in descendants(Position::default(), book::PLIES) {
        if keys.insert(book::key(position)) {
            let best = Solver::book_columns(position).unwrap().into_iter().flatten().max();
            assert_eq!(book::Book::built_in().score(position), best, "{position:?}");
        }
    }
    assert_eq!(keys.len(), 91_295);
    assert_eq!(DeepBook::built_in().known(), 5_832_236);
}

#[test]
#[ignore = "needs ../shared/positions; .ci/run runs it where they are"]
fn the_published_positions_keep_their_scores_with_the_books() {
    for name in SETS {
        let solved = solved_set(name).expect("the published positions");
        for (position, score) in solved {
            let expected = (position.ply() <= deep_book::PLY).then_some(score);
            assert_eq!(Solver::book_score(position), expected, "{name}: {position:?}");
        }
    }
}

#[test]
fn positions_of_9_to_11_discs_need_no_search() {
    let (mut rng, mut plain) = (seeded(9), Solver::new(64).without_book());
    let mut solver = Solver::new(1);
    for ply in [9, 10, 10, 11, 11, 11] {
        let position = quiet_position(&mut rng, ply);
        let expected = plain.columns(position, &NEVER);
        assert_eq!(solver.columns(position, &NEVER), expected, "{position:?}");
    }
    assert_eq!(nodes(&solver), 0);
}

#[test]
fn the_deep_book_shortens_searches_one_disc_beyond_it_and_changes_no_score() {
    let (mut rng, mut helped, mut alone) =
        (seeded(13), Solver::new(16), Solver::new(16).without_book());
    for _ in 0..40 {
        let position = quiet_position(&mut rng, deep_book::PLY + 1);
        assert_eq!(helped.score(position, &NEVER), alone.score(position, &NEVER), "{position:?}");
    }
    assert!(nodes(&helped) < nodes(&alone));
}

#[test]
fn the_book_alone_answers_early_positions_and_no_others() {
    let early = position("4453");
    assert_eq!(Solver::book_score(early), Some(-2));
    assert_eq!(Solver::book_columns(early), Solver::new(1).columns(early, &NEVER).ok());
    for other in ["12345671234567", "1212121"].map(position) {
        assert_eq!((Solver::book_score(other), Solver::book_columns(other)), (None, None));
    }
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

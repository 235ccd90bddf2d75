//! The opening books are exact, agree with each other, and may have gaps.

mod common;

use std::collections::HashSet;

use common::*;
use cuatro_engine::internal::deep_book::{self, DeepBook};
use cuatro_engine::internal::{Books, book, nodes, with_books};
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
    let positions = (0..2_000_000).map(|_| random_position(&mut rng, deep_book::PLY));
    let held = positions.filter_map(|it| Some((it, DeepBook::built_in().score(it)?)));
    let sample: Vec<_> = held.take(300).collect();
    assert_eq!(sample.len(), 300);
    for (position, score) in sample {
        assert_eq!(solver.score(position, &NEVER), Ok(score), "{position:?}");
    }
}

/// Every entry of 8 discs is checked whose moves the deep book can score: all, once it is whole.
#[test]
fn the_two_books_agree() {
    let (mut keys, mut checked) = (HashSet::new(), 0);
    for position in descendants(Position::default(), book::PLIES) {
        if keys.insert(book::key(position))
            && let Some(scores) = Solver::book_columns(position)
        {
            let best = scores.into_iter().flatten().max();
            assert_eq!(book::Book::built_in().score(position), best, "{position:?}");
            checked += usize::from(wins(position).is_empty());
        }
    }
    println!("{checked} entries with no immediate win were checked");
    assert!(checked > 0);
}

/// The books are only ever asked about positions of up to 12 discs.
#[test]
#[ignore = "needs ../shared/positions; tests/run runs it where they are"]
fn the_published_positions_keep_their_scores_with_the_books() {
    let mut solver = Solver::new(64);
    for name in SETS {
        let solved = solved_set(name).expect("the published positions");
        for &(position, score) in &solved {
            assert!(Solver::book_score(position).is_none_or(|it| it == score), "{position:?}");
        }
        let between = solved.iter().filter(|(position, _)| (9..=12).contains(&position.ply()));
        for &(position, score) in between.take(10) {
            assert_eq!(solver.score(position, &NEVER), Ok(score), "{name}: {position:?}");
        }
    }
}

#[test]
fn gaps_in_the_deep_book_are_searched_and_what_it_holds_is_not() {
    let (root, mut plain) = (position("444443332"), Solver::new(32).without_book());
    let leaves = descendants(root, deep_book::PLY - root.ply());
    let expected = plain.columns(root, &NEVER);
    let [none, most, all] = [0.0, 0.8, 1.0].map(|share| {
        let (mut rng, mut bytes) = (seeded(9), deep_book::blank());
        for &leaf in leaves.iter().filter(|_| rng.random_bool(share)) {
            let slot = DeepBook::unchecked(&bytes).slot(leaf).unwrap();
            slot.write(&mut bytes, plain.score(leaf, &NEVER).unwrap());
        }
        let books = Books { deep: DeepBook::unchecked(bytes.leak()), ..Books::NONE };
        let mut solver = with_books(Solver::new(16), books);
        assert_eq!(solver.columns(root, &NEVER), expected, "with {share} of the book");
        for position in (0..3).flat_map(|plies| descendants(root, plies)) {
            let proved = books.score(position);
            assert!(proved.is_none() || proved == plain.score(position, &NEVER).ok());
        }
        nodes(&solver)
    });
    assert!(none > most && most > all && all == 0, "{none}, {most} and {all} nodes");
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

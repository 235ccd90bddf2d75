//! The pool of fair openings.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use cuatro_engine::internal::openings;
use cuatro_engine::{Position, Solver};
use rand::SeedableRng;
use rand::rngs::StdRng;

fn position(moves: &str) -> Position {
    Position::from_moves(moves).unwrap()
}

#[test]
fn every_opening_is_a_draw_with_two_or_more_drawing_moves() {
    let (mut solver, never) = (Solver::new(1), AtomicBool::new(false));
    for moves in openings::all() {
        assert_eq!(position(moves).ply(), openings::PLIES, "{moves}");
        assert_eq!(solver.score(position(moves), &never), Ok(0), "{moves}");
        let scores = solver.columns(position(moves), &never).unwrap();
        assert!(scores.iter().filter(|&&score| score == Some(0)).count() >= 2, "{moves}");
    }
}

#[test]
fn the_pool_has_417_positions_and_no_mirror_pair() {
    let mut seen = HashSet::new();
    for moves in openings::all() {
        assert!(!seen.contains(&position(moves).mirrored()), "{moves}");
        assert!(seen.insert(position(moves)), "{moves}");
    }
    assert_eq!(seen.len(), 417);
}

#[test]
fn picks_cover_the_pool_and_its_mirror_images_and_nothing_else() {
    let mut rng = StdRng::seed_from_u64(1);
    let picked: HashSet<_> = (0..20_000).map(|_| position(&openings::pick(&mut rng))).collect();
    let pool = openings::all().map(position).flat_map(|position| [position, position.mirrored()]);
    assert_eq!(picked, pool.collect());
}

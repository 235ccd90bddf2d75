//! Fair openings: six-disc positions that are drawn, and in which the side to move has two or
//! more drawing moves. The example `openings` writes the pool from the opening book.

use rand::Rng;
use rand::seq::IteratorRandom;

/// The discs in every opening. It is even, so the side that starts is the one to move.
pub const PLIES: u8 = 6;

/// The pool, as move strings, with one position for each mirror pair.
pub fn all() -> impl Iterator<Item = &'static str> {
    include_str!("../data/openings.txt").lines()
}

/// The move string of an opening from the pool, mirrored half of the time.
pub fn pick(rng: &mut impl Rng) -> String {
    either_way(all().choose(rng).expect("the pool is not empty"), rng)
}

/// The move string, or half of the time its mirror image.
pub fn either_way(moves: &str, rng: &mut impl Rng) -> String {
    let mirrored = || moves.bytes().map(|digit| char::from(b'1' + b'7' - digit)).collect();
    if rng.random() { mirrored() } else { moves.to_owned() }
}

//! The engine's puzzles by their ids, and which one comes next.

use std::{collections::HashSet, sync::LazyLock};

use cuatro_engine::internal::coach::puzzle::{self, Puzzle};
use cuatro_protocol::coach::{Mistake, PuzzleTry};
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::record;
use crate::{base::ids::PlayerId, coach::wire};

/// The next puzzle is one of this many that lie nearest the player's rating.
const NEAREST: usize = 60;
/// A new player's puzzles have at most this many discs: a crowded board hides even a win in one.
const FIRST_DISCS: usize = 14;
/// After this many are solved, each further one allows one more disc.
const FIRST_PUZZLES: usize = 5;
/// A prime larger than the pool, so that each daily puzzle comes once before any comes again.
const DAILY_STRIDE: usize = 104_729;

pub fn id(puzzle: &Puzzle) -> String {
    format!("{:x}", puzzle.key())
}

pub fn find(id: &str) -> Option<&'static Puzzle> {
    puzzle::find(u64::from_str_radix(id, 16).ok()?)
}

/// The daily puzzle, a win in three or four. It is the same on every server.
pub fn daily(day: u32) -> &'static Puzzle {
    static POOL: LazyLock<Vec<&Puzzle>> = LazyLock::new(|| {
        puzzle::all().iter().filter(|puzzle| matches!(puzzle.discs(), 3 | 4)).collect()
    });
    POOL[day as usize % POOL.len() * DAILY_STRIDE % POOL.len()]
}

/// A puzzle that has not counted for the player yet. The choice stays the same until their rating next changes, so a
/// reload does not skip it.
pub fn next(
    player: PlayerId,
    tries: &[PuzzleTry],
    theme: Option<Mistake>,
    today: u32,
) -> Option<&'static Puzzle> {
    let counted = tries.iter().filter(|tried| tried.change.is_some());
    let done = counted.filter_map(|tried| find(&tried.id)).chain([daily(today)]);
    let done: HashSet<_> = done.map(std::ptr::from_ref).collect();
    let fits = |puzzle: &&Puzzle| {
        !done.contains(&std::ptr::from_ref(*puzzle))
            && theme.is_none_or(|theme| wire::mistake(puzzle.theme) == theme)
    };
    let mut open: Vec<_> = puzzle::all().iter().filter(fits).collect();
    let solved = tries.iter().filter(|tried| tried.solved).count();
    // Some themes arise only on a fuller board. For those, the emptiest that is left will do.
    let emptiest = open.iter().map(|puzzle| puzzle.moves.len()).min()?;
    let discs = emptiest.max(FIRST_DISCS + solved.saturating_sub(FIRST_PUZZLES));
    open.retain(|puzzle| puzzle.moves.len() <= discs);
    let rating = record::rating(tries);
    let distance = |puzzle: &&Puzzle| rating.abs_diff(puzzle.rating.into());
    // Many puzzles share a rating, so all that are as near as the furthest of the nearest get the same chance.
    let last = open.len().min(NEAREST).checked_sub(1)?;
    let reach = distance(open.select_nth_unstable_by_key(last, distance).1);
    open.retain(|puzzle| distance(puzzle) <= reach);
    let seed = player.0.cast_unsigned().rotate_left(20) ^ done.len() as u64;
    open.choose(&mut StdRng::seed_from_u64(seed)).copied()
}

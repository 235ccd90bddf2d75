//! The sparring rival: ten strengths, whose mistakes are the ones that people make.
//!
//! It never drops a disc at random. It overlooks a four, above all a diagonal one; or it moves in
//! haste, minding its own lines and not the reply; or it does not look far enough.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::search::Search;
use super::{HARD_NODES, candidates, deepen};
use crate::bitboard::{self, ACROSS, UP};
use crate::{Position, Thought};

/// From 1, below a novice, to 10, which plays as Hard does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Strength(u8);

impl Strength {
    /// The strength with this number, if it is from 1 to 10.
    pub const fn new(number: u8) -> Option<Self> {
        match number {
            1..=10 => Some(Self(number)),
            _ => None,
        }
    }

    /// Its number.
    pub const fn get(self) -> u8 {
        self.0
    }
}

struct Habits {
    /// The chance in 100 of overlooking a rival's horizontal four. See [`overlooks`].
    blind: u32,
    /// The chance in 100 of looking no further than its own disc.
    hasty: u32,
    sight: Sight,
}

enum Sight {
    /// To this depth, taking any move within this margin of the best.
    Plies(u8, i16),
    /// Ever deeper, within this many positions.
    Nodes(u64),
}

/// Tuned with `examples/sparring.rs`, so that each strength scores about 70% against the one
/// before.
const HABITS: [Habits; 10] = [
    Habits { blind: 92, hasty: 100, sight: Sight::Plies(1, 0) },
    Habits { blind: 44, hasty: 85, sight: Sight::Plies(2, 14) },
    Habits { blind: 15, hasty: 55, sight: Sight::Plies(2, 12) },
    Habits { blind: 5, hasty: 26, sight: Sight::Plies(3, 12) },
    Habits { blind: 2, hasty: 18, sight: Sight::Plies(4, 11) },
    Habits { blind: 1, hasty: 7, sight: Sight::Plies(5, 7) },
    Habits { blind: 0, hasty: 0, sight: Sight::Nodes(1_600) },
    Habits { blind: 0, hasty: 0, sight: Sight::Nodes(10_000) },
    Habits { blind: 0, hasty: 0, sight: Sight::Nodes(58_000) },
    Habits { blind: 0, hasty: 0, sight: Sight::Nodes(HARD_NODES) },
];
/// A hasty move is any that looks about as good as the best.
const HASTY_MARGIN: i16 = 14;

/// The move that `strength` plays, or `None` if the game is over. `pause` is called several times
/// a millisecond.
pub fn spar(
    position: Position,
    strength: Strength,
    rng: &mut impl Rng,
    pause: fn(),
) -> Option<Thought> {
    if position.outcome().is_some() {
        return None;
    }
    let habits = &HABITS[usize::from(strength.0 - 1)];
    let (ranking, search) = match habits.sight {
        Sight::Nodes(budget) => {
            let mut search = Search::new(budget, true, pause);
            (deepen(&mut search, position), search)
        }
        Sight::Plies(depth, margin) => {
            let (moves, overlooked) = noticed_moves(position, habits.blind, rng);
            // A rival that has overlooked a four must move in haste, since any deeper search would
            // find it.
            let hasty = overlooked || rng.random_ratio(habits.hasty, 100);
            let (depth, margin) = if hasty { (1, HASTY_MARGIN) } else { (depth, margin) };
            let mut search = Search::new(HARD_NODES, false, pause);
            (search.rank(position, moves, depth, margin, None)?, search)
        }
    };
    let column = *ranking.choices.choose(rng)?;
    Some(Thought { column, depth: ranking.depth, nodes: search.nodes() })
}

/// The moves to choose among, and whether a four on the board went unseen.
fn noticed_moves(position: Position, blind: u32, rng: &mut impl Rng) -> (u64, bool) {
    let (playable, wins) = (position.playable(), position.winning_moves());
    let blocks = playable & position.rival_threats() & !wins;
    let mut unseen = 0;
    // People see their own lines twice as well as the rival's.
    for (cells, discs, blind) in
        [(wins, position.mover, blind / 2), (blocks, position.rival(), blind)]
    {
        let each =
            position.board.each_column().map(|it| cells & it.cells()).filter(|&cell| cell != 0);
        let seen = each.filter(|&cell| !overlooks(discs | cell, blind, rng)).sum::<u64>();
        if seen != 0 {
            return (seen, unseen != 0);
        }
        unseen |= cells;
    }
    match playable & !unseen {
        0 => (candidates(position), false),
        others => (others, unseen != 0),
    }
}

/// Whether the four in `discs` goes unseen: a column is the easiest to see, a diagonal the hardest.
fn overlooks(discs: u64, blind: u32, rng: &mut impl Rng) -> bool {
    let halves = match [UP, ACROSS].map(|step| bitboard::fours(discs, step) != 0) {
        [true, _] => 1,
        [_, true] => 2,
        _ => 3,
    };
    rng.random_ratio((blind * halves).min(200), 200)
}

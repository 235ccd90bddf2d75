//! The transposition table: bounds on the scores of positions already searched.
//!
//! An entry is one atomic word, so threads can share a table without locks. It identifies its
//! position exactly, not by a lossy hash, so a hit is never wrong. A key does not say how tall its
//! board is, so each board has a table of its own.
//!
//! ```text
//! bits 63..18 check   17..12 work   11..6 lower bound   5..0 upper bound
//! ```

use std::alloc::{Layout, handle_alloc_error};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use super::intrinsics::{self, Bucket, Buckets};
use crate::{Board, Position};

/// The multiplier is odd, so that no two keys give the same product.
pub(super) const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;
const CHECK_SHIFT: u32 = 18;
const WORK_SHIFT: u32 = 12;
const WORK: u64 = 0b11_1111 << WORK_SHIFT;
const LOWER_SHIFT: u32 = 6;
const BOUND: u64 = 0b11_1111;
/// Bounds are stored as their distance from this score, so that zero means "nothing known".
const BEYOND: i32 = 31;

/// On 7 × 6 most positions that are searched have this many discs or more. They are quickly solved
/// again, so they share a part of the table that is small enough to stay in the processor's cache.
const LATE_PLY: u8 = 25;
/// That part is one in so many buckets.
const LATE_SHARE: usize = 256;

/// A table for each board, made when it is first needed.
pub struct Tables {
    made: [OnceLock<Table>; Board::COUNT],
    classic_bytes: usize,
    other_bytes: usize,
}

impl Tables {
    pub fn new(classic_bytes: usize, other_bytes: usize) -> Self {
        Self { made: [const { OnceLock::new() }; Board::COUNT], classic_bytes, other_bytes }
    }

    pub fn of(&self, board: Board) -> &Table {
        let bytes = if board.is_classic() { self.classic_bytes } else { self.other_bytes };
        self.made[board.index()].get_or_init(|| Table::new(board, bytes))
    }

    pub fn clear(&self) {
        self.made.iter().filter_map(OnceLock::get).for_each(Table::clear);
    }
}

/// The table for the positions of one board.
pub struct Table {
    buckets: Buckets,
    /// How many of the first buckets are for the positions from `late_ply` on.
    late_buckets: usize,
    late_ply: u8,
}

/// Where a position belongs in the table. Mirror images share a slot.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    bucket: &'a Bucket,
    check: u64,
}

impl Table {
    /// A table of `bytes`, or a smaller one if the system refuses that much.
    pub fn new(board: Board, bytes: usize) -> Self {
        // An entry has no room for the whole key, so the choice of bucket must determine the
        // remaining bits. That sets a least size, for each part of the table.
        let fewest = 1 << (CHECK_SHIFT - spare_bits(board));
        let buckets = Self::allocate(bytes, fewest * size_of::<Bucket>());
        let late_buckets = buckets.all().len() / LATE_SHARE;
        if board.is_classic() && late_buckets >= fewest {
            Self { buckets, late_buckets, late_ply: LATE_PLY }
        } else {
            Self { buckets, late_buckets: 0, late_ply: u8::MAX }
        }
    }

    fn allocate(bytes: usize, least: usize) -> Buckets {
        let bytes = bytes.max(least);
        if let Some(buckets) = Buckets::new(bytes) {
            return buckets;
        }
        // Memory is short, so leave the rest of the program at least as much as the table takes.
        let halves = std::iter::successors(Some(bytes / 2), |bytes| Some(bytes / 2));
        let mut sizes = halves.take_while(|&bytes| bytes >= 2 * least);
        let available = sizes.find(|&bytes| Buckets::new(bytes).is_some());
        let buckets = Buckets::new(available.map_or(least, |bytes| bytes / 2));
        buckets.unwrap_or_else(|| handle_alloc_error(Layout::new::<Bucket>()))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.buckets.all())
    }

    pub fn clear(&self) {
        self.buckets.all().iter().flatten().for_each(|entry| entry.store(0, Relaxed));
    }

    /// Finds the slot, and starts loading it.
    #[inline(always)]
    pub fn slot(&self, position: Position) -> Slot<'_> {
        let (key, spare) = (position.key(), spare_bits(position.board));
        let spread = key.min(position.board.mirror(key)).wrapping_mul(SPREAD << spare);
        let (late, early) = self.buckets.all().split_at(self.late_buckets);
        let buckets = std::hint::select_unpredictable(position.ply() >= self.late_ply, late, early);
        let bucket = &buckets[((u128::from(spread) * buckets.len() as u128) >> 64) as usize];
        intrinsics::prefetch(bucket);
        Slot { bucket, check: spread << (CHECK_SHIFT - spare) }
    }
}

/// The high bits that are zero in every key: a byte, unless the board has eight columns.
#[inline(always)]
fn spare_bits(board: Board) -> u32 {
    if board.columns() < 8 { 8 } else { 0 }
}

impl Slot<'_> {
    /// The lowest and the highest score that the position can have.
    #[inline(always)]
    pub fn bounds(self) -> (i32, i32) {
        let mut found = 0;
        for entry in self.bucket {
            let entry = entry.load(Relaxed);
            found = std::hint::select_unpredictable(self.owns(entry), entry, found);
        }
        (((found >> LOWER_SHIFT) & BOUND) as i32 - BEYOND, BEYOND - (found & BOUND) as i32)
    }

    /// Notes whether the score reaches `target`, which took `nodes` to find out. A full bucket
    /// gives up the entry that was the least work.
    #[inline(always)]
    pub fn record(self, target: i32, reached: bool, nodes: u64) {
        let mut choice = u64::MAX;
        for index in 0..self.bucket.len() {
            let entry = self.bucket[index].load(Relaxed);
            let worth = std::hint::select_unpredictable(self.owns(entry), 0, (entry & WORK) + 4);
            choice = choice.min(worth | index as u64);
        }
        let entry = &self.bucket[choice as usize % 4];
        let old = entry.load(Relaxed);
        let old = std::hint::select_unpredictable(self.owns(old), old, 0);
        let work = (u64::from((nodes | 1).ilog2() + 1) << WORK_SHIFT).max(old & WORK);
        let bounds = if reached {
            (((BEYOND + target) as u64) << LOWER_SHIFT) | (old & BOUND)
        } else {
            (old & (BOUND << LOWER_SHIFT)) | (BEYOND - (target - 1)) as u64
        };
        entry.store(self.check | work | bounds, Relaxed);
    }

    #[inline(always)]
    fn owns(self, entry: u64) -> bool {
        (entry ^ self.check) >> CHECK_SHIFT == 0
    }
}

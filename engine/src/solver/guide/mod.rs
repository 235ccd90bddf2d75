//! The guide: a small neural network that guesses which move has the shortest proof on 7 × 6.
//!
//! It only orders moves, so it decides how long a search takes and never what it finds. It works
//! in integers, so node counts are the same on every machine. A move's promise is
//! `output · max(0, sum of the rows of its features and its context's)`.

mod features;

use std::sync::LazyLock;

pub use features::{Context, MoveFeatures, NETWORKS, PLANES, ROWS};

/// The number of hidden units, which fill two vector registers.
pub const WIDTH: usize = 32;
/// Rows are padded to a power of two, which spares a bounds check on each.
const PADDED_ROWS: usize = ROWS.next_power_of_two();
/// The patterns of the six cells in one byte of a plane.
const PATTERNS: usize = 64;

static BUILT_IN: LazyLock<Guide> =
    LazyLock::new(|| Guide::from_weights(include_bytes!("../../../data/guide.bin")));

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16; WIDTH]);

impl Row {
    const ZERO: Self = Self([0; WIDTH]);

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        for unit in 0..WIDTH {
            self.0[unit] = self.0[unit].wrapping_add(other.0[unit]);
        }
    }
}

struct Network {
    output: Row,
    rows: Box<[Row; PADDED_ROWS]>,
    /// For each byte of each plane, the sum of the rows of each pattern of bits.
    patterns: Box<[Row; PLANES * 8 * PATTERNS]>,
}

pub struct Guide([Network; NETWORKS]);

impl Guide {
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// Reads one signed byte a weight: for each network its rows, then its output row.
    /// Missing weights are zero.
    pub fn from_weights(weights: &[u8]) -> Self {
        let mut weights = weights.iter().map(|&byte| i16::from(byte.cast_signed()));
        let mut next_row = || Row(std::array::from_fn(|_| weights.next().unwrap_or(0)));
        Self(std::array::from_fn(|_| {
            let mut rows = zeroed();
            rows[..ROWS].fill_with(&mut next_row);
            let mut patterns = zeroed();
            for (byte, sums) in patterns.chunks_mut(PATTERNS).enumerate() {
                for pattern in 1..PATTERNS {
                    sums[pattern] = sums[pattern & (pattern - 1)];
                    sums[pattern].add(&rows[byte * 8 + pattern.trailing_zeros() as usize]);
                }
            }
            Network { output: next_row(), rows, patterns }
        }))
    }

    #[inline(always)]
    pub fn ranker(&self, context: &Context) -> Ranker<'_> {
        let network = &self.0[context.network % NETWORKS];
        let mut sum = Row::ZERO;
        for plane in 0..PLANES {
            for byte in 0..8 {
                let pattern = (context.planes[plane] >> (8 * byte)) as usize % PATTERNS;
                sum.add(&network.patterns[(plane * 8 + byte) * PATTERNS + pattern]);
            }
        }
        for &row in &context.rows {
            sum.add(&network.rows[row as usize % PADDED_ROWS]);
        }
        Ranker { network, sum }
    }
}

/// The guide together with one node's context, ready to rank that node's moves.
pub struct Ranker<'a> {
    network: &'a Network,
    sum: Row,
}

impl Ranker<'_> {
    /// Higher for a move that should be tried sooner.
    #[inline(always)]
    pub fn promise(&self, features: &MoveFeatures) -> i32 {
        let mut sum = self.sum;
        for &row in &features.0 {
            sum.add(&self.network.rows[row as usize % PADDED_ROWS]);
        }
        let mut promise = 0;
        for unit in 0..WIDTH {
            promise += i32::from(sum.0[unit].max(0)) * i32::from(self.network.output.0[unit]);
        }
        promise
    }
}

fn zeroed<const N: usize>() -> Box<[Row; N]> {
    let rows = vec![Row::ZERO; N].into_boxed_slice();
    rows.try_into().unwrap_or_else(|_| unreachable!("the vector has N rows"))
}

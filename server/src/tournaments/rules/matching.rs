//! The cheapest way to pair people off: a weighted matching in a general graph.

use mwmatching::{Matching, SENTINEL};

/// Costs are capped at this, so that the matching's sums fit in 32 bits.
pub(super) const MAX_COST: u32 = 1_000_000;

/// Two people who may be paired, by their indices, and what that costs.
pub(super) type Choice = (usize, usize, u32);

/// As many pairs as the choices allow, and the cheapest such. Each has its lower index first.
pub(super) fn cheapest(choices: Vec<Choice>) -> Vec<[usize; 2]> {
    let weigh = |(a, b, cost): Choice| (a, b, (MAX_COST + 1 - cost.min(MAX_COST)) as i32);
    let mates = Matching::new(choices.into_iter().map(weigh).collect()).max_cardinality().solve();
    let pairs = mates.into_iter().enumerate().filter(|&(a, b)| b != SENTINEL && a < b);
    pairs.map(|(a, b)| [a, b]).collect()
}

/// Every pair of indices below `count` that are at most `reach` apart.
pub(super) fn neighbours(count: usize, reach: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |a| (a + 1..count.min(a + reach + 1)).map(move |b| (a, b)))
}

//! AVX2, prefetching and huge pages: the engine's only unsafe code.
//!
//! Each part is here for speed alone, and docs/programmers/solver.md gives what it gains.

#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapRaw};

use super::node::Node;
use super::search::{Search, Stopped};

/// Table entries that are read together: half a cache line.
pub type Bucket = [AtomicU64; 4];

/// Zeroed buckets straight from the system, on huge pages where it has them. A search touches
/// memory at random, so on small pages nearly every access also misses the TLB.
pub struct Buckets(MmapRaw);

impl Buckets {
    /// `None` if the system refuses the memory.
    pub fn new(bytes: usize) -> Option<Self> {
        let memory = MmapMut::map_anon(bytes).ok()?;
        // Only advice: small pages work too.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Some(Self(memory.into()))
    }

    #[inline(always)]
    pub fn all(&self) -> &[Bucket] {
        let count = self.0.len() / size_of::<Bucket>();
        // SAFETY: the mapping is private to `self`, writable, page-aligned and lives as long as
        // the slice. Any bytes are valid atomics, and it is never reached in another way.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), count) }
    }
}

/// Starts loading `bucket` into the cache.
#[inline(always)]
pub fn prefetch(bucket: &Bucket) {
    // SAFETY: every x86-64 processor has the instruction, and it changes no memory.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(bucket.as_ptr().cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = bucket;
}

/// Runs the search as compiled for this processor. Both builds come from the same source and
/// visit the same positions.
pub fn reaches(search: &mut Search, node: &Node, target: i32) -> Result<bool, Stopped> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
    {
        // SAFETY: the processor has every feature that the function is compiled with.
        return unsafe { with_avx2(search, node, target) };
    }
    portable(search, node, target)
}

pub fn portable(search: &mut Search, node: &Node, target: i32) -> Result<bool, Stopped> {
    search.step(node, target, portable)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2(search: &mut Search, node: &Node, target: i32) -> Result<bool, Stopped> {
    search.step(node, target, |search, node, target| with_avx2(search, node, target))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::Position;
    use crate::solver::guide::Guide;
    use crate::solver::table::Table;

    #[test]
    fn the_portable_build_visits_the_same_nodes() {
        let node = Node::new(Position::from_moves("3642756176").unwrap());
        for target in -3..=3 {
            let [fastest, portable] = [reaches, portable].map(|build| {
                let (table, never) = (Table::new(1 << 22), AtomicBool::new(false));
                let mut search = Search::new(&table, Guide::built_in(), &never);
                (build(&mut search, &node, target), search.nodes())
            });
            assert_eq!(fastest, portable);
        }
    }
}

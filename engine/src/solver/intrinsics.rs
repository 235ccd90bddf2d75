//! AVX2, prefetching and huge pages: the engine's only unsafe code.
//!
//! Each part is here for speed alone, and docs/programmers/solver.md gives what it gains.

#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapRaw};

/// Table entries that are read together: half a cache line.
pub type Bucket = [AtomicU64; 4];

/// Zeroed buckets straight from the system, on huge pages where it has them. A search touches
/// memory at random, so on small pages nearly every access also misses the TLB.
pub struct Buckets(MmapRaw);

impl Buckets {
    /// `None` if the system refuses the memory.
    pub fn new(bytes: usize) -> Option<Self> {
        let memory = MmapMut::map_anon(bytes).ok()?;
        // This is only advice to the system. Small pages work too.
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

/// Proof that the processor has AVX2 and the bit instructions that came with it.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
        {
            return Some(Self(()));
        }
        None
    }

    /// Runs `work`, compiled with those instructions. It must be marked `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt"))]
        unsafe fn with_features<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: only `detect` makes a `Self`, after finding every one of those features.
        unsafe { with_features(work) }
    }
}

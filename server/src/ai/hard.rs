//! Hard's moves. Its search depends only on the position, so recent results are cached. The random choice among equally
//! good moves is still made each time.

use std::{
    num::NonZero,
    sync::{Mutex, MutexGuard, PoisonError},
};

use cuatro_engine::{Column, Position, internal::hard_choices};
use lru::LruCache;
use rand::{rngs::StdRng, seq::IndexedRandom};

use super::pool;

/// This many positions take about 2 MiB.
const REMEMBERED: NonZero<usize> = NonZero::new(20_000).expect("not zero");

type Choices = LruCache<Position, Vec<Column>>;

pub struct HardMoves(Mutex<Choices>);

impl HardMoves {
    pub fn new() -> Self {
        Self(Mutex::new(LruCache::new(REMEMBERED)))
    }

    pub fn remembered(&self, position: Position, rng: &mut StdRng) -> Option<Column> {
        self.lock().get(&position)?.choose(rng).copied()
    }

    pub fn search(&self, position: Position, rng: &mut StdRng) -> Option<Column> {
        // Pupils play the same openings, so the job just ahead may have searched this position.
        self.remembered(position, rng).or_else(|| {
            let choices = hard_choices(position, pool::pause);
            let column = choices.choose(rng).copied();
            self.lock().put(position, choices);
            column
        })
    }

    fn lock(&self) -> MutexGuard<'_, Choices> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

//! The threads that search: the machine's moves, reviews and analyses.
//!
//! Each kind of work has threads of its own, so that a move never queues behind a review and
//! Easy's never behind Perfect's.

mod cpu_yield;
mod pool;

use std::{io, num::NonZero, sync::atomic::AtomicBool, thread};

use cuatro_engine::{
    self as engine, Position, Solver,
    internal::{Strength, pausing, spar, think_pausing},
};
use cuatro_protocol::{Column, ErrorCode};
use rand::{SeedableRng, rngs::StdRng};

use self::pool::Pool;
pub use self::pool::{Job, Priority};
use crate::base::{board::from_engine, machine::Machine};

/// For each of the two pools that solve, shared among its threads.
const TABLES_MIB: usize = 128;
/// With more threads, each one's table would be too small to be worth it.
const MAX_SOLVERS: usize = 4;

/// A longer queue would take longer than anyone waits. Moves have no such bound: there is at most
/// one for each room in memory.
const MAX_WAITING_STUDIES: usize = 16;

const MOVE_NICENESS: i32 = 5;
const STUDY_NICENESS: i32 = 10;

pub struct Ai {
    levels: Pool<()>,
    perfect: Pool<Solver>,
    studies: Pool<Solver>,
}

impl Ai {
    pub fn start() -> io::Result<Self> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let solvers = (cores / 2).clamp(1, MAX_SOLVERS);
        let solver = move || pausing(Solver::new(TABLES_MIB / solvers), cpu_yield::give_way);
        Ok(Self {
            levels: Pool::start("machine", (cores - 1).max(1), MOVE_NICENESS, || ())?,
            perfect: Pool::start("perfect", solvers, MOVE_NICENESS, solver)?,
            studies: Pool::start("review", solvers, STUDY_NICENESS, solver)?,
        })
    }

    pub fn choose(
        &self,
        position: Position,
        machine: Machine,
        seed: [u8; 32],
        priority: Priority,
    ) -> Job<Column> {
        let mut rng = StdRng::from_seed(seed);
        let level = match machine {
            Machine::Easy => engine::Level::Easy,
            Machine::Medium => engine::Level::Medium,
            Machine::Hard => engine::Level::Hard,
            Machine::Sparring(strength) => {
                return self.levels.run(priority, move |(), _| {
                    let thought =
                        spar(position, Strength::new(strength)?, &mut rng, cpu_yield::give_way);
                    Some(from_engine(thought?.column))
                });
            }
            Machine::Perfect => {
                return self.perfect.run(priority, move |solver, stop| {
                    Some(from_engine(solver.best_move(position, &mut rng, stop).ok()?.column))
                });
            }
        };
        self.levels.run(priority, move |(), _| {
            Some(from_engine(think_pausing(position, level, &mut rng, cpu_yield::give_way)?.column))
        })
    }

    /// Queues a review or an analysis, or says at once that the queue is full.
    pub fn study<A: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Solver, &AtomicBool) -> Option<A> + Send + 'static,
    ) -> Result<Job<A>, ErrorCode> {
        if self.studies.waiting() >= MAX_WAITING_STUDIES {
            return Err(ErrorCode::Busy);
        }
        Ok(self.studies.run(Priority::Later, work))
    }

    pub fn waiting(&self) -> [(&'static str, usize); 3] {
        [
            ("levels", self.levels.waiting()),
            ("perfect", self.perfect.waiting()),
            ("reviews", self.studies.waiting()),
        ]
    }
}

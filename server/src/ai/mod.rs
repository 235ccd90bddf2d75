//! The threads that search: the machine's moves, reviews and analyses.
//!
//! Each kind of work has a pool of its own, which may use every core, so that a move never queues
//! behind a review, nor Easy's behind Hard's. All that solve share one table.

mod cpu_yield;
mod fair_queue;
mod hard;
mod pool;
#[cfg(test)]
mod tests;

use std::{
    io,
    num::NonZero,
    sync::{Arc, atomic::AtomicBool},
    thread,
};

use cuatro_engine::{
    self as engine, Position, Solver,
    internal::{Strength, budget, pausing, solver_with_tables, spar, table_bytes, think_pausing},
};
use cuatro_protocol::{Column, ErrorCode};
use rand::{SeedableRng, rngs::StdRng};

pub use self::{
    cpu_yield::set_niceness,
    fair_queue::Asker,
    pool::{Job, Priority},
};
use self::{
    hard::HardMoves,
    pool::{Pool, Settings},
};
use crate::base::{board::from_engine, machine::Machine, memory::Memory};

/// Room for a class that asks for three things each. Moves need no such bound: there is at most
/// one for each room in memory.
const MAX_WAITING_AT_AN_ADDRESS: usize = 192;
const MAX_WAITING_STUDIES: usize = 768;

/// Above the number of jobs that one address can queue. Otherwise one address could use up the
/// paused threads, and other people's searches would then run without taking turns.
const MAX_PAUSED_STUDIES: usize = 256;
const MAX_PAUSED_MOVES: usize = 32;

/// From this sparring strength up, a search takes as long as Hard's.
const AS_SLOW_AS_HARD: u8 = 10;

const QUICK_NICENESS: i32 = 2;
const MOVE_NICENESS: i32 = 5;
const STUDY_NICENESS: i32 = 10;

pub struct Ai {
    /// Searches for the moves that take a few milliseconds at most.
    quick: Pool,
    hard: Pool,
    perfect: Pool,
    studies: Pool,
    hard_moves: Arc<HardMoves>,
    solver: Solver,
}

impl Ai {
    /// With no `table_mib`, the size of the solver's table is chosen from the memory available.
    pub fn start(table_mib: Option<usize>, memory: Memory) -> io::Result<Self> {
        let allowed_mib = memory.table_mib(table_mib);
        let asked_mib = table_mib.unwrap_or(allowed_mib);
        let solver = solver_with_tables(allowed_mib, Memory::other_table_mib(allowed_mib));
        let solver = pausing(solver, pool::pause);
        let mib = table_bytes(&solver) >> 20;
        if mib < asked_mib {
            tracing::warn!(asked_mib, mib, "memory is short, so the solver's table is smaller");
        }
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let pool = |name, most_paused: usize, niceness| {
            let most_paused = most_paused.min(memory.most_paused_searches());
            Pool::start(Settings { name, cores, most_paused, niceness })
        };
        Ok(Self {
            quick: pool("machine", 0, QUICK_NICENESS)?,
            // Hard's searches are all about equally long, so taking turns would only make each one late.
            hard: pool("hard", 0, MOVE_NICENESS)?,
            perfect: pool("perfect", MAX_PAUSED_MOVES, MOVE_NICENESS)?,
            studies: pool("review", MAX_PAUSED_STUDIES, STUDY_NICENESS)?,
            hard_moves: Arc::new(HardMoves::new()),
            solver,
        })
    }

    pub fn choose(
        &self,
        position: Position,
        machine: Machine,
        seed: [u8; 32],
        priority: Priority,
    ) -> Job<Column> {
        let rng = StdRng::from_seed(seed);
        match machine {
            Machine::Easy => self.quick_move(position, engine::Level::Easy, rng, priority),
            Machine::Medium => self.quick_move(position, engine::Level::Medium, rng, priority),
            Machine::Hard => self.hard_move(position, rng, priority),
            Machine::Sparring(strength) => self.sparring_move(position, strength, rng, priority),
            Machine::Perfect => self.perfect_move(position, rng, priority),
        }
    }

    fn quick_move(
        &self,
        position: Position,
        level: engine::Level,
        mut rng: StdRng,
        priority: Priority,
    ) -> Job<Column> {
        self.quick.run(priority, Asker::SERVER, move |_| {
            Some(from_engine(think_pausing(position, level, &mut rng, pool::pause)?.column))
        })
    }

    fn hard_move(&self, position: Position, mut rng: StdRng, priority: Priority) -> Job<Column> {
        if let Some(column) = self.hard_moves.remembered(position, &mut rng) {
            return Job::done(from_engine(column));
        }
        let moves = Arc::clone(&self.hard_moves);
        let search = move |_: &_| moves.search(position, &mut rng).map(from_engine);
        self.hard.run(priority, Asker::SERVER, search)
    }

    fn sparring_move(
        &self,
        position: Position,
        strength: u8,
        mut rng: StdRng,
        priority: Priority,
    ) -> Job<Column> {
        let pool = if strength < AS_SLOW_AS_HARD { &self.quick } else { &self.hard };
        pool.run(priority, Asker::SERVER, move |_| {
            Some(from_engine(
                spar(position, Strength::new(strength)?, &mut rng, pool::pause)?.column,
            ))
        })
    }

    fn perfect_move(&self, position: Position, mut rng: StdRng, priority: Priority) -> Job<Column> {
        let in_book = Solver::book_columns(position).is_some();
        let pool = if in_book { &self.quick } else { &self.perfect };
        let mut solver = self.solver.share();
        pool.run(priority, Asker::SERVER, move |stop| {
            Some(from_engine(solver.best_move(position, &mut rng, stop).ok()?.column))
        })
    }

    /// Queues work for the solver, or says at once that the queue is full. The work may be paused
    /// inside any call to the solver, so it must hold no lock across one.
    pub fn study<A: Send + 'static>(
        &self,
        asker: Asker,
        work: impl FnOnce(&mut Solver, &AtomicBool) -> Option<A> + Send + 'static,
    ) -> Result<Job<A>, ErrorCode> {
        if self.studies.waiting(Some(asker)) >= MAX_WAITING_AT_AN_ADDRESS
            || self.studies.waiting(None) >= MAX_WAITING_STUDIES
        {
            return Err(ErrorCode::Busy);
        }
        let mut solver = self.solver.share();
        Ok(self.studies.run(Priority::First, asker, move |stop| work(&mut solver, stop)))
    }

    /// Each column's score, or `None` if the position is too hard for its board's budget. A position in the book is
    /// answered at once, so a full queue cannot refuse it.
    pub fn columns(
        &self,
        asker: Asker,
        position: Position,
    ) -> Result<Job<Option<Vec<Option<i8>>>>, ErrorCode> {
        match Solver::book_columns(position) {
            Some(scores) => Ok(Job::done(Some(scores.to_vec()))),
            None => self.study(asker, move |solver, stop| {
                let scores = |solver: &mut Solver| solver.column_scores(position, stop);
                budget::attempt(solver, position.board(), stop, scores).ok()
            }),
        }
    }

    pub fn waiting(&self) -> [(&'static str, usize); 3] {
        [
            ("levels", self.quick.waiting(None) + self.hard.waiting(None)),
            ("perfect", self.perfect.waiting(None)),
            ("reviews", self.studies.waiting(None)),
        ]
    }
}

//! Several threads on one question, by a simplified ABDADA (Weill, 1996).
//!
//! Every thread searches the same tree on the same table. Near the root, a thread puts off a
//! move that another is searching, unless it is the first: that one usually settles its position,
//! so all threads enter it, and part ways deeper down.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use super::choice::ranked;
use super::search::{Search, Stopped};
use crate::Position;

/// More threads are started only if one cannot answer within this many nodes.
const NODES_ALONE: u64 = 20_000;
/// Threads divide the work within this many plies of the root.
const SHARED_PLIES: usize = 8;
const BUSY_BITS: u32 = 12;

/// Whether the score reaches `target`, and the nodes that all the threads searched.
pub fn reaches(
    search: &Search,
    threads: usize,
    position: Position,
    target: i32,
) -> (Result<bool, Stopped>, u64) {
    let mut alone = search.fork().within(NODES_ALONE);
    if let Ok(reached) = alone.reaches(position, target) {
        return (Ok(reached), alone.nodes());
    }
    let team = Team {
        busy: (0..1 << BUSY_BITS).map(|_| AtomicU64::new(0)).collect(),
        done: AtomicBool::new(false),
    };
    let work = || {
        let mut worker = Worker { search: search.fork(), team: &team, path: Vec::new() };
        (worker.answer(position, target), worker.search.nodes())
    };
    thread::scope(|scope| {
        // If the system refuses a thread, the others do its part.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
        let (mut answer, mut nodes) = work();
        for helper in helpers {
            let (theirs, searched) = helper.join().expect("a search does not panic");
            (answer, nodes) = (answer.or(theirs), nodes + searched);
        }
        (answer.ok_or(Stopped), nodes + alone.nodes())
    })
}

struct Team {
    /// The keys of positions being searched. A collision costs time, never exactness.
    busy: Vec<AtomicU64>,
    done: AtomicBool,
}

impl Team {
    fn mark(&self, position: Position) -> &AtomicU64 {
        let hash = position.key().wrapping_mul(super::table::SPREAD);
        &self.busy[(hash >> (u64::BITS - BUSY_BITS)) as usize]
    }
}

/// Why a thread left a position with no answer.
enum Left {
    Stopped,
    /// Another thread has answered a question that this one was a part of.
    Overtaken,
}

struct Worker<'a> {
    search: Search<'a>,
    team: &'a Team,
    /// The questions under way, from the root down.
    path: Vec<(Position, i32)>,
}

impl Worker<'_> {
    /// `None` if the search was stopped, or if another thread has the answer.
    fn answer(&mut self, position: Position, target: i32) -> Option<bool> {
        while !self.team.done.load(Relaxed) {
            match self.reaches(position, target) {
                Ok(reached) => {
                    self.team.done.store(true, Relaxed);
                    return Some(reached);
                }
                Err(Left::Stopped) => break,
                // The table lost that answer before this thread could use it.
                Err(Left::Overtaken) => {}
            }
        }
        None
    }

    fn reaches(&mut self, position: Position, target: i32) -> Result<bool, Left> {
        if let Some(reached) = self.search.known(position, target) {
            return Ok(reached);
        }
        let shared = self.path.len() < SHARED_PLIES;
        let Some(children) = shared.then(|| ranked(position, target)).flatten() else {
            return self.search.reaches(position, target).map_err(|Stopped| Left::Stopped);
        };
        let before = self.search.nodes();
        self.path.push((position, target));
        let result = self.any_refuted(children, 1 - target);
        self.path.pop();
        match result {
            Ok(reached) => {
                self.search.record(position, target, reached, self.search.nodes() - before);
                Ok(reached)
            }
            Err(Left::Overtaken) => self.search.known(position, target).ok_or(Left::Overtaken),
            stopped => stopped,
        }
    }

    /// Whether the rival fails to reach `target` in one of `children`.
    fn any_refuted(&mut self, mut children: Vec<Position>, target: i32) -> Result<bool, Left> {
        if children.iter().any(|&child| self.search.known(child, target) == Some(false)) {
            return Ok(true);
        }
        let (count, mut index) = (children.len(), 0);
        while let Some(&child) = children.get(index) {
            let mark = self.team.mark(child);
            if (1..count).contains(&index) && mark.load(Relaxed) == child.key() {
                children.push(child);
            } else {
                if self.is_overtaken() {
                    return Err(Left::Overtaken);
                }
                mark.store(child.key(), Relaxed);
                let reached = self.reaches(child, target);
                mark.store(0, Relaxed);
                if !reached? {
                    return Ok(true);
                }
            }
            index += 1;
        }
        Ok(false)
    }

    fn is_overtaken(&self) -> bool {
        let answered = |&(position, target): &_| self.search.known(position, target).is_some();
        self.team.done.load(Relaxed) || self.path.iter().any(answered)
    }
}

//! Many tables playing at once, flat out or on a schedule.

use std::{
    mem,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use tokio::{
    task::JoinSet,
    time::{Instant, sleep, sleep_until},
};
use tokio_util::sync::CancellationToken;

use crate::{Fault, Samples, Table};

/// When the tables move.
#[derive(Clone, Copy, Debug)]
pub enum Pace {
    /// Each as soon as its last move is told, which saturates the server.
    FlatOut,
    /// This many moves a second in all, evenly spread. The loop is open: latency counts from when
    /// a move was due, so a stall is charged to every move that it delays.
    PerSecond(f64),
}

/// What happened during a stretch of a load.
#[derive(Debug)]
pub struct Window {
    /// Its length.
    pub elapsed: Duration,
    /// For each move by a person, the milliseconds until the rival's socket had it.
    pub latency_ms: Samples,
}

impl Window {
    /// The moves that people made.
    pub fn moves(&self) -> usize {
        self.latency_ms.count()
    }

    /// The same, a second.
    pub fn rate(&self) -> f64 {
        self.moves() as f64 / self.elapsed.as_secs_f64()
    }
}

#[derive(Default)]
struct Log {
    latency_ms: Vec<f64>,
    moves: u64,
    rejoins: u64,
    /// By table: the last move that each was told, in the count of `moves`.
    last_move: Vec<u64>,
}

#[derive(Default)]
struct Shared {
    log: Mutex<Log>,
    stop: CancellationToken,
    survives: bool,
}

impl Shared {
    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Tables at play. The first fault stops them all, and [`Load::stop`] returns it.
pub struct Load {
    shared: Arc<Shared>,
    tables: JoinSet<Result<Table, Fault>>,
}

impl Load {
    /// Starts playing. A lost connection is a fault.
    pub fn start(tables: Vec<Table>, pace: Pace) -> Self {
        Self::spawn(tables, pace, Shared::default())
    }

    /// Starts playing. A table that loses its server rejoins through any node, and goes on.
    pub fn surviving(tables: Vec<Table>, pace: Pace) -> Self {
        Self::spawn(tables, pace, Shared { survives: true, ..Shared::default() })
    }

    fn spawn(tables: Vec<Table>, pace: Pace, shared: Shared) -> Self {
        let (shared, start, count) = (Arc::new(shared), Instant::now(), tables.len());
        shared.log().last_move = vec![0; count];
        let tables = tables.into_iter().enumerate().map(|(place, table)| {
            let schedule = match pace {
                Pace::FlatOut => None,
                Pace::PerSecond(rate) => Some(Schedule {
                    due: start + Duration::from_secs_f64(place as f64 / rate),
                    period: Duration::from_secs_f64(count as f64 / rate),
                }),
            };
            Driver { table, place, schedule, shared: shared.clone() }.run()
        });
        Self { tables: tables.collect(), shared }
    }

    /// Lets the load run for `duration`, or until a fault, and returns what happened meanwhile.
    pub async fn watch(&self, duration: Duration) -> Window {
        self.during(self.shared.stop.run_until_cancelled(sleep(duration))).await.1
    }

    /// The result of `work`, and what happened to the load meanwhile.
    pub async fn during<T>(&self, work: impl Future<Output = T>) -> (T, Window) {
        self.shared.log().latency_ms.clear();
        let start = Instant::now();
        let result = work.await;
        let latency_ms = mem::take(&mut self.shared.log().latency_ms);
        (result, Window { elapsed: start.elapsed(), latency_ms: latency_ms.into_iter().collect() })
    }

    /// Waits until every table has been told another move, or until a fault.
    pub async fn every_table_moves(&self) {
        let before = self.moves();
        while !self.failed() && self.shared.log().last_move.iter().any(|last| *last <= before) {
            sleep(Duration::from_millis(5)).await;
        }
    }

    /// The people's moves that were acknowledged so far.
    pub fn moves(&self) -> u64 {
        self.shared.log().moves
    }

    /// How often a table has come back after losing its server.
    pub fn rejoins(&self) -> u64 {
        self.shared.log().rejoins
    }

    /// Whether a fault has stopped the load.
    pub fn failed(&self) -> bool {
        self.shared.stop.is_cancelled()
    }

    /// Finishes the moves in flight, and returns the tables, each [ready](Table::ready).
    pub async fn stop(self) -> Result<Vec<Table>, Fault> {
        self.shared.stop.cancel();
        self.tables.join_all().await.into_iter().collect()
    }
}

struct Schedule {
    due: Instant,
    period: Duration,
}

struct Driver {
    table: Table,
    place: usize,
    schedule: Option<Schedule>,
    shared: Arc<Shared>,
}

impl Driver {
    async fn run(mut self) -> Result<Table, Fault> {
        let _stops_the_others = self.shared.stop.clone().drop_guard();
        loop {
            match self.play().await {
                Err(Fault::Lost(_)) if self.shared.survives => self.table.rejoin().await?,
                outcome => return outcome.map(|()| self.table),
            }
            self.shared.log().rejoins += 1;
        }
    }

    async fn play(&mut self) -> Result<(), Fault> {
        // A token of its own, so that a thousand tables do not queue on one list of waiters.
        let stop = self.shared.stop.child_token();
        loop {
            self.table.ready().await?;
            if let Some(schedule) = &self.schedule {
                tokio::select! {
                    biased;
                    () = stop.cancelled() => {}
                    () = sleep_until(schedule.due) => {}
                    fault = self.table.listen() => return Err(fault),
                }
            }
            if stop.is_cancelled() {
                return Ok(());
            }
            let due = self.schedule.as_ref().map_or_else(Instant::now, |schedule| schedule.due);
            let arrived = self.table.play().await?;
            if let Some(schedule) = &mut self.schedule {
                schedule.due += schedule.period;
            }
            let mut log = self.shared.log();
            log.latency_ms.push((arrived - due).as_secs_f64() * 1e3);
            log.moves += 1;
            log.last_move[self.place] = log.moves;
        }
    }
}

//! Threads for searches, so that none ever runs on an async thread.
//!
//! Only a fixed number of jobs run at once. A job that has used up its time slice while others wait is paused: its
//! thread sleeps inside [`pause`] until the job's next turn, and another thread stands in.

use std::{
    cell::RefCell,
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    pin::Pin,
    sync::{
        Arc, Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    task::{Context, Poll},
    thread,
};

use tokio::sync::oneshot;

use super::{
    cpu_yield,
    fair_queue::{Asker, FairQueue},
};

/// A job's slice, in calls of [`pause`]: about 5 ms of search.
const SLICE: u32 = 64;
/// A search has one small stack frame for each empty cell, so a small stack is enough.
const STACK_BYTES: usize = 256 << 10;

#[derive(Clone, Copy)]
pub struct Settings {
    pub name: &'static str,
    /// How many jobs run at once.
    pub cores: usize,
    /// Each paused job holds a thread. With this many paused, the others run to their end.
    pub most_paused: usize,
    /// Ranks the threads below those that carry people's moves.
    pub niceness: i32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    First,
    Later,
}

pub struct Pool(Arc<Shared>);

struct Shared {
    settings: Settings,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// One queue for each priority.
    queues: [FairQueue<Queued>; 2],
    running: usize,
    paused: usize,
    threads: usize,
    closed: bool,
}

struct Queued {
    turn: Turn,
    stop: Arc<AtomicBool>,
}

enum Turn {
    Begin(Priority, Asker, Box<dyn FnOnce(&AtomicBool) + Send>),
    /// A paused job. Dropping the sender wakes its thread.
    Resume(#[expect(dead_code)] mpsc::Sender<()>),
}

/// The job on this thread.
struct Current {
    pool: Arc<Shared>,
    priority: Priority,
    asker: Asker,
    stop: Arc<AtomicBool>,
    pauses: u32,
}

thread_local!(static CURRENT: RefCell<Option<Current>> = const { RefCell::new(None) });

/// A job's answer: None if it was stopped or panicked. Dropping this stops the job.
pub struct Job<A> {
    answer: oneshot::Receiver<Option<A>>,
    stop: Arc<AtomicBool>,
}

/// Lets other jobs have the core. A search calls this several times a millisecond.
pub fn pause() {
    cpu_yield::give_way();
    CURRENT.with_borrow_mut(|current| {
        let Some(job) = current else { return };
        job.pauses = (job.pauses + 1) % SLICE;
        if job.pauses == 0 {
            job.pool.end_slice(job);
        }
    });
}

impl Pool {
    pub fn start(settings: Settings) -> io::Result<Self> {
        let settings = Settings { niceness: cpu_yield::niceness() + settings.niceness, ..settings };
        let state = Mutex::new(State { threads: settings.cores, ..State::default() });
        let pool = Self(Arc::new(Shared { settings, state, changed: Condvar::new() }));
        (0..settings.cores).try_for_each(|_| pool.0.spawn())?;
        Ok(pool)
    }

    pub fn run<A: Send + 'static>(
        &self,
        priority: Priority,
        asker: Asker,
        work: impl FnOnce(&AtomicBool) -> Option<A> + Send + 'static,
    ) -> Job<A> {
        let (reply, answer) = oneshot::channel();
        let stop = Arc::new(AtomicBool::new(false));
        let work = Box::new(move |stop: &AtomicBool| drop(reply.send(work(stop))));
        let queued = Queued { turn: Turn::Begin(priority, asker, work), stop: Arc::clone(&stop) };
        self.0.lock().queues[priority as usize].push_new(asker, queued);
        self.0.changed.notify_one();
        Job { answer, stop }
    }

    /// How many jobs that someone still wants are waiting for a core: in all, or from the
    /// address of `asker`.
    pub fn waiting(&self, asker: Option<Asker>) -> usize {
        let mut state = self.0.lock();
        let count = |queue: &mut FairQueue<Queued>| {
            queue.retain_new(Queued::is_wanted);
            queue.jobs(asker).filter(|job| job.is_wanted()).count()
        };
        state.queues.iter_mut().map(count).sum()
    }
}

impl Queued {
    fn is_wanted(&self) -> bool {
        !self.stop.load(Ordering::Relaxed)
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn spawn(self: &Arc<Self>) -> io::Result<()> {
        let pool = Arc::clone(self);
        let builder = thread::Builder::new().name(self.settings.name.to_owned());
        builder.stack_size(STACK_BYTES).spawn(move || pool.work()).map(drop)
    }

    fn work(self: Arc<Self>) {
        cpu_yield::set_niceness(self.settings.niceness);
        while let Some(Queued { turn, stop }) = self.next() {
            // A resumed job still has its own thread, and dropping `turn` wakes it.
            let Turn::Begin(priority, asker, work) = turn else { continue };
            if !stop.load(Ordering::Relaxed) {
                let pool = Arc::clone(&self);
                CURRENT.set(Some(Current { pool, priority, asker, stop: stop.clone(), pauses: 0 }));
                cpu_yield::begin_job();
                // A panic drops the job's reply, which tells whoever waits.
                let _ = catch_unwind(AssertUnwindSafe(|| work(&stop)));
                CURRENT.set(None);
            }
            self.lock().running -= 1;
        }
    }

    /// Waits for a job and a free core, and counts the job as running. None ends the thread.
    fn next(&self) -> Option<Queued> {
        let mut state = self.lock();
        loop {
            if state.running < self.settings.cores
                && let Some(job) = state.queues.iter_mut().find_map(FairQueue::pop)
            {
                state.running += 1;
                state.paused -= usize::from(matches!(job.turn, Turn::Resume(_)));
                return Some(job);
            }
            let idle = state.queues.iter().all(FairQueue::is_empty);
            if state.closed || (idle && state.threads > self.settings.cores) {
                state.threads -= 1;
                // Wake the next spare thread, so that it can end too.
                self.changed.notify_one();
                return None;
            }
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// If other jobs are waiting, sleeps until `job` has its next turn.
    fn end_slice(self: &Arc<Self>, job: &Current) {
        let mut state = self.lock();
        loop {
            let rivals = &state.queues[..=job.priority as usize];
            if rivals.iter().all(FairQueue::is_empty) || state.paused >= self.settings.most_paused {
                return;
            }
            if state.threads - state.paused > self.settings.cores {
                break;
            }
            // No thread could be started to stand in. The attempt is made outside the lock, because async threads take
            // that lock too.
            state.threads += 1;
            drop(state);
            let spawned = self.spawn();
            state = self.lock();
            if spawned.is_err() {
                state.threads -= 1;
                return;
            }
        }
        let (resume, resumed) = mpsc::channel();
        let queued = Queued { turn: Turn::Resume(resume), stop: Arc::clone(&job.stop) };
        state.queues[job.priority as usize].push_paused(job.asker, queued);
        state.paused += 1;
        state.running -= 1;
        drop(state);
        self.changed.notify_one();
        let _ = resumed.recv();
        cpu_yield::begin_job();
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        let mut state = self.0.lock();
        state.closed = true;
        // Dropping the queues wakes the paused jobs, which then see that they must stop.
        for queue in std::mem::take(&mut state.queues) {
            queue.jobs(None).for_each(|job| job.stop.store(true, Ordering::Relaxed));
        }
        state.running += std::mem::take(&mut state.paused);
        self.0.changed.notify_all();
    }
}

impl<A> Job<A> {
    /// A job whose answer took no search.
    pub fn done(answer: A) -> Self {
        let (reply, receiver) = oneshot::channel();
        let _ = reply.send(Some(answer));
        Self { answer: receiver, stop: Arc::default() }
    }
}

impl<A> Future for Job<A> {
    type Output = Option<A>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<A>> {
        Pin::new(&mut self.answer).poll(context).map(|answer| answer.ok().flatten())
    }
}

impl<A> Drop for Job<A> {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

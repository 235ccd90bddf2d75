//! Threads that share out numbered tasks, with a progress bar, until done or interrupted.

use std::{
    io, panic,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    thread,
};

use cuatro_client::terminal::stop_signals;
use indicatif::{ProgressBar, ProgressStyle};
use tokio::{runtime::Runtime, sync::watch};

pub struct Workers {
    count: usize,
    /// Drives the programs' pipes, and listens for Ctrl-C.
    runtime: Runtime,
    /// Both are set by a signal: the flag for searches, and the channel for waits.
    stop: Arc<AtomicBool>,
    stopped: watch::Receiver<bool>,
}

/// Which worker gets which task.
#[derive(Clone, Copy, PartialEq)]
pub enum Sharing {
    /// Whichever is free.
    FirstFree,
    /// Each in turn, so that a worker gets the same tasks in every run.
    InTurn,
}

impl Workers {
    pub fn new(count: usize) -> io::Result<Self> {
        let mut builder = tokio::runtime::Builder::new_multi_thread();
        let runtime = builder.worker_threads(1).enable_all().build()?;
        let signalled = runtime.block_on(async { stop_signals() })?;
        let (stop, (notify, stopped)) = (Arc::new(AtomicBool::new(false)), watch::channel(false));
        let flag = stop.clone();
        runtime.spawn(async move {
            signalled.await;
            flag.store(true, Ordering::Relaxed);
            notify.send_replace(true);
        });
        Ok(Self { count, runtime, stop, stopped })
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn stop_flag(&self) -> &AtomicBool {
        &self.stop
    }

    /// Lets no worker begin another task.
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    pub fn interrupted(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Blocks a worker until `work` is done. `None` if a signal comes first.
    pub fn wait<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        let mut stopped = self.stopped.clone();
        self.runtime.block_on(async {
            tokio::select! {
                biased;
                _ = stopped.wait_for(|stopped| *stopped) => None,
                done = work => Some(done),
            }
        })
    }

    /// Does tasks `0..bar.length()`, each worker with a state of its own. Returns the results in
    /// order, without those that were interrupted.
    pub fn run<S, T: Send>(
        &self,
        bar: &ProgressBar,
        sharing: Sharing,
        new_state: impl Fn() -> S + Sync,
        task: impl Fn(&mut S, usize) -> Option<T> + Sync,
    ) -> Vec<T> {
        let (tasks, next) = (bar.length().unwrap_or(0) as usize, AtomicUsize::new(0));
        let work = |worker: usize| {
            let mut state = new_state();
            let numbers = (0..).map(|round| match sharing {
                Sharing::FirstFree => next.fetch_add(1, Ordering::Relaxed),
                Sharing::InTurn => worker + round * self.count,
            });
            numbers
                .take_while(|&number| number < tasks && !self.interrupted())
                .map_while(|number| Some((number, task(&mut state, number)?)))
                .inspect(|_| bar.inc(1))
                .collect::<Vec<_>>()
        };
        let mut results: Vec<_> = thread::scope(|scope| {
            let threads: Vec<_> = (0..self.count).map(|n| scope.spawn(move || work(n))).collect();
            let results = threads.into_iter().map(|thread| thread.join());
            results.flat_map(|done| done.unwrap_or_else(|why| panic::resume_unwind(why))).collect()
        });
        bar.finish_and_clear();
        results.sort_by_key(|(number, _)| *number);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

/// Drawn on standard error, if that is a terminal.
pub fn progress_bar(doing: &'static str, tasks: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {bar:30} {pos}/{len}, {eta} left");
    let bar = ProgressBar::new(tasks as u64).with_style(style.expect("the template is valid"));
    bar.set_message(doing);
    bar
}

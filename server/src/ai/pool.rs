//! A few threads for searches, so that none ever runs on an async thread.

use std::{
    collections::VecDeque,
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    pin::Pin,
    sync::{
        Arc, Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    task::{Context, Poll},
    thread,
};

use tokio::sync::oneshot;

use super::cpu_yield;

/// Threads that each keep a tool `T`, and take jobs by [`Priority`] and then in order.
pub struct Pool<T>(Arc<Queue<T>>);

struct Queue<T> {
    /// None once the pool is gone.
    jobs: Mutex<Option<VecDeque<Queued<T>>>>,
    posted: Condvar,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    First,
    Later,
}

type Work<T> = Box<dyn FnOnce(&mut T, &AtomicBool) + Send>;

struct Queued<T> {
    priority: Priority,
    work: Work<T>,
    stop: Arc<AtomicBool>,
}

/// A job's answer: None if it was stopped or panicked. Dropping this stops the job.
pub struct Job<A> {
    answer: oneshot::Receiver<Option<A>>,
    stop: Arc<AtomicBool>,
}

impl<T: 'static> Pool<T> {
    /// Each thread makes its tool at its first job. `niceness` ranks them below the threads that
    /// carry people's moves.
    pub fn start(
        name: &str,
        threads: usize,
        niceness: i32,
        tool: impl Fn() -> T + Clone + Send + 'static,
    ) -> io::Result<Self> {
        let pool = Self(Arc::new(Queue {
            jobs: Mutex::new(Some(VecDeque::new())),
            posted: Condvar::new(),
        }));
        for _ in 0..threads {
            let (queue, tool) = (Arc::clone(&pool.0), tool.clone());
            thread::Builder::new().name(name.to_owned()).spawn(move || {
                cpu_yield::rank_lower(niceness);
                queue.work(tool);
            })?;
        }
        Ok(pool)
    }

    pub fn run<A: Send + 'static>(
        &self,
        priority: Priority,
        work: impl FnOnce(&mut T, &AtomicBool) -> Option<A> + Send + 'static,
    ) -> Job<A> {
        let (reply, answer) = oneshot::channel();
        let stop = Arc::new(AtomicBool::new(false));
        let work =
            Box::new(move |tool: &mut T, stop: &AtomicBool| drop(reply.send(work(tool, stop))));
        if let Some(jobs) = &mut *self.0.lock() {
            let place = jobs.partition_point(|job| job.priority <= priority);
            jobs.insert(place, Queued { priority, work, stop: Arc::clone(&stop) });
        }
        self.0.posted.notify_one();
        Job { answer, stop }
    }

    /// How many jobs that someone still wants are waiting for a thread.
    pub fn waiting(&self) -> usize {
        self.0.lock().as_mut().map_or(0, |jobs| {
            jobs.retain(|job| !job.stop.load(Ordering::Relaxed));
            jobs.len()
        })
    }
}

impl<T> Queue<T> {
    fn lock(&self) -> MutexGuard<'_, Option<VecDeque<Queued<T>>>> {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn next(&self) -> Option<Queued<T>> {
        let idle = |jobs: &mut Option<VecDeque<_>>| jobs.as_ref().is_some_and(VecDeque::is_empty);
        self.posted.wait_while(self.lock(), idle).ok()?.as_mut()?.pop_front()
    }

    fn work(&self, make_tool: impl Fn() -> T) {
        let mut tool = None;
        while let Some(Queued { work, stop, .. }) = self.next() {
            cpu_yield::begin_job();
            let job = || work(tool.get_or_insert_with(&make_tool), &stop);
            if !stop.load(Ordering::Relaxed) && catch_unwind(AssertUnwindSafe(job)).is_err() {
                tool = None;
            }
        }
    }
}

impl<T> Drop for Pool<T> {
    fn drop(&mut self) {
        *self.0.lock() = None;
        self.0.posted.notify_all();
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

#[cfg(test)]
mod tests {
    use super::{Priority::*, *};

    #[tokio::test]
    async fn a_job_that_nobody_waits_for_gives_its_thread_up() {
        let pool = Pool::start("test", 1, 0, || ()).unwrap();
        let (started, has_started) = oneshot::channel();
        let endless = pool.run(First, |(), stop| {
            started.send(()).unwrap();
            while !stop.load(Ordering::Relaxed) {
                thread::yield_now();
            }
            Some(())
        });
        has_started.await.unwrap();
        let unwanted = pool.run(First, |(), _| Some(()));
        let wanted = pool.run(First, |(), _| Some(4));
        drop(unwanted);
        assert_eq!(pool.waiting(), 1);
        drop(endless);
        assert_eq!(wanted.await, Some(4));
    }

    #[tokio::test]
    async fn jobs_go_by_priority_and_then_in_order() {
        let pool = Pool::start("test", 1, 0, || 0).unwrap();
        let (release, released) = std::sync::mpsc::channel();
        let _holds_the_thread = pool.run(First, move |_, _| released.recv().ok());
        let jobs = [Later, First, Later, First].map(|priority| {
            pool.run(priority, |done, _| {
                *done += 1;
                Some(*done)
            })
        });
        release.send(()).unwrap();
        assert_eq!(futures::future::join_all(jobs).await, [3, 1, 4, 2].map(Some));
    }

    #[tokio::test]
    async fn a_panic_costs_one_job() {
        let pool = Pool::start("test", 1, 0, || ()).unwrap();
        assert_eq!(pool.run(First, |(), _| -> Option<u8> { panic!("on purpose") }).await, None);
        assert_eq!(pool.run(First, |(), _| Some(4)).await, Some(4));
    }
}

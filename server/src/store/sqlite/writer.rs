//! The one thread that writes. It commits whatever is queued as one transaction, so a busy server
//! pays for one flush of the disk a batch, and a quiet one waits for nothing. [`Pace`] says when
//! a batch should wait to grow.

use std::{
    io,
    sync::{Arc, mpsc},
    thread,
    time::{Duration, Instant},
};

use rusqlite::{Connection, ErrorCode, TransactionBehavior};
use tokio::{
    sync::{
        mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
        oneshot,
    },
    task::yield_now,
};

use super::{closed, pace::Pace, soundness::Soundness};
use crate::store::StoreResult;

/// Bounds how long the first write of a batch waits for the last.
const MAX_BATCH: usize = 1024;

pub struct Writer(UnboundedSender<Request>);

enum Request {
    Write(Box<dyn Job>),
    Close(oneshot::Sender<()>),
}

type Batch = Vec<Box<dyn Job>>;

/// The writes that wait. It passes between the task and the thread.
struct Queue {
    requests: UnboundedReceiver<Request>,
    batch: Batch,
    closing: Option<oneshot::Sender<()>>,
}

impl Queue {
    fn add(&mut self, request: Request) {
        match request {
            Request::Write(job) => self.batch.push(job),
            Request::Close(done) => self.closing = Some(done),
        }
    }

    fn fill_batch(&mut self) {
        while self.batch.len() < MAX_BATCH
            && let Ok(request) = self.requests.try_recv()
        {
            self.add(request);
        }
    }
}

/// What the thread is asked to do.
enum Work {
    /// After the wait, whatever has been queued meanwhile joins the batch.
    Commit(Queue, Duration, oneshot::Sender<(Queue, StoreResult<()>)>),
    Close(oneshot::Sender<()>),
}

trait Job: Send {
    /// May be called again, after a rollback.
    fn run(&mut self, db: &Connection) -> rusqlite::Result<()>;
    fn answer(self: Box<Self>, commit: StoreResult<()>);
}

struct Write<F, T> {
    work: F,
    value: Option<T>,
    reply: oneshot::Sender<StoreResult<T>>,
}

impl<F: FnMut(&Connection) -> rusqlite::Result<T> + Send, T: Send> Job for Write<F, T> {
    fn run(&mut self, db: &Connection) -> rusqlite::Result<()> {
        self.value = Some((self.work)(db)?);
        Ok(())
    }

    fn answer(self: Box<Self>, commit: StoreResult<()>) {
        let Self { value, reply, .. } = *self;
        let _ = reply.send(commit.and_then(|()| value.ok_or_else(closed)));
    }
}

impl Writer {
    pub fn spawn(db: Connection, soundness: Arc<Soundness>) -> io::Result<Self> {
        let (to_thread, work) = mpsc::channel();
        thread::Builder::new()
            .name("store-writer".into())
            .spawn(move || serve(db, work, &soundness))?;
        let (sender, requests) = unbounded_channel();
        tokio::spawn(gather(requests, to_thread));
        Ok(Self(sender))
    }

    /// Returns once `work` is on the disk.
    pub async fn write<T: Send + 'static>(
        &self,
        work: impl FnMut(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> StoreResult<T> {
        let (reply, answer) = oneshot::channel();
        let job = Box::new(Write { work, value: None, reply });
        self.0.send(Request::Write(job)).map_err(|_| closed())?;
        answer.await.map_err(|_| closed())?
    }

    pub async fn close(&self) {
        let (done, closed) = oneshot::channel();
        if self.0.send(Request::Close(done)).is_ok() {
            let _ = closed.await;
        }
    }
}

/// Collects writes into batches. This is an async task, and not part of the thread, because a task
/// can yield until the rooms have nothing more to add, and can wake them without a system call.
async fn gather(requests: UnboundedReceiver<Request>, thread: mpsc::Sender<Work>) {
    let mut queue = Queue { requests, batch: Batch::new(), closing: None };
    let mut pace = Pace::new(Instant::now());
    while let Some(first) = queue.requests.recv().await {
        // The rooms that are ready to run get to join this batch. An idle server has none.
        yield_now().await;
        queue.add(first);
        queue.fill_batch();
        let (wait, (reply, committed)) =
            (pace.wait(Instant::now(), queue.batch.len()), oneshot::channel());
        // Without the thread, the jobs are dropped, which tells their rooms that the store is closed.
        let _ = thread.send(Work::Commit(queue, wait, reply));
        let Ok((returned, commit)) = committed.await else { return };
        queue = returned;
        pace.note(Instant::now(), queue.batch.len());
        queue.batch.drain(..).for_each(|job| job.answer(commit.clone()));
        if let Some(done) = queue.closing.take() {
            let _ = thread.send(Work::Close(done));
            return;
        }
    }
}

fn serve(mut db: Connection, work: mpsc::Receiver<Work>, soundness: &Soundness) {
    let commit_time = metrics::histogram!("cuatro_commit_seconds");
    for work in work {
        match work {
            Work::Commit(mut queue, wait, reply) => {
                // The thread does this wait, since tokio's timers are too coarse for one millisecond.
                if !wait.is_zero() {
                    thread::sleep(wait);
                    queue.fill_batch();
                }
                let started = Instant::now();
                let commit =
                    commit(&mut db, &mut queue.batch).map_err(|error| soundness.note(error));
                let commit = commit.and_then(|()| soundness.still_in_place());
                commit_time.record(started.elapsed());
                let _ = reply.send((queue, commit));
            }
            Work::Close(_done) => return drop(db),
        }
    }
}

/// If one write fails for a reason of its own, such as a constraint, it gets that error and the
/// rest of the batch is run again without it.
fn commit(db: &mut Connection, batch: &mut Batch) -> rusqlite::Result<()> {
    loop {
        let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut jobs = batch.iter_mut().enumerate();
        match jobs.find_map(|(index, job)| Some((index, job.run(&transaction).err()?))) {
            None => return transaction.commit(),
            Some((index, error)) if is_own_fault(&error) => {
                batch.remove(index).answer(Err(error.into()))
            }
            Some((_, error)) => return Err(error),
        }
    }
}

fn is_own_fault(error: &rusqlite::Error) -> bool {
    matches!(error.sqlite_error_code(), None | Some(ErrorCode::ConstraintViolation))
}

//! The one thread that writes. It commits whatever is queued as one transaction, so a busy server
//! pays for one flush of the disk a batch, and a quiet one waits for nothing.

use std::{
    io, iter,
    sync::{Arc, mpsc},
    thread,
    time::Instant,
};

use rusqlite::{Connection, ErrorCode, TransactionBehavior};
use tokio::{
    sync::{
        mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
        oneshot,
    },
    task::yield_now,
};

use super::{closed, soundness::Soundness};
use crate::store::StoreResult;

/// Bounds how long the first write of a batch waits for the last.
const MAX_BATCH: usize = 1024;

pub struct Writer(UnboundedSender<Request>);

enum Request {
    Write(Box<dyn Job>),
    Close(oneshot::Sender<()>),
}

type Batch = Vec<Box<dyn Job>>;

/// What the thread is asked to do.
enum Work {
    Commit(Batch, oneshot::Sender<(Batch, StoreResult<()>)>),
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
    pub fn write<T, F>(&self, work: F) -> impl Future<Output = StoreResult<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnMut(&Connection) -> rusqlite::Result<T> + Send + 'static,
    {
        let (reply, answer) = oneshot::channel();
        // A closed queue drops the job, and its reply with it.
        let _ = self.0.send(Request::Write(Box::new(Write { work, value: None, reply })));
        async { answer.await.map_err(|_| closed())? }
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
async fn gather(mut requests: UnboundedReceiver<Request>, thread: mpsc::Sender<Work>) {
    let (mut batch, mut closing) = (Batch::new(), None);
    while let Some(first) = requests.recv().await {
        // The rooms that are ready to run get to join this batch. An idle server has none.
        yield_now().await;
        let queued = iter::from_fn(|| requests.try_recv().ok());
        for request in iter::once(first).chain(queued).take(MAX_BATCH) {
            match request {
                Request::Write(job) => batch.push(job),
                Request::Close(done) => closing = Some(done),
            }
        }
        let (reply, committed) = oneshot::channel();
        // Without the thread, the jobs are dropped, which tells their rooms that the store is closed.
        let _ = thread.send(Work::Commit(batch, reply));
        let Ok((returned, commit)) = committed.await else { return };
        batch = returned;
        batch.drain(..).for_each(|job| job.answer(commit.clone()));
        if let Some(done) = closing.take() {
            let _ = thread.send(Work::Close(done));
            return;
        }
    }
}

fn serve(mut db: Connection, work: mpsc::Receiver<Work>, soundness: &Soundness) {
    let commit_time = metrics::histogram!("cuatro_commit_seconds");
    for work in work {
        match work {
            Work::Commit(mut batch, reply) => {
                let started = Instant::now();
                let commit = commit(&mut db, &mut batch).map_err(|error| soundness.note(error));
                let commit = commit.and_then(|()| soundness.still_in_place());
                commit_time.record(started.elapsed());
                let _ = reply.send((batch, commit));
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

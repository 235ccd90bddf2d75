//! The one thread that writes. It commits whatever is queued as one transaction, so a busy server
//! pays for one flush of the disk a batch, and a quiet one waits for nothing.

use std::{io, iter, sync::mpsc, thread, time::Instant};

use rusqlite::{Connection, ErrorCode, TransactionBehavior};
use tokio::{runtime::Handle, sync::oneshot};

use super::closed;
use crate::store::{StoreError, Stored};

/// Bounds how long the first write of a batch waits for the last.
const MAX_BATCH: usize = 1024;

pub struct Writer(mpsc::Sender<Request>);

enum Request {
    Write(Box<dyn Job>),
    Close(oneshot::Sender<()>),
}

trait Job: Send {
    /// May be called again, after a rollback.
    fn run(&mut self, db: &Connection) -> rusqlite::Result<()>;
    fn answer(self: Box<Self>, commit: Stored<()>);
}

struct Write<F, T> {
    work: F,
    value: Option<T>,
    reply: oneshot::Sender<Stored<T>>,
}

impl<F: FnMut(&Connection) -> rusqlite::Result<T> + Send, T: Send> Job for Write<F, T> {
    fn run(&mut self, db: &Connection) -> rusqlite::Result<()> {
        self.value = Some((self.work)(db)?);
        Ok(())
    }

    fn answer(self: Box<Self>, commit: Stored<()>) {
        let Self { value, reply, .. } = *self;
        let _ = reply.send(commit.and_then(|()| value.ok_or_else(closed)));
    }
}

impl Writer {
    pub fn spawn(db: Connection) -> io::Result<Self> {
        let (sender, requests) = mpsc::channel();
        let runtime = Handle::current();
        thread::Builder::new()
            .name("store-writer".into())
            .spawn(move || serve(db, &requests, &runtime))?;
        Ok(Self(sender))
    }

    /// Returns once `work` is on the disk.
    pub async fn write<T: Send + 'static>(
        &self,
        work: impl FnMut(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Stored<T> {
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

fn serve(mut db: Connection, requests: &mpsc::Receiver<Request>, runtime: &Handle) {
    let commit_time = metrics::histogram!("cuatro_commit_seconds");
    let mut closing = None;
    while closing.is_none()
        && let Ok(first) = requests.recv()
    {
        let mut batch = Vec::new();
        for request in iter::once(first).chain(requests.try_iter()).take(MAX_BATCH) {
            match request {
                Request::Write(job) => batch.push(job),
                Request::Close(done) => closing = Some(done),
            }
        }
        let started = Instant::now();
        let commit = commit(&mut db, &mut batch).map_err(StoreError::from);
        commit_time.record(started.elapsed());
        // Waking the rooms from inside the runtime costs one system call a batch, not one a room.
        runtime.spawn(async move { batch.into_iter().for_each(|job| job.answer(commit.clone())) });
    }
    drop(db);
    drop(closing);
}

/// A write that fails by its own fault is answered and left out, and the rest are run again.
fn commit(db: &mut Connection, batch: &mut Vec<Box<dyn Job>>) -> rusqlite::Result<()> {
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

//! The threads that read. With WAL they never wait for the writer.

use std::{
    path::Path,
    sync::{Arc, Mutex, mpsc},
    thread,
};

use rusqlite::Connection;
use tokio::sync::oneshot;

use super::{closed, schema, soundness::Soundness};
use crate::store::{StoreError, StoreResult};

/// Two, so that one long read (an export) does not hold up everyone who is connecting.
const THREADS: usize = 2;

enum Request {
    Read(Box<dyn FnOnce(&Connection) + Send>),
    Close(oneshot::Sender<()>),
}

pub struct Readers {
    requests: mpsc::Sender<Request>,
    soundness: Arc<Soundness>,
}

impl Readers {
    pub fn spawn(path: &Path, soundness: Arc<Soundness>) -> StoreResult<Self> {
        let (sender, requests) = mpsc::channel();
        let requests = Arc::new(Mutex::new(requests));
        for _ in 0..THREADS {
            let (db, requests) = (schema::open_for_reading(path)?, Arc::clone(&requests));
            // Read once now to open the WAL file. Later the server may have no descriptor to spare.
            db.pragma_query(None, "user_version", |_| Ok(()))?;
            thread::Builder::new()
                .name("store-reader".into())
                .spawn(move || serve(db, &requests))
                .map_err(|error| StoreError::Other(error.to_string()))?;
        }
        Ok(Self { requests: sender, soundness })
    }

    pub async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> StoreResult<T> {
        let (reply, answer) = oneshot::channel();
        let read = Box::new(move |db: &Connection| drop(reply.send(work(db))));
        self.requests.send(Request::Read(read)).map_err(|_| closed())?;
        answer.await.map_err(|_| closed())?.map_err(|error| self.soundness.note(error))
    }

    pub async fn close(&self) {
        for _ in 0..THREADS {
            let (done, closed) = oneshot::channel();
            if self.requests.send(Request::Close(done)).is_ok() {
                let _ = closed.await;
            }
        }
    }
}

fn serve(db: Connection, requests: &Mutex<mpsc::Receiver<Request>>) {
    let next = || requests.lock().ok()?.recv().ok();
    while let Some(request) = next() {
        match request {
            Request::Read(read) => read(&db),
            Request::Close(_done) => return drop(db),
        }
    }
}

//! Background tasks, and stopping them.

use std::time::Duration;

use cuatro_protocol::Failure;
use tokio::time::sleep;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

#[derive(Clone, Default)]
pub struct Tasks {
    /// Cancelled when the server begins to stop.
    pub stopping: CancellationToken,
    /// A shutdown waits for the tasks spawned here, so they must end by themselves.
    pub tracker: TaskTracker,
}

impl Tasks {
    /// Runs `work` until it is done or the server stops.
    pub fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.tracker.spawn(self.stopping.clone().run_until_cancelled_owned(work));
    }

    /// Runs `sweep` now, and again a `pause` after each run. Each run gets a clone of `state`.
    pub fn every<S, F>(&self, pause: Duration, state: S, sweep: impl Fn(S) -> F + Send + 'static)
    where
        S: Clone + Send + 'static,
        F: Future<Output = Result<(), Failure>> + Send,
    {
        self.spawn(async move {
            loop {
                // A store's error is logged when it becomes a `Failure`, and the next run retries.
                let _ = sweep(state.clone()).await;
                sleep(pause).await;
            }
        });
    }
}

//! What the server does by itself, now and then.

use std::{sync::Arc, time::Duration};

use tokio::time::sleep;

use crate::{app::App, rooms, store::Stored, telemetry, time};

/// Start-up finds the running clocks. Later rounds find one whose room's task has died.
const CLOCK_SWEEP: Duration = Duration::from_secs(10);
const EXPIRY_SWEEP: Duration = Duration::from_secs(60 * 60);
const LIMITS_SWEEP: Duration = Duration::from_secs(60);

pub fn start(app: &Arc<App>) {
    every(app, CLOCK_SWEEP, |app| async move {
        for id in app.store.ticking_rooms().await? {
            rooms::wake(&app, id);
        }
        Ok(())
    });
    every(app, EXPIRY_SWEEP, |app| async move {
        while app.store.expire(time::wall()).await? {}
        Ok(())
    });
    every(app, LIMITS_SWEEP, |app| async move {
        app.limits.tidy();
        Ok(())
    });
}

/// Runs `chore` now, and again a `pause` after each time.
pub fn every<F>(app: &Arc<App>, pause: Duration, chore: impl Fn(Arc<App>) -> F + Send + 'static)
where
    F: Future<Output = Stored<()>> + Send,
{
    let shared = Arc::clone(app);
    app.spawn(async move {
        loop {
            if let Err(error) = chore(Arc::clone(&shared)).await {
                tracing::error!(%error, "the store failed");
                telemetry::store_errors().increment(1);
            }
            sleep(pause).await;
        }
    });
}

//! Prometheus metrics, on a listener of their own so that they are never public by accident.

use std::{
    future::ready,
    sync::{Arc, LazyLock},
    time::Duration,
};

use axum::{Router, routing::get};
use cuatro_protocol::ErrorCode;
use metrics::{Counter, counter, gauge};
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};

use crate::{app::App, chores};

const COMMIT_SECONDS: &[f64] =
    &[0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 1.0];

/// Samples pile up until they are folded into their buckets, whether anyone scrapes or not.
const UPKEEP: Duration = Duration::from_secs(5);

/// Until this is called, recording a metric does nothing.
pub fn install() -> PrometheusHandle {
    static RECORDER: LazyLock<PrometheusHandle> = LazyLock::new(|| {
        let builder =
            PrometheusBuilder::new().set_buckets(COMMIT_SECONDS).expect("there are buckets");
        builder.install_recorder().expect("nothing else installs a recorder")
    });
    let recorder = RECORDER.clone();
    // An alert on a counter's increase misses the step from absent to 1.
    store_errors().increment(0);
    recorder
}

pub fn store_errors() -> Counter {
    counter!("cuatro_store_errors_total")
}

pub fn count_refusal(code: ErrorCode) {
    counter!("cuatro_refusals_total", "code" => code.as_str()).increment(1);
}

pub fn router(app: &Arc<App>, recorder: PrometheusHandle) -> Router {
    let kept = recorder.clone();
    chores::every(app, UPKEEP, move |_| {
        kept.run_upkeep();
        ready(Ok(()))
    });
    let app = Arc::clone(app);
    let scrape = move || {
        let runtime = tokio::runtime::Handle::current().metrics();
        gauge!("cuatro_rooms").set(app.rooms.len() as f64);
        gauge!("cuatro_sockets").set(app.limits.sockets.in_use() as f64);
        gauge!("cuatro_http_connections").set(app.limits.http.in_use() as f64);
        gauge!("cuatro_tasks").set(runtime.num_alive_tasks() as f64);
        for (pool, waiting) in app.machine.waiting() {
            gauge!("cuatro_machine_queue", "pool" => pool).set(waiting as f64);
        }
        ready(recorder.render())
    };
    Router::new().route("/metrics", get(scrape))
}

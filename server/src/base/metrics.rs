//! The Prometheus recorder, and the counters that several modules share.

use std::sync::{
    LazyLock,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use cuatro_protocol::ErrorCode;
use metrics::{Counter, counter};
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};

const COMMIT_SECONDS: &[f64] =
    &[0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 1.0];

/// Until this is called, recording a metric does nothing.
pub fn install() -> PrometheusHandle {
    static RECORDER: LazyLock<PrometheusHandle> = LazyLock::new(|| {
        let builder =
            PrometheusBuilder::new().set_buckets(COMMIT_SECONDS).expect("there are buckets");
        builder.install_recorder().expect("nothing else installs a recorder")
    });
    let recorder = RECORDER.clone();
    // Start these at 0: Prometheus sees no increase when a counter first appears at 1.
    store_errors().increment(0);
    recorder
}

pub fn store_errors() -> Counter {
    counter!("cuatro_store_errors_total")
}

pub fn count_refusal(code: ErrorCode) {
    ACTIVITY.refusals.add();
    counter!("cuatro_refusals_total", "code" => code.as_str()).increment(1);
}

/// The counts for the periodic log line about activity, which is written even when metrics are off.
pub static ACTIVITY: Activity = Activity {
    moves: Count::new(),
    games: Count::new(),
    new_players: Count::new(),
    refusals: Count::new(),
};

pub struct Activity {
    pub moves: Count,
    pub games: Count,
    pub new_players: Count,
    pub refusals: Count,
}

impl Activity {
    /// The counts since the last call, in the fields' order.
    pub fn take(&self) -> [u64; 4] {
        [&self.moves, &self.games, &self.new_players, &self.refusals]
            .map(|count| count.0.swap(0, Relaxed))
    }
}

pub struct Count(AtomicU64);

impl Count {
    const fn new() -> Self {
        Self(AtomicU64::new(0))
    }

    pub fn add(&self) {
        self.0.fetch_add(1, Relaxed);
    }
}

//! What a server says of itself: its description, its health and its metrics.

use std::{future::ready, sync::Arc, time::Duration};

use axum::{Json, Router, extract::State, routing::get};
use cuatro_protocol::{Clock, PROTOCOL, api::ServerInfo};
use metrics::gauge;
use metrics_exporter_prometheus::PrometheusHandle;

use crate::{
    ai::Ai,
    base::metrics::ACTIVITY,
    net::{Answer, Caller, Net},
    rooms::Rooms,
    store::Db,
};

/// Samples pile up until they are folded into their buckets, whether anyone scrapes or not.
const UPKEEP: Duration = Duration::from_secs(5);

pub fn routes(db: Db, build: String, analysis: bool) -> Router {
    let describe = move |caller: Caller| {
        let site = caller.site();
        ready(Json(ServerInfo {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            protocol: PROTOCOL,
            build: build.clone(),
            url: site.root.to_string(),
            reachable: site.reachable,
            analysis,
            clocks: Clock::PRESETS.to_vec(),
        }))
    };
    Router::new().route("/api/server", get(describe)).route("/healthz", get(health)).with_state(db)
}

async fn health(State(db): State<Db>) -> Answer<Json<serde_json::Value>> {
    db.check().await?;
    Ok(Json(serde_json::json!({ "status": "ok" })))
}

/// Logs what this process has done in each `period` in which it did anything.
pub fn log_activity(period: Duration, net: &Arc<Net>, rooms: &Arc<Rooms>) {
    net.tasks.every(period, (Arc::clone(net), Arc::clone(rooms)), |(net, rooms)| {
        let counts @ [moves, games, new_players, refusals] = ACTIVITY.take();
        if counts != [0; 4] {
            let (sockets, rooms) = (net.limits.sockets.in_use(), rooms.loaded());
            tracing::info!(moves, games, new_players, refusals, sockets, rooms, "activity");
        }
        ready(Ok(()))
    });
}

/// The metrics' routes. They get their own listener, so that they are never public by accident.
pub fn metrics(
    recorder: PrometheusHandle,
    net: Arc<Net>,
    rooms: Arc<Rooms>,
    ai: Arc<Ai>,
) -> Router {
    net.tasks.every(UPKEEP, recorder.clone(), |recorder| {
        recorder.run_upkeep();
        ready(Ok(()))
    });
    let scrape = move || {
        let runtime = tokio::runtime::Handle::current().metrics();
        gauge!("cuatro_rooms").set(rooms.loaded() as f64);
        gauge!("cuatro_sockets").set(net.limits.sockets.in_use() as f64);
        gauge!("cuatro_http_connections").set(net.limits.http.in_use() as f64);
        gauge!("cuatro_tasks").set(runtime.num_alive_tasks() as f64);
        for (pool, waiting) in ai.waiting() {
            gauge!("cuatro_machine_queue", "pool" => pool).set(waiting as f64);
        }
        ready(recorder.render())
    };
    Router::new().route("/metrics", get(scrape))
}

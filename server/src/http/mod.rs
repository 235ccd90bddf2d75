//! The HTTP routes. docs/protocol.md describes each.

mod assets;
mod caller;
mod devices;
mod extract;
mod games;
mod pages;
mod players;
mod preview;
mod rooms;

use std::{net::IpAddr, sync::Arc, time::Duration};

use axum::{
    Json, Router,
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::{delete, get, post},
};
use cuatro_protocol::{Clock, ErrorCode, Failure, PROTOCOL, api::ServerInfo, build};
use tokio::time::timeout;

pub use self::{assets::Assets, caller::Caller, extract::Segment};
use crate::{
    app::App,
    cluster,
    refusal::{refusal, status},
    socket,
    store::StoreError,
};

/// A store that takes longer is as good as away.
const HEALTH_PATIENCE: Duration = Duration::from_secs(3);

/// Public paths that our own routes start with. Only the proxy can take these off.
const AMBIGUOUS: &[&str] = &["", "/api", "/assets", "/g", "/leaderboards", "/play", "/r", "/ws"];

pub type Answer<T> = Result<T, Refused>;

type Shared = State<Arc<App>>;

pub struct Refused(Failure);

pub fn router(app: &Arc<App>) -> Router {
    let api = Router::new()
        .route("/api/players", post(players::create))
        .route("/api/me", get(players::me).patch(players::change).delete(players::delete))
        .route("/api/me/export", get(players::export))
        .route("/api/me/rooms", get(rooms::mine))
        .route("/api/me/games", get(games::mine))
        .route("/api/me/devices", get(devices::list))
        .route("/api/me/devices/{id}", delete(devices::revoke))
        .route("/api/me/pairing", post(devices::offer_pairing))
        .route("/api/pairing", post(devices::pair))
        .route("/api/pairing/preview", post(devices::preview_pairing))
        .route("/api/rooms", get(rooms::live).post(rooms::create))
        .route("/api/rooms/{code}/code", post(rooms::replace_code))
        .route("/api/rooms/{code}/qr", get(rooms::qr))
        .route("/api/games/{id}", get(games::game))
        .route("/api/games/{id}/review", get(games::review))
        .route("/api/analysis", get(games::analysis))
        .route("/api/leaderboards/{level}", get(games::leaderboard))
        .route("/api/server", get(info))
        .route("/healthz", get(health))
        .route("/ws/{place}", get(socket::upgrade))
        .layer(middleware::from_fn_with_state(Arc::clone(app), guard));
    let api =
        if app.cluster.is_some() { api.route(cluster::PATH, get(cluster::admit)) } else { api };
    api.merge(assets::routes())
        .merge(pages::routes())
        .method_not_allowed_fallback(wrong_method)
        .layer(middleware::map_response(harden))
        .with_state(Arc::clone(app))
}

/// Before routing: notes who sent a request, and takes the public path off if a proxy has not.
pub fn arrive<B>(app: &App, mut request: Request<B>, peer: IpAddr) -> Request<B> {
    request.extensions_mut().insert(caller::Peer(peer));
    if let Some(public) =
        app.config.public_url.as_ref().filter(|public| !AMBIGUOUS.contains(&&*public.path))
        && let Some(rest) =
            request.uri().path_and_query().and_then(|path| path.as_str().strip_prefix(&public.path))
        && rest.starts_with('/')
        && let Ok(uri) = rest.parse()
    {
        *request.uri_mut() = uri;
    }
    request
}

async fn guard(
    State(app): Shared,
    caller: Caller,
    request: Request,
    next: Next,
) -> Answer<Response> {
    app.limits.requests.spend(caller.address)?;
    if request.method().is_safe() {
        return Ok(next.run(request).await);
    }
    // Ignoring the cookie would not do: a new player's cookie would then replace it.
    if caller.is_foreign_page() {
        return Err(ErrorCode::ForeignOrigin.into());
    }
    // In a task of its own, so that a caller who hangs up leaves no change half made.
    Ok(app.tasks.spawn(next.run(request)).await.map_err(|_| ErrorCode::Unavailable)?)
}

async fn harden(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

async fn wrong_method() -> impl IntoResponse {
    let failure = Failure::new(ErrorCode::BadRequest, "This route does not take that method.");
    (StatusCode::METHOD_NOT_ALLOWED, Json(failure))
}

async fn health(State(app): Shared) -> Answer<Json<serde_json::Value>> {
    timeout(HEALTH_PATIENCE, app.store.check()).await.map_err(|_| ErrorCode::Unavailable)??;
    Ok(Json(serde_json::json!({ "status": "ok" })))
}

async fn info(State(app): Shared, caller: Caller) -> Json<ServerInfo> {
    let site = caller.site(&app);
    Json(build!(ServerInfo {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        protocol: PROTOCOL,
        build: app.assets.build.clone(),
        url: site.root.to_string(),
        reachable: site.reachable,
        analysis: app.config.analysis,
        clocks: Clock::PRESETS.to_vec(),
    }))
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let code = self.0.code;
        crate::telemetry::count_refusal(code);
        let mut response = (status(code), Json(self.0)).into_response();
        match response.status() {
            StatusCode::UNAUTHORIZED => response
                .headers_mut()
                .insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from(2))
            }
            _ => None,
        };
        response
    }
}

impl From<Failure> for Refused {
    fn from(failure: Failure) -> Self {
        Self(failure)
    }
}

impl From<ErrorCode> for Refused {
    fn from(code: ErrorCode) -> Self {
        Self(refusal(code))
    }
}

impl From<StoreError> for Refused {
    fn from(error: StoreError) -> Self {
        Self(error.into())
    }
}

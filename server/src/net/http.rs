//! What every request passes through, and how a refusal is answered.

use std::{net::IpAddr, sync::Arc};

use axum::{
    Json, Router,
    body::{Body, Bytes},
    extract::Request,
    http::{HeaderMap, HeaderValue, StatusCode, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
};
use cuatro_protocol::{ErrorCode, Failure};
use qrcode::{QrCode, render::svg};

use super::{Caller, Net, extract::bad_request};
use crate::{
    base::{
        errors::{refusal, status},
        ids::digest,
        metrics::count_refusal,
    },
    store::StoreError,
};

/// Sub-paths that our own routes also start with. The server cannot tell whether a proxy has already removed one of
/// these, so it never does so itself.
const AMBIGUOUS: &[&str] =
    &["", "/api", "/assets", "/embed", "/g", "/leaderboards", "/play", "/puzzles", "/r", "/ws"];

pub type Answer<T> = Result<T, Refused>;

pub struct Refused(Failure);

impl Refused {
    pub fn into_failure(self) -> Failure {
        self.0
    }
}

/// Puts the `api` routes behind the rate limit and the origin check. The `rest` make their own checks.
pub fn router(api: Router, rest: Router) -> Router {
    api.layer(middleware::from_fn(guard))
        .merge(rest)
        .method_not_allowed_fallback(wrong_method)
        .layer(middleware::from_fn(harden))
}

pub fn qr_svg(url: &str) -> Answer<String> {
    Ok(QrCode::new(url).map_err(bad_request)?.render::<svg::Color>().build())
}

/// Answers with the body and an `ETag` of its content, or with 304 if the client already has that tag.
pub fn tagged(body: Bytes, asked: &HeaderMap) -> Response {
    let tag = format!("\"{}\"", hex::encode(&digest("tag", &[&body])[..12]));
    // A proxy that compresses puts `W/` before the tag.
    let held = asked.get(header::IF_NONE_MATCH).and_then(|held| held.to_str().ok());
    if held.is_some_and(|held| held.contains(&tag)) {
        return (StatusCode::NOT_MODIFIED, [(header::ETAG, tag)]).into_response();
    }
    ([(header::ETAG, tag)], Body::from(body)).into_response()
}

/// Runs before routing. It notes who sent the request, and removes the public sub-path if a proxy has not.
pub fn arrive<B>(net: &Arc<Net>, mut request: Request<B>, peer: IpAddr) -> Request<B> {
    let caller = Caller::new(net, peer, request.uri(), request.headers());
    request.extensions_mut().insert(caller);
    if let Some(public) =
        net.public_url.as_ref().filter(|public| !AMBIGUOUS.contains(&&*public.path))
        && let Some(rest) =
            request.uri().path_and_query().and_then(|path| path.as_str().strip_prefix(&public.path))
        && rest.starts_with('/')
        && let Ok(uri) = rest.parse()
    {
        *request.uri_mut() = uri;
    }
    request
}

async fn guard(caller: Caller, request: Request, next: Next) -> Answer<Response> {
    caller.net.limits.requests.spend(caller.address)?;
    if request.method().is_safe() {
        return Ok(next.run(request).await);
    }
    // The request is refused. If its cookie were only ignored, a new player's cookie would replace it.
    if caller.is_foreign_page() {
        return Err(ErrorCode::ForeignOrigin.into());
    }
    // The handler runs in its own task, so that a caller who hangs up leaves no change half made.
    Ok(caller
        .net
        .tasks
        .tracker
        .spawn(next.run(request))
        .await
        .map_err(|_| ErrorCode::Unavailable)?)
}

/// Whether a GET needs no token and shows nothing private, so that any site's script may read it.
/// A browser sends no cookie on such a request, or else hides the answer.
fn answers_any_origin(path: &str) -> bool {
    match Vec::from_iter(path.split('/').skip(1))[..] {
        ["api", "puzzles", id] => !matches!(id, "next" | "mine"),
        ["api", "analysis" | "bots" | "ratings" | "rooms" | "server" | "threats"]
        | ["api", "games" | "leaderboards" | "studies", _]
        | ["api", "analysis", "review"]
        | ["api", "games", _, "review"] => true,
        // A sandboxed frame has no origin, so even an embed's own files are another site's to it.
        ["embed", ..] => true,
        _ => false,
    }
}

async fn harden(request: Request, next: Next) -> Response {
    let is_open = request.method().is_safe() && answers_any_origin(request.uri().path());
    let mut response = next.run(request).await;
    let headers = response.headers_mut();
    if is_open {
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, HeaderValue::from_static("*"));
    }
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    // Pages, pictures and files say for themselves how they are cached and framed.
    if !headers.contains_key(header::CACHE_CONTROL) {
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
        headers.insert(header::X_FRAME_OPTIONS, HeaderValue::from_static("DENY"));
    }
    response
}

async fn wrong_method() -> impl IntoResponse {
    let failure = Failure::new(ErrorCode::BadRequest, "This route does not take that method.");
    (StatusCode::METHOD_NOT_ALLOWED, Json(failure))
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let code = self.0.code;
        count_refusal(code);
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
        Self(Failure::from(error))
    }
}

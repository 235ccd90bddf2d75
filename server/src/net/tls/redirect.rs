//! The plain HTTP listener of an HTTPS server. It answers the authority's challenges, and redirects everyone else.

use axum::{
    Router,
    extract::Path,
    http::{StatusCode, Uri},
    response::{IntoResponse, Redirect, Response},
    routing::get,
};

use super::{Proof, lock};
use crate::net::{Caller, address::Site};

pub fn routes() -> Router {
    Router::new().route("/.well-known/acme-challenge/{token}", get(prove)).fallback(redirect)
}

async fn prove(caller: Caller, Path(asked): Path<String>) -> Response {
    match caller.net.tls.as_ref().and_then(|tls| lock(&tls.proof).clone()) {
        Some(Proof::Page { token, text }) if token == asked => text.into_response(),
        _ => StatusCode::NOT_FOUND.into_response(),
    }
}

async fn redirect(caller: Caller, uri: Uri) -> Redirect {
    let path = uri.path_and_query().map(|path| path.as_str()).filter(|path| path.starts_with('/'));
    let site = match (&caller.net.public_url, caller.host()) {
        // The request names the HTTP port, and the redirect must name the HTTPS port.
        (None, Some(host)) => Site::https(host.host(), caller.net.listen.port()),
        _ => caller.site(),
    };
    Redirect::permanent(&format!("{}{}", site.root, path.unwrap_or("/")))
}

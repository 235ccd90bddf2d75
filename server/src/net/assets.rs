//! The web client's files: compressed once, and cached for ever under the hash of them all.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    io::Write,
    sync::{Arc, OnceLock},
};

use axum::{
    Router,
    body::Bytes,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use cuatro_protocol::ErrorCode;
use flate2::{Compression, write::GzEncoder};
use mime_guess::mime;

use super::{Answer, extract::Segment};
use crate::base::ids::digest;

const IMMUTABLE: &str = "public, max-age=31536000, immutable";
const REVALIDATE: &str = "no-cache";

pub struct Assets {
    /// Changes whenever any file does.
    pub build: String,
    files: BTreeMap<String, File>,
}

struct File {
    plain: Bytes,
    /// None where compressing gains nothing.
    gzipped: OnceLock<Option<Bytes>>,
}

impl Assets {
    pub fn new(files: Vec<(String, Cow<'static, [u8]>)>) -> Self {
        let file = |bytes| File { plain: Bytes::from_owner(bytes), gzipped: OnceLock::new() };
        let files: BTreeMap<_, _> =
            files.into_iter().map(|(path, bytes)| (path, file(bytes))).collect();
        let parts: Vec<_> =
            files.iter().flat_map(|(path, file)| [path.as_bytes(), &file.plain]).collect();
        Self { build: hex::encode(&digest("build", &parts)[..5]), files }
    }

    pub fn text(&self, path: &str) -> Option<&str> {
        str::from_utf8(&self.files.get(path)?.plain).ok()
    }

    fn serve(&self, path: &str, cache: &'static str, asked: &HeaderMap) -> Answer<Response> {
        let file = self.files.get(path).ok_or(ErrorCode::NotFound)?;
        let tag = format!("W/\"{}\"", self.build);
        let unchanged = asked.get(header::IF_NONE_MATCH).is_some_and(|held| *held == tag);
        let headers = [
            (header::CACHE_CONTROL, cache),
            (header::VARY, "Accept-Encoding"),
            (header::ETAG, &tag),
            (header::CONTENT_TYPE, &media_type(path)),
        ];
        if unchanged {
            return Ok((StatusCode::NOT_MODIFIED, headers).into_response());
        }
        Ok(
            match takes_gzip(asked)
                .then(|| file.gzipped.get_or_init(|| gzip(&file.plain)).clone())
                .flatten()
            {
                Some(gzipped) => {
                    (headers, [(header::CONTENT_ENCODING, "gzip")], gzipped).into_response()
                }
                None => (headers, file.plain.clone()).into_response(),
            },
        )
    }
}

pub fn routes(assets: Arc<Assets>) -> Router {
    let at_root = |paths: &'static [&'static str]| {
        get(move |State(assets): State<Arc<Assets>>, asked: HeaderMap| async move {
            let path = paths
                .iter()
                .find(|&&path| assets.files.contains_key(path))
                .ok_or(ErrorCode::NotFound)?;
            assets.serve(path, REVALIDATE, &asked)
        })
    };
    Router::new()
        .route("/assets/{*path}", get(asset))
        .route("/manifest.webmanifest", at_root(&["manifest.webmanifest"]))
        // A worker controls only the pages under its own address.
        .route("/sw.js", at_root(&["js/sw.js"]))
        .route("/favicon.ico", at_root(&["favicon.ico", "icons/icon.svg"]))
        .with_state(assets)
}

/// Another build's hash gets 404, so that an old page reloads and does not mix two builds' files.
async fn asset(
    State(assets): State<Arc<Assets>>,
    Segment(path): Segment,
    asked: HeaderMap,
) -> Answer<Response> {
    match path.split_once('/') {
        Some((build, path)) if build == assets.build => assets.serve(path, IMMUTABLE, &asked),
        _ => assets.serve(&path, REVALIDATE, &asked),
    }
}

pub fn takes_gzip(asked: &HeaderMap) -> bool {
    let codings = asked
        .get(header::ACCEPT_ENCODING)
        .and_then(|value| value.to_str().ok())
        .unwrap_or_default();
    weighted(codings).any(|(coding, weight)| coding == "gzip" && weight > 0.0)
}

/// The items of an `Accept-*` header, each with its `q`.
pub fn weighted(header: &str) -> impl Iterator<Item = (&str, f32)> {
    header.split(',').map(|item| match item.split_once(';') {
        Some((name, weight)) => {
            (name.trim(), weight.trim().trim_start_matches("q=").parse().unwrap_or(0.0))
        }
        None => (item.trim(), 1.0),
    })
}

pub fn gzip(plain: &[u8]) -> Option<Bytes> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(plain).ok()?;
    encoder.finish().ok().filter(|gzipped| gzipped.len() < plain.len()).map(Bytes::from)
}

fn media_type(path: &str) -> String {
    // Only `pages` serves the page's template as HTML, with its policy.
    let guess = mime_guess::from_path(path).first().filter(|kind| kind.subtype() != mime::HTML);
    match guess.unwrap_or(mime::TEXT_PLAIN) {
        text if text.type_() == mime::TEXT => format!("{text}; charset=utf-8"),
        other => other.to_string(),
    }
}

//! The web client's files: minified and compressed at their first use, and cached for ever under the hash of them all.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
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

use super::{Answer, extract::Segment, minify};
use crate::base::ids::digest;

const IMMUTABLE: &str = "public, max-age=31536000, immutable";
const REVALIDATE: &str = "no-cache";

pub struct Assets {
    /// A hash of all the files, which changes whenever any of them does.
    pub build: String,
    files: BTreeMap<String, File>,
}

struct File {
    source: Bytes,
    served: OnceLock<Served>,
}

struct Served {
    plain: Bytes,
    /// None where compressing gains nothing.
    gzipped: Option<Bytes>,
    /// For a script, the paths of the modules that it imports statically.
    imports: Vec<String>,
}

impl Served {
    fn new(path: &str, source: &Bytes, assets: &Assets) -> Self {
        let (plain, imports) = match (path.rsplit_once('.'), str::from_utf8(source)) {
            (Some((_, "js")), Ok(text)) => {
                let imports = minify::imports(text).into_iter().map(|it| resolve(path, it));
                (minify::script(text).into(), imports.collect())
            }
            (Some((_, "css")), Ok(text)) => {
                (minify::style_sheet(&assets.joined(path, text)).into(), Vec::new())
            }
            _ => (source.clone(), Vec::new()),
        };
        Self { gzipped: gzip(&plain), plain, imports }
    }
}

/// The path that `relative`, such as `../ui/dom.js`, means in the file `from`.
fn resolve(from: &str, relative: &str) -> String {
    let mut parts: Vec<_> = from.split('/').collect();
    parts.pop();
    for part in relative.split('/') {
        match part {
            "." => {}
            ".." => _ = parts.pop(),
            name => parts.push(name),
        }
    }
    parts.join("/")
}

impl Assets {
    pub fn new(files: Vec<(String, Cow<'static, [u8]>)>) -> Self {
        let file = |bytes| File { source: Bytes::from_owner(bytes), served: OnceLock::new() };
        let files: BTreeMap<_, _> =
            files.into_iter().map(|(path, bytes)| (path, file(bytes))).collect();
        let parts: Vec<_> =
            files.iter().flat_map(|(path, file)| [path.as_bytes(), &file.source]).collect();
        Self { build: hex::encode(&digest("build", &parts)[..5]), files }
    }

    pub fn text(&self, path: &str) -> Option<&str> {
        str::from_utf8(&self.files.get(path)?.source).ok()
    }

    /// These modules, and every module that they import statically.
    pub fn with_imports<'a>(&'a self, modules: &[&'a str]) -> BTreeSet<&'a str> {
        let (mut found, mut unread) = (BTreeSet::new(), modules.to_vec());
        while let Some(path) = unread.pop() {
            if let Some(file) = self.served(path)
                && found.insert(path)
            {
                unread.extend(file.imports.iter().map(String::as_str));
            }
        }
        found
    }

    /// A style sheet with each `@import` line replaced by that file. One response is smaller than several.
    fn joined(&self, path: &str, sheet: &str) -> String {
        let imported = |line: &str| {
            let relative = line.strip_prefix("@import \"")?.strip_suffix("\";")?;
            self.text(&resolve(path, relative))
        };
        sheet.lines().flat_map(|line| [imported(line).unwrap_or(line), "\n"]).collect()
    }

    fn served(&self, path: &str) -> Option<&Served> {
        let file = self.files.get(path)?;
        Some(file.served.get_or_init(|| Served::new(path, &file.source, self)))
    }

    fn serve(&self, path: &str, cache: &'static str, asked: &HeaderMap) -> Answer<Response> {
        let file = self.served(path).ok_or(ErrorCode::NotFound)?;
        let tag = format!("W/\"{}\"", self.build);
        let unchanged = asked.get(header::IF_NONE_MATCH).is_some_and(|held| *held == tag);
        let headers = [
            (header::CACHE_CONTROL, cache),
            (header::VARY, "Accept-Encoding"),
            (header::CONTENT_TYPE, &media_type(path)),
        ];
        // A file that is cached for ever is never checked, so it needs no tag.
        let tag = (cache == REVALIDATE).then_some([(header::ETAG, tag)]);
        Ok(match &file.gzipped {
            _ if unchanged => (StatusCode::NOT_MODIFIED, headers, tag, ()).into_response(),
            Some(gzipped) if takes_gzip(asked) => {
                let coding = [(header::CONTENT_ENCODING, "gzip")];
                (headers, tag, coding, gzipped.clone()).into_response()
            }
            _ => (headers, tag, file.plain.clone()).into_response(),
        })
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
        .route("/embed/assets/{*path}", get(asset))
        .route("/manifest.webmanifest", at_root(&["manifest.webmanifest"]))
        // A service worker controls only the pages under its own address, so it is served from the root.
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

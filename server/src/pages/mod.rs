//! The web client's one page, at each of its addresses, and the pictures and embeds that take a game
//! elsewhere. No GET here takes a seat or makes anything.

pub mod codes;
mod embeds;
mod pictures;
mod preview;
mod subject;
mod template;

use std::sync::Arc;

use axum::{
    Router,
    extract::{Query, State},
    http::{HeaderMap, StatusCode, Uri, header},
    response::{Html, IntoResponse, Redirect, Response},
};
use cuatro_protocol::ErrorCode;

pub use self::pictures::Pictures;
use self::{
    preview::Preview,
    subject::Subject,
    template::{base, fill},
};
use crate::{
    coach::Coach,
    net::{
        Answer, Caller,
        assets::{Assets, gzip, takes_gzip},
        language::Language,
    },
    rooms::Rooms,
    store::Db,
};

const ICON: &str = "assets/icons/icon-512.png";

pub struct Pages {
    pub db: Db,
    pub rooms: Arc<Rooms>,
    pub coach: Arc<Coach>,
    pub assets: Arc<Assets>,
    pub pictures: Pictures,
}

/// The client's `screens.json`: its screens, by the first part of their addresses.
type Screens = serde_json::Map<String, serde_json::Value>;

pub fn routes(pages: Pages) -> Router {
    let list = pages.assets.text("screens.json").unwrap_or("{}");
    let screens: Screens = serde_json::from_str(list).unwrap_or_else(|error| {
        tracing::error!(%error, "the page's screens.json cannot be read");
        Screens::new()
    });
    let pages = Arc::new(pages);
    let embeds = embeds::routes(Arc::clone(&pages));
    Router::new().fallback(page).with_state((pages, Arc::new(screens))).merge(embeds)
}

async fn page(
    State((pages, screens)): State<(Arc<Pages>, Arc<Screens>)>,
    caller: Caller,
    method: axum::http::Method,
    uri: Uri,
    asked: HeaderMap,
) -> Answer<Response> {
    let path = uri.path();
    let segments: Vec<_> = path.trim_matches('/').split('/').collect();
    let language = Language::asked_for(&asked);
    if !method.is_safe() || matches!(segments[0], "api" | "ws") {
        return Err(ErrorCode::NotFound.into());
    }
    caller.net.limits.requests.spend(caller.address)?;
    if let Some(named) = pictures::named(&segments) {
        let picture = pictures::answer(&pages, &caller, named, &uri, &asked).await;
        return Ok(([(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")], picture).into_response());
    }
    let preview = |subject: Answer<Subject>| Some(Preview::of(&subject.ok()?, language));
    let takes_html = asked
        .get(header::ACCEPT)
        .and_then(|kinds| kinds.to_str().ok())
        .is_some_and(|kinds| kinds.contains("text/html"));
    let (status, preview) = match segments[..] {
        ["r", code] => {
            let code = percent_encoding::percent_decode_str(code).decode_utf8_lossy();
            (
                StatusCode::OK,
                Preview::of_room(&pages.db, &pages.rooms, &caller, &code, language).await,
            )
        }
        ["g", id] => (StatusCode::OK, preview(Subject::game(&pages, id).await)),
        ["puzzles", id] => (StatusCode::OK, preview(Subject::puzzle(&pages, id).await)),
        ["studies", id] => (StatusCode::OK, Preview::of_study(&pages.db, id, language).await),
        ["analysis"] | ["analysis", "review"] => {
            let query = Query::try_from_uri(&uri).ok();
            (StatusCode::OK, query.and_then(|Query(query)| preview(Subject::position(&query))))
        }
        [""] => (StatusCode::OK, None),
        _ if caller.net.public_url.as_ref().is_some_and(|public| public.path == path) => {
            return Ok(Redirect::permanent(&format!("{path}/")).into_response());
        }
        [name, ..] if screens.contains_key(name) => (StatusCode::OK, None),
        _ if takes_html => (StatusCode::NOT_FOUND, None),
        _ => return Err(ErrorCode::NotFound.into()),
    };
    let preview = preview.unwrap_or_else(|| Preview::of_site(language));
    let site = caller.site();
    let template = pages.assets.text("index.html").ok_or(ErrorCode::NotFound)?;
    let screen = screens.get(if segments[0].is_empty() { "play" } else { segments[0] });
    let module = screen.and_then(|screen| screen["module"].as_str()).unwrap_or_default();
    let template = template.replace("{{preloads}}", &preloads(&pages.assets, module, language));
    let html = fill(&template, |name| {
        Some(match name {
            "base" => base(path),
            "assets" => format!("assets/{}", pages.assets.build),
            "build" => pages.assets.build.clone(),
            "server" => caller.net.installation.clone(),
            "screens" => serde_json::to_string(&*screens).ok()?,
            "lang" => language.tag().to_owned(),
            "title" => preview.title.clone(),
            "description" => preview.description.clone(),
            "url" => format!("{}{}", site.root, preview.page.as_deref().unwrap_or(path)),
            "image" => format!("{}/{}", site.root, preview.picture.as_deref().unwrap_or(ICON)),
            "card" => {
                if preview.picture.is_some() { "summary_large_image" } else { "summary" }.into()
            }
            _ => return None,
        })
    });

    let headers = [
        (header::CONTENT_SECURITY_POLICY, policy(&caller)),
        (header::CACHE_CONTROL, "private, no-cache".to_owned()),
        (header::VARY, "Accept-Encoding, Accept-Language".to_owned()),
        // A room's address is its invitation.
        (header::REFERRER_POLICY, "same-origin".to_owned()),
    ];
    let cookie = caller.renew_cookie();
    Ok(match takes_gzip(&asked).then(|| gzip(html.as_bytes())).flatten() {
        Some(gzipped) => {
            (status, headers, cookie, [(header::CONTENT_ENCODING, "gzip")], Html(gzipped))
                .into_response()
        }
        None => (status, headers, cookie, Html(html)).into_response(),
    })
}

/// A link to each module that a screen starts with, so that they all arrive in one round trip.
fn preloads(assets: &Assets, screen: &str, language: Language) -> String {
    let (screen, strings) = (format!("js/{screen}"), format!("js/text/{}.js", language.tag()));
    let link = |path| format!("<link rel=\"modulepreload\" href=\"{{{{assets}}}}/{path}\">\n");
    assets.with_imports(&["js/main.js", &screen, &strings]).into_iter().map(link).collect()
}

fn policy(caller: &Caller) -> String {
    // Older Safari does not count a socket as 'self'. A policy cannot name an IPv6 address.
    let plain = |host: &&str| {
        host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-:".contains(&byte))
    };
    let host = caller.host().map(|host| host.as_str()).filter(plain);
    let sockets = host.map(|host| format!(" ws://{host} wss://{host}")).unwrap_or_default();
    format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
         connect-src 'self'{sockets}; manifest-src 'self'; base-uri 'self'; form-action 'self'; \
         frame-ancestors 'none'"
    )
}

//! Pages for another site's iframe: a position, a replay or a puzzle. They alone can be framed, so
//! they act for nobody: they set no cookie, and make no player.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::State,
    http::{HeaderMap, StatusCode, Uri, header},
    response::{Html, IntoResponse, Response},
    routing::get,
};
use cuatro_protocol::ErrorCode;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Pages,
    preview::Preview,
    subject::{Kind, PositionQuery, Subject},
    template::{base, fill},
};
use crate::{
    base::errors,
    net::{
        Answer, Caller,
        extract::{QueryString, Segment},
        language::Language,
    },
};

/// It has no `frame-ancestors`, since even `*` would refuse a teacher's page that is a local file.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
                      img-src 'self' data:; connect-src 'self'; base-uri 'self'; form-action 'none'";

type Shared = State<Arc<Pages>>;

pub fn routes(pages: Arc<Pages>) -> Router {
    Router::new()
        .route("/embed/board", get(position))
        .route("/embed/g/{id}", get(game))
        .route("/embed/puzzles/{id}", get(puzzle))
        .route("/embed/puzzles/{id}/verdict", get(verdict))
        .with_state(pages)
}

async fn position(
    State(pages): Shared,
    caller: Caller,
    uri: Uri,
    asked: HeaderMap,
    query: Answer<QueryString<PositionQuery>>,
) -> Answer<Response> {
    caller.net.limits.requests.spend(caller.address)?;
    page(&pages, &uri, &asked, query.and_then(|QueryString(query)| Subject::position(&query)))
}

async fn game(
    State(pages): Shared,
    caller: Caller,
    uri: Uri,
    asked: HeaderMap,
    Segment(id): Segment,
) -> Answer<Response> {
    caller.net.limits.requests.spend(caller.address)?;
    page(&pages, &uri, &asked, Subject::game(&pages, &id).await)
}

async fn puzzle(
    State(pages): Shared,
    caller: Caller,
    uri: Uri,
    asked: HeaderMap,
    Segment(id): Segment,
) -> Answer<Response> {
    caller.net.limits.requests.spend(caller.address)?;
    page(&pages, &uri, &asked, Subject::puzzle(&pages, &id).await)
}

#[derive(Deserialize)]
struct Tried {
    line: String,
}

/// The server judges each move, so that the page does not hold the answer.
async fn verdict(
    State(pages): Shared,
    caller: Caller,
    Segment(id): Segment,
    QueryString(Tried { line }): QueryString<Tried>,
) -> Answer<Response> {
    caller.net.limits.requests.spend(caller.address)?;
    Ok(Json(pages.coach.judge_puzzle(&caller, &id, &line).await?).into_response())
}

/// A refusal is a page too, since it is seen in the frame.
fn page(pages: &Pages, uri: &Uri, asked: &HeaderMap, found: Answer<Subject>) -> Answer<Response> {
    let language = Language::asked_for(asked);
    let (status, title, data) = match found {
        Ok(subject) => (StatusCode::OK, Preview::of(&subject, language).title, data(&subject)),
        Err(refused) => {
            let failure = refused.into_failure();
            (errors::status(failure.code), failure.message.clone(), json!({ "failure": failure }))
        }
    };
    let template = pages.assets.text("embed.html").ok_or(ErrorCode::NotFound)?;
    let html = fill(template, |name| {
        Some(match name {
            "base" => base(uri.path()),
            "assets" => format!("embed/assets/{}", pages.assets.build),
            "lang" => language.tag().to_owned(),
            "title" => title.clone(),
            "data" => data.to_string(),
            _ => return None,
        })
    });
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::CACHE_CONTROL, "no-cache"),
        (header::VARY, "Accept-Language"),
    ];
    Ok((status, headers, Html(html)).into_response())
}

/// What `js/embed/main.js` draws.
fn data(subject: &Subject) -> Value {
    let mut data = json!({
        "page": subject.page(),
        "board": {"columns": subject.board.columns(), "rows": subject.board.rows()},
        "moves": subject.moves,
        "starter": subject.starter,
        "given": subject.given,
        "result": subject.result,
        "mode": "local",
        "players": [],
    });
    match &subject.kind {
        Kind::Position => {}
        Kind::Game(game) => {
            (data["mode"], data["players"]) = (json!(game.mode), json!(game.players))
        }
        Kind::Puzzle(it) => {
            data["puzzle"] = json!({"id": it.id, "goal": it.goal, "discs": it.discs})
        }
    }
    data
}

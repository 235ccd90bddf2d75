//! The owner's routes, all behind one guard, and two that anyone may use: reports and the notice.

use std::sync::Arc;

use axum::{
    Extension, Json, Router,
    extract::{Request, State},
    http::{HeaderMap, StatusCode, header},
    middleware::{self, Next},
    response::Response,
    routing::{delete, get, post},
};
use cuatro_protocol::{
    ErrorCode,
    admin::{ActResult, FoundPlayers, KeyRequest, Overview, OwnerAct, OwnerLink},
    api::Report,
    keys::IssuedKey,
    me::Notice,
};
use serde::Deserialize;

use super::{Admin, keys, reports};
use crate::{
    base::ids::Token,
    net::{
        Answer, Caller, SetCookie,
        extract::{Body, QueryString, bad_request},
        owner_key,
    },
    players::Known,
};

type Shared = State<Arc<Admin>>;

pub fn routes(admin: Arc<Admin>) -> Router {
    Router::new()
        .route("/api/admin/overview", get(overview))
        .route("/api/admin/players", get(find))
        .route("/api/admin/acts", post(act))
        .route("/api/admin/keys", post(give_key))
        .route("/api/admin/session", delete(sign_out))
        .merge(super::hosting::routes())
        .route_layer(middleware::from_fn_with_state(Arc::clone(&admin), owner_only))
        .route("/api/admin/link", post(sign_in))
        .route_layer(middleware::from_fn(own_pages_only))
        .route("/api/reports", post(report))
        .route("/api/notice", get(notice))
        .with_state(admin)
}

async fn notice(State(admin): Shared) -> Json<Notice> {
    Json(admin.notice.current().await)
}

/// Stricter than for players: reading is refused too, and so is a sibling site's request with no `Origin`.
async fn own_pages_only(caller: Caller, request: Request, next: Next) -> Answer<Response> {
    let site = request.headers().get("sec-fetch-site");
    if !caller.is_own_origin() || site.is_some_and(|site| site != "same-origin" && site != "none") {
        return Err(ErrorCode::ForeignOrigin.into());
    }
    Ok(next.run(request).await)
}

async fn owner_only(
    State(admin): Shared,
    caller: Caller,
    mut request: Request,
    next: Next,
) -> Answer<Response> {
    let key = key(caller, request.headers()).ok_or(ErrorCode::NotOwner)?;
    if !keys::is_owner(&admin.parts.db, &key).await? {
        return Err(ErrorCode::NotOwner.into());
    }
    request.extensions_mut().insert(key);
    Ok(next.run(request).await)
}

/// A browser's is in its cookie, and a command's in `Authorization`.
fn key(caller: Caller, headers: &HeaderMap) -> Option<Token> {
    owner_key(&caller.net, headers)
        .or(caller.token.filter(|_| headers.contains_key(header::AUTHORIZATION)))
}

async fn sign_in(
    State(admin): Shared,
    caller: Caller,
    Body(link): Body<OwnerLink>,
) -> Answer<(StatusCode, SetCookie, ())> {
    let link = Token::parse(link.secret.trim()).ok_or(ErrorCode::BadOwnerLink)?;
    let session = keys::use_link(&admin.parts.db, &link, caller.is_shared_computer()).await?;
    let session = session.ok_or(ErrorCode::BadOwnerLink)?;
    tracing::info!(address = %caller.address, "a browser became the owner's");
    Ok((StatusCode::NO_CONTENT, caller.set_owner_cookie(Some(&session)), ()))
}

async fn sign_out(
    State(admin): Shared,
    caller: Caller,
    Extension(key): Extension<Token>,
) -> Answer<(StatusCode, SetCookie, ())> {
    keys::revoke(&admin.parts.db, &key).await?;
    Ok((StatusCode::NO_CONTENT, caller.set_owner_cookie(None), ()))
}

async fn overview(State(admin): Shared) -> Answer<Json<Overview>> {
    Ok(Json(admin.overview().await?))
}

#[derive(Deserialize)]
struct Search {
    name: String,
}

async fn find(
    State(admin): Shared,
    QueryString(search): QueryString<Search>,
) -> Answer<Json<FoundPlayers>> {
    Ok(Json(FoundPlayers { players: admin.search(&search.name).await? }))
}

async fn act(State(admin): Shared, Body(act): Body<OwnerAct>) -> Answer<Json<ActResult>> {
    Ok(Json(ActResult { changed: admin.perform(act).await? }))
}

async fn give_key(
    State(admin): Shared,
    caller: Caller,
    Body(asked): Body<KeyRequest>,
) -> Answer<Json<IssuedKey>> {
    Ok(Json(admin.give_key(asked.player).await?.to_show(&caller)?))
}

async fn report(
    State(admin): Shared,
    Known(caller, reporter): Known,
    Body(report): Body<Report>,
) -> Answer<StatusCode> {
    let named = admin.parts.players.directory.resolve(&report.player).await?;
    if named.player() == reporter.id {
        return Err(bad_request("that is your own name"));
    }
    caller.net.limits.reports.spend(caller.address)?;
    reports::add(&admin.parts.db, reporter.id, &named).await?;
    Ok(StatusCode::NO_CONTENT)
}

//! What a typed code is for, so that one box can take them all.

use axum::{Json, Router, extract::State, routing::post};
use cuatro_protocol::{
    Code, ErrorCode,
    api::{CodeKind, FoundCode, TypedCode},
};

use crate::{
    net::{Answer, Caller, extract::Body},
    players, rooms,
    store::{Db, StoreResult},
    tournaments,
};

pub fn routes(db: Db) -> Router {
    Router::new().route("/api/codes", post(look_up)).with_state(db)
}

async fn kind_of(db: &Db, code: Code) -> StoreResult<Option<CodeKind>> {
    if rooms::queries::find(db, code).await?.is_some() {
        return Ok(Some(CodeKind::Room));
    }
    if tournaments::exists(db, code).await? {
        return Ok(Some(CodeKind::Tournament));
    }
    Ok(players::is_device_code(db, code).await?.then_some(CodeKind::Device))
}

async fn find(db: &Db, code: Code) -> StoreResult<Option<FoundCode>> {
    if let Some(kind) = kind_of(db, code).await? {
        return Ok(Some(FoundCode { code, kind, tournament: None }));
    }
    let tournament = tournaments::of_place_code(db, code).await?;
    Ok(tournament.map(|_| FoundCode { code, kind: CodeKind::Place, tournament }))
}

/// A look-up counts as one guess. If clients tried each kind of code in turn, a class that typed one right code would
/// be barred for guessing.
async fn look_up(
    State(db): State<Db>,
    caller: Caller,
    Body(typed): Body<TypedCode>,
) -> Answer<Json<FoundCode>> {
    let found = match typed.code.parse() {
        Ok(code) => find(&db, code).await?,
        Err(_) => None,
    };
    caller.net.limits.guess(caller.address, found.is_some())?;
    Ok(Json(found.ok_or(ErrorCode::UnknownCode)?))
}

//! Extractors for a request's parts. Each failure becomes one of the protocol's refusals.

use std::{fmt::Display, str::FromStr};

use axum::{
    extract::{FromRequest, FromRequestParts, Path, Query, Request},
    http::request::Parts,
};
use cuatro_protocol::{ErrorCode, Failure};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use serde::{Deserialize, de::DeserializeOwned};
use tokio::time::timeout;

use super::{Answer, Caller, Refused};

/// The default limit for a body. It is enough for a name of joined emoji, written in JSON escapes.
const MAX_BODY_BYTES: usize = 8 * 1024;

const USUAL_PAGE: u32 = 20;
const LONGEST_PAGE: u32 = 100;

pub fn bad_request(why: impl Display) -> Refused {
    Failure::new(ErrorCode::BadRequest, format!("That request cannot be read: {why}.")).into()
}

/// A JSON object. No body at all is read as `{}`.
pub struct Body<T, const MAX_BYTES: usize = MAX_BODY_BYTES>(pub T);

impl<T: DeserializeOwned, S: Sync, const MAX_BYTES: usize> FromRequest<S> for Body<T, MAX_BYTES> {
    type Rejection = Refused;

    async fn from_request(request: Request, _: &S) -> Answer<Self> {
        let body = timeout(
            Caller::of(request.extensions()).net.stall,
            Limited::new(request.into_body(), MAX_BYTES).collect(),
        );
        let body = body.await.map_err(|_| bad_request("its body took too long"))?;
        let body = body.map_err(|error| {
            if error.is::<LengthLimitError>() {
                ErrorCode::TooLarge.into()
            } else {
                bad_request(error)
            }
        })?;
        match body.to_bytes().trim_ascii() {
            [] => serde_json::from_slice(b"{}"),
            json @ [b'{', ..] => serde_json::from_slice(json),
            _ => return Err(bad_request("its body is not a JSON object")),
        }
        .map(Self)
        .map_err(bad_request)
    }
}

/// The one variable part of the path.
pub struct Segment(pub String);

impl<S: Send + Sync> FromRequestParts<S> for Segment {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Answer<Self> {
        Path::from_request_parts(parts, state)
            .await
            .map(|Path(segment)| Self(segment))
            .map_err(bad_request)
    }
}

/// The query string.
pub struct QueryString<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for QueryString<T> {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Answer<Self> {
        Query::try_from_uri(&parts.uri).map(|Query(asked)| Self(asked)).map_err(bad_request)
    }
}

#[derive(Deserialize)]
pub struct Page {
    after: Option<String>,
    limit: Option<u32>,
}

impl Page {
    pub fn limit(&self) -> u32 {
        self.limit.unwrap_or(USUAL_PAGE).clamp(1, LONGEST_PAGE)
    }

    /// Drops the row that was fetched only to see whether there are more. If there are, gives the
    /// page's last row.
    pub fn cut<T>(rows: &mut Vec<T>, limit: u32) -> Option<&T> {
        let more = rows.len() > limit as usize;
        rows.truncate(limit as usize);
        rows.last().filter(|_| more)
    }

    pub fn after<T: FromStr>(&self) -> Answer<Option<T>> {
        let after = self.after.as_deref().filter(|after| !after.is_empty());
        after
            .map(str::parse)
            .transpose()
            .map_err(|_| bad_request("`after` is not the `next` of a page"))
    }
}

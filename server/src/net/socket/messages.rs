//! Reading a client's message, and refusing it.

use std::fmt::Display;

use cuatro_protocol::{ErrorCode, Failure};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Number;

use super::outbox::Frame;
use crate::base::metrics::count_refusal;

pub fn parse<M: DeserializeOwned>(text: &str) -> Result<M, Failure> {
    // serde would read an array as the object's values in order.
    if !text.trim_start().starts_with('{') {
        return Err(unreadable("it is not a JSON object"));
    }
    serde_json::from_str(text).map_err(unreadable)
}

fn unreadable(why: impl Display) -> Failure {
    Failure::new(ErrorCode::BadMessage, format!("That message cannot be read: {why}."))
}

pub fn not_text() -> Failure {
    unreadable("it is a binary frame")
}

/// Counts a refusal, and gives the `error` that answers the message `asked`, with that one's `ref`.
pub fn error_frame(failure: &Failure, asked: &str) -> Frame {
    #[derive(Deserialize)]
    struct Asked {
        r#ref: Option<Number>,
    }
    #[derive(Serialize)]
    #[serde(tag = "type", rename = "error")]
    struct Error<'a> {
        #[serde(flatten)]
        failure: &'a Failure,
        #[serde(skip_serializing_if = "Option::is_none")]
        r#ref: Option<Number>,
    }
    count_refusal(failure.code);
    Frame::of(&Error { failure, r#ref: parse(asked).ok().and_then(|asked: Asked| asked.r#ref) })
}

//! Tells which of a client's messages an `error` answers.

use serde::{Deserialize, Serialize};

/// A number that a client chose for one of its messages. Any JSON number will do.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Ref(serde_json::Number);

impl From<u64> for Ref {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl Ref {
    /// The `ref` of a message's text, even if the rest of the message makes no sense.
    pub fn of(text: &str) -> Option<Self> {
        #[derive(Deserialize)]
        struct Only {
            r#ref: Ref,
        }
        serde_json::from_str::<Only>(text).ok().map(|only| only.r#ref)
    }

    /// The number, if it is a whole one from 0.
    pub fn get(&self) -> Option<u64> {
        self.0.as_u64()
    }
}

described_as!(Ref, "number", { "type": "number" });

/// A client's message with a `ref`, which the `error` that refuses it repeats.
///
/// ```
/// use cuatro_protocol::{Ref, WithRef, room::ClientMessage};
///
/// let text = serde_json::to_string(&WithRef::new(ClientMessage::Sit, 7)).unwrap();
/// assert_eq!(text, r#"{"type":"sit","ref":7}"#);
/// assert_eq!(Ref::of(&text), Some(7.into()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct WithRef<M> {
    #[serde(flatten)]
    message: M,
    r#ref: Ref,
}

impl<M> WithRef<M> {
    /// `message`, marked with `number`.
    pub fn new(message: M, number: u64) -> Self {
        Self { message, r#ref: number.into() }
    }
}

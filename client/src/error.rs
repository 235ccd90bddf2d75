use cuatro_protocol::{ErrorCode, Failure};

/// Why a request or a connection failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is no server address, or no link to a room.
    #[error("{0:?} is not an address like http://localhost:4444, or a link to one of its rooms")]
    BadAddress(String),
    /// The server could not be reached, or the connection broke. Holds the cause.
    #[error("cannot reach the server: {0}")]
    Unreachable(String),
    /// The server said no.
    #[error("{0}")]
    Refused(Failure),
    /// Whatever answered does not speak the protocol. Holds what came instead.
    #[error("this is not a Four in a Row server: {0}")]
    BadAnswer(String),
}

impl Error {
    /// The server's code for a refusal.
    ///
    /// ```
    /// use cuatro_client::{Error, protocol::{ErrorCode, Failure}};
    ///
    /// let error = Error::Refused(Failure::new(ErrorCode::SeatTaken, "both seats are taken"));
    /// assert_eq!(error.code(), Some(ErrorCode::SeatTaken));
    /// ```
    pub fn code(&self) -> Option<ErrorCode> {
        match self {
            Self::Refused(failure) => Some(failure.code),
            _ => None,
        }
    }

    pub(crate) fn unreachable(cause: impl ToString) -> Self {
        Self::Unreachable(cause.to_string())
    }

    /// Reads the answer to a failed request, which may come from a proxy.
    pub(crate) fn from_answer(status: hyper::StatusCode, body: &[u8]) -> Self {
        match serde_json::from_slice(body) {
            Ok(failure) => Self::Refused(failure),
            Err(_) if status.is_server_error() => Self::Unreachable(format!("HTTP {status}")),
            Err(_) => Self::BadAnswer(format!("HTTP {status}")),
        }
    }
}

/// Whether the same message may succeed a little later.
pub(crate) fn passes(code: ErrorCode) -> bool {
    use ErrorCode::{Busy, RateLimited, ServerFull, Unavailable};
    matches!(code, RateLimited | Unavailable | Busy | ServerFull)
}

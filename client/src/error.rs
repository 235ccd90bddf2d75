use cuatro_protocol::{ErrorCode, Failure};

/// Why a request or a connection failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a server's address, or not a link to a room.
    #[error("{text:?} is not an address like http://localhost:4444, or a link to one of its rooms")]
    #[non_exhaustive]
    BadAddress {
        /// As it was given.
        text: String,
    },
    /// The server could not be reached, or the connection broke.
    #[error("cannot reach the server: {cause}")]
    #[non_exhaustive]
    Unreachable {
        /// The cause, for a person to read.
        cause: String,
    },
    /// The server said no.
    #[error("{0}")]
    Refused(Failure),
    /// The answer is not the body that was asked for, or comes from another kind of server.
    #[error("unexpected answer: {detail}")]
    #[non_exhaustive]
    BadAnswer {
        /// What was wrong, for a person to read.
        detail: String,
    },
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
        Self::Unreachable { cause: cause.to_string() }
    }

    pub(crate) fn bad_address(text: impl ToString) -> Self {
        Self::BadAddress { text: text.to_string() }
    }

    pub(crate) fn bad_answer(detail: impl ToString) -> Self {
        Self::BadAnswer { detail: detail.to_string() }
    }

    /// Converts a failure to connect or to exchange a request. The innermost cause is the most
    /// informative.
    pub(crate) fn from_io(mut error: &(dyn std::error::Error + 'static)) -> Self {
        while let Some(cause) = error.source() {
            error = cause;
        }
        match error.downcast_ref::<hyper::Error>() {
            Some(error) if error.is_parse() => Self::bad_answer(error),
            _ => Self::unreachable(error),
        }
    }

    /// Reads the answer to a failed request, which may come from a proxy.
    pub(crate) fn from_answer(status: reqwest::StatusCode, body: &[u8]) -> Self {
        match serde_json::from_slice(body) {
            Ok(failure) => Self::Refused(failure),
            Err(_) if status.is_server_error() => Self::unreachable(format!("HTTP {status}")),
            Err(_) => Self::bad_answer(format!("HTTP {status}")),
        }
    }
}

/// Whether the same message may succeed a little later.
pub(crate) fn is_transient(code: ErrorCode) -> bool {
    use ErrorCode::{Busy, RateLimited, ServerFull, Unavailable};
    matches!(code, RateLimited | Unavailable | Busy | ServerFull)
}

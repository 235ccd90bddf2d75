//! The two ways in which a server can let the generator down.

use std::{fmt::Display, time::Duration};

/// How long an answer may take. Far beyond any latency worth measuring: it only ends a hang.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(120);

/// Why play stopped.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// The server went away, as it may when it is killed.
    #[error("lost the server: {0}")]
    Lost(String),
    /// The server said something that it never may.
    #[error("wrong answer: {0}")]
    Wrong(String),
}

impl Fault {
    pub(crate) fn lost(cause: impl Display) -> Self {
        Self::Lost(cause.to_string())
    }

    pub(crate) fn wrong(cause: impl Display) -> Self {
        Self::Wrong(cause.to_string())
    }
}

/// Returns [`Fault::Wrong`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::Fault::Wrong(format!($($message)+)));
        }
    };
}
pub(crate) use require;

/// A server that stays connected and silent is wrong, not lost.
pub(crate) async fn with_timeout<T>(
    work: impl Future<Output = Result<T, Fault>>,
) -> Result<T, Fault> {
    let silent = |_| Fault::Wrong(format!("no answer in {TIMEOUT:?}"));
    tokio::time::timeout(TIMEOUT, work).await.map_err(silent)?
}

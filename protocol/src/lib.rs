//! Every message and HTTP body of Cuatro en raya, once.
//!
//! - [`room`]: the WebSocket `/ws/CODE`.
//! - [`lobby`]: the WebSocket `/ws/lobby`.
//! - [`tournament`]: the WebSocket `/ws/t/CODE`, and tournaments' routes.
//! - [`coach`]: reasons, hints, puzzles and progress.
//! - [`me`]: the WebSocket `/ws/me`.
//! - [`api`]: the bodies of the HTTP routes.
//! - [`keys`]: those of a player's key, a browser's players and finished lessons.
//! - [`classes`]: those of a class, its homework and its league.
//! - [`rivals`]: those of the inbox, rivals, ratings and notifications.
//!
//! The protocol only grows. Unknown fields are ignored, and an unknown message type or a new
//! member of an open set such as [`Level`] is read as its `Unknown` variant.
//!
//! ```
//! use cuatro_protocol::{Column, room::{ClientMessage, Move}};
//!
//! let opening = ClientMessage::Move(Move::new(1, 0, Column::CENTRE));
//! assert_eq!(
//!     serde_json::to_string(&opening).unwrap(),
//!     r#"{"type":"move","game":1,"ply":0,"column":4}"#,
//! );
//! ```

#[macro_use]
mod macros;

#[doc(hidden)]
pub mod admin;
pub mod api;
mod board;
mod boards;
pub mod bots;
mod cause;
pub mod classes;
pub mod close;
pub mod coach;
mod code;
mod error;
mod game;
pub mod keys;
pub mod lobby;
pub mod me;
mod reference;
pub mod rivals;
pub mod room;
#[doc(hidden)]
pub mod routes;
mod rules;
mod state;
pub mod tournament;
pub mod training;

#[cfg(test)]
mod generate;

pub use board::{COLUMNS, Column, ROWS, Seat};
pub use boards::{Board, BoardName};
pub use cause::Cause;
pub use code::{BadCode, Code};
pub use error::{ErrorCode, Failure, MoveFault};
pub use game::{Clock, GameResult, Level, Mode, Player, Rank, Reason};
pub use reference::{Ref, WithRef};
pub use rules::{Consent, DAYS_PER_MOVE, First, NoShow, Origin, Rules, STRENGTHS, Sparring, Start};

/// The version that `state` announces. It changes only with a break, and there has been none.
pub const PROTOCOL: u32 = 1;

/// The longest message that a client may send, in bytes. A longer one closes the socket.
pub const MAX_MESSAGE_BYTES: usize = 4096;

/// The longest name, in characters as a reader counts them.
pub const MAX_NAME_CHARS: usize = 20;

/// The cookie that carries a browser's token.
pub const TOKEN_COOKIE: &str = "cuatro_token";

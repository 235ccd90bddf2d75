//! The codes with which the server closes a socket.

/// A message was over [`MAX_MESSAGE_BYTES`](crate::MAX_MESSAGE_BYTES).
pub const TOO_BIG: u16 = 1009;
/// The server is restarting, or the room is moving to another node. Reconnect at once.
pub const RESTARTING: u16 = 1012;
/// The server is full, or its store is unavailable. Reconnect with back-off.
pub const TRY_LATER: u16 = 1013;
/// On `/ws/me`: the token is unknown, or was revoked. Do not reconnect with it.
pub const NO_IDENTITY: u16 = 4401;
/// The code names no room, or no longer does. Do not reconnect.
pub const NO_SUCH_ROOM: u16 = 4404;
/// The client fell behind or stopped answering. Reconnect for a fresh `state`.
pub const TOO_SLOW: u16 = 4408;
/// The room was closed, and the `error` before this says why. Do not reconnect.
pub const ROOM_CLOSED: u16 = 4410;
/// The client kept sending past its rate, or guessed too many codes. Reconnect with back-off.
pub const RATE_LIMITED: u16 = 4429;

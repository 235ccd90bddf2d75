//! The messages of `/ws/me`, the socket on which a player is reached wherever they are.

use crate::{Failure, api::Me};

messages! {
    /// What a client sends on its player's socket.
    pub enum MeRequest {
        /// Asks for a `pong`.
        Ping,
        /// Says whether the client is hidden. A player who has a visible client gets no
        /// notifications.
        Visibility {
            /// False when the socket opens.
            hidden: bool,
        },
    }
}

messages! {
    /// What the server sends on a player's socket.
    pub enum MeMessage {
        /// The player, at once and after each change of their name or choices.
        Me(Me),
        /// What the server's owner says to everyone, at once and after each change.
        Notice(Notice),
        /// A refusal. `no_identity` comes last: this device was removed, or the player deleted.
        Error(Failure),
        /// The answer to `ping`.
        Pong,
        /// The rooms that are waiting for the player, at once and after each change.
        Inbox(crate::rivals::Inbox),
        /// For a pupil: their class has a new question, assignment or tournament, or one has changed.
        Class(crate::classes::ClassSummary),
    }
}

record! {
    /// A line from the server's owner, such as a warning of a restart.
    pub struct Notice {
        /// Shown as text, never as markup. Empty while there is none.
        pub text: String,
        /// When it ends, in milliseconds since 1970. This also tells apart two with the same text.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub until_ms: Option<u64>,
    }
}

//! Why something ended, so that no client has to guess.

open_set! {
    /// Why an offer, a challenge, a search, a game, a guest's stay or a room ended, or why a challenge
    /// was refused.
    pub enum Cause {
        /// The player who was asked said no.
        Declined = "declined",
        /// The player who asked took it back.
        Withdrawn = "withdrawn",
        /// Nobody answered, or came to play, in time.
        Expired = "expired",
        /// A player was not connected for too long.
        PlayerLeft = "player_left",
        /// A player deleted their data, or was banned.
        PlayerGone = "player_gone",
        /// The room's host closed it.
        HostClosed = "host_closed",
        /// The room's host freed the guest's seat.
        SeatFreed = "seat_freed",
        /// The guest gave up their seat.
        SeatGivenUp = "seat_given_up",
        /// The server's owner closed the room.
        OwnerClosed = "owner_closed",
        /// A first move was not made in time.
        NoFirstMove = "no_first_move",
        /// Neither player was there to begin the game.
        NobodyCame = "nobody_came",
        /// The players on one screen started again.
        Restarted = "restarted",
        /// The game's tournament called it off.
        Tournament = "tournament",
        /// The player began to search on another connection.
        SoughtElsewhere = "sought_elsewhere",
        /// A game of the player's with a clock began.
        GameStarted = "game_started",
        /// A challenge to that rival is open already.
        AlreadyChallenged = "already_challenged",
        /// The player has as many open challenges as are allowed.
        TooManyOpen = "too_many_open",
        /// That rival has had too many challenges from the player today, and accepted none.
        ChallengedTooOften = "challenged_too_often",
    }
}

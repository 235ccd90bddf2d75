//! Where a room comes from, what its rules are, and what they allow a connection to do.

use std::ops::RangeInclusive;

use crate::room::OfferKind;

/// The days a move that the server accepts.
pub const DAYS_PER_MOVE: RangeInclusive<u32> = 1..=14;

/// The strengths of a sparring rival.
pub const STRENGTHS: RangeInclusive<u32> = 1..=10;

open_set! {
    /// What made a room.
    pub enum Origin {
        /// One person made it for themselves, or it is the exhibition.
        Solo = "solo",
        /// A host made it, for whoever comes by its link.
        Invitation = "invitation",
        /// A host made it for one rival.
        Challenge = "challenge",
        /// Quick match seated both players.
        Quick = "quick",
        /// A tournament seated both players.
        Tournament = "tournament",
    }
}

open_set! {
    /// What a room's games begin from.
    pub enum Start {
        /// The empty board.
        Empty = "empty",
        /// An opening that is a draw with best play, played once from each side.
        Fair = "fair",
        /// A position that the player chose, in `practice`.
        Position = "position",
    }
}

open_set! {
    /// Who starts, as the room's maker sees it.
    pub enum First {
        /// The maker, in seat 1.
        Me = "me",
        /// Their rival, in seat 2.
        Rival = "rival",
        /// Drawn by lot.
        Random = "random",
    }
}

open_set! {
    /// How a takeback or a rematch comes about.
    pub enum Consent {
        /// It cannot.
        Never = "never",
        /// One player offers it and the other accepts.
        Agreed = "agreed",
        /// Asking is enough.
        Free = "free",
    }
}

open_set! {
    /// What missing the time for a first move costs.
    pub enum NoShow {
        /// Nothing: the game is aborted.
        Abort = "abort",
        /// The game is lost.
        Forfeit = "forfeit",
    }
}

open_set! {
    /// The type of a message that a client sends to a room.
    pub enum Action {
        /// Take the free seat.
        Sit = "sit",
        /// Leave the guest's seat.
        Stand = "stand",
        /// Free the guest's seat.
        FreeSeat = "free_seat",
        /// Close the room; for a challenged player, decline.
        CloseRoom = "close_room",
        /// Drop a disc.
        Move = "move",
        /// Lose the game.
        Resign = "resign",
        /// Abort the game and start the next.
        Restart = "restart",
        /// Ask for the next game, or agree to it.
        Rematch = "rematch",
        /// Make an offer of a kind in `offerable`.
        Offer = "offer",
        /// Accept an offer of the rival's.
        Accept = "accept",
        /// Decline an offer of the rival's.
        Decline = "decline",
        /// Withdraw one's own offer.
        Withdraw = "withdraw",
        /// End the game of a rival who has gone.
        Claim = "claim",
        /// Show the waiting disc.
        Hover = "hover",
        /// Show a reaction.
        React = "react",
        /// Ask for a `pong`. Always allowed.
        Ping = "ping",
    }
}

record! {
    /// What holds for every game of a room.
    #[derive(Copy)]
    pub struct Rules {
        /// How a move is taken back. Where it is `free`, offering a takeback undoes at once.
        pub takebacks: Consent,
        /// How the next game begins.
        pub rematch: Consent,
        /// Whether the player may ask the coach about the game under way.
        pub hints: bool,
        /// What a missed first move costs, in a room with a clock or days a move.
        pub no_show: NoShow,
    }

    /// What the holder of a seat may send.
    pub struct Allowed {
        /// As in `state`.
        pub actions: Vec<Action>,
        /// As in `state`.
        pub offerable: Vec<OfferKind>,
    }

    /// The settings of a sparring room.
    #[derive(Copy)]
    pub struct Sparring {
        /// The machine's strength in this game, 1 to 10.
        pub strength: u32,
        /// Whether the strength follows the player's results.
        pub adapts: bool,
        /// Who starts each game.
        pub first: First,
    }
}

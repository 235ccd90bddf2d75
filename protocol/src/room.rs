//! The messages of a room's socket, `/ws/CODE`.

use crate::{Column, Failure, Seat};
pub use crate::{
    rules::{Action, Allowed},
    state::{EndedOffer, Game, Moved, Offer, OfferKind, State, Tally, Time},
};

open_set! {
    /// One of the few things that a player can say.
    pub enum Reaction {
        /// "Hello!"
        Hello = "hello",
        /// "Good move!"
        GoodMove = "good_move",
        /// "Hmm…"
        Thinking = "thinking",
        /// "Oops!"
        Oops = "oops",
        /// "Wow!"
        Wow = "wow",
        /// "Good game!"
        GoodGame = "good_game",
    }
}

messages! {
    /// What a client sends to a room. `game` is always the number of the game that is meant.
    pub enum ClientMessage {
        /// Takes the free seat.
        Sit,
        /// The invited player leaves their seat, before the room's first disc.
        Stand,
        /// The host frees the guest's seat, before the room's first disc.
        FreeSeat,
        /// The host closes the room for good, before its first disc. A challenged player declines.
        CloseRoom,
        /// Drops a disc.
        Move(Move),
        /// Loses the game; on one screen the side to move does.
        Resign {
            /// The game's number.
            game: u32,
        },
        /// On one screen: aborts the game and starts the next.
        Restart {
            /// The game's number.
            game: u32,
        },
        /// Asks for the next game, or agrees to it.
        Rematch {
            /// The finished game's number.
            game: u32,
        },
        /// Makes an offer. If the rival has offered the same draw or rematch, this accepts it.
        Offer(OfferRef),
        /// Accepts the rival's offer.
        Accept(OfferRef),
        /// Declines the rival's offer.
        Decline(OfferRef),
        /// Withdraws one's own offer.
        Withdraw(OfferRef),
        /// After the rival's minute of absence: wins, or with under two discs calls the game off.
        Claim {
            /// The game's number.
            game: u32,
        },
        /// Shows the others where one's waiting disc is.
        Hover {
            /// Null hides the disc.
            column: Option<Column>,
        },
        /// Shows the others a reaction.
        React {
            /// Which one.
            reaction: Reaction,
        },
        /// Asks for a `pong`.
        Ping,
    }
}

messages! {
    /// What a room sends to its clients.
    pub enum ServerMessage {
        /// The whole room.
        State(Box<State>),
        /// A stored move.
        Moved(Moved),
        /// Who is connected.
        Presence(Presence),
        /// Where a player's waiting disc is.
        Hover(Hover),
        /// A player's reaction.
        Reaction(Reacted),
        /// A refusal, to its sender alone.
        Error(Failure),
        /// The answer to `ping`.
        Pong,
    }
}

record! {
    /// A disc to drop, tied to the board that its sender saw.
    #[derive(Copy)]
    pub struct Move {
        /// The game's number.
        pub game: u32,
        /// The number of discs already on the board.
        pub ply: u32,
        /// Where to drop it.
        pub column: Column,
        /// The game's count of takebacks, which tells apart two boards with the same `ply`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub takebacks: Option<u32>,
    }

    /// Names an offer.
    #[derive(Copy)]
    pub struct OfferRef {
        /// The game's number.
        pub game: u32,
        /// Which offer.
        pub kind: OfferKind,
        /// The number of discs that the sender saw. If given, it must still be right.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub ply: Option<u32>,
    }

    /// Who is connected. Follows the first `state`, and every change within a second.
    #[derive(Copy)]
    pub struct Presence {
        /// Whether each seat has a connection. The machine always has.
        pub online: [bool; 2],
        /// Whether the room saw each seat's last connection close. After a restart, a seat is
        /// neither `online` nor `left` until its player has reconnected.
        #[serde(default, skip_serializing_if = "is_nobody")]
        pub left: [bool; 2],
        /// How many other connections there are.
        pub spectators: u32,
        /// While one player is away from a game that can be claimed: the milliseconds until the
        /// other may `claim` it, 0 once they may.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub claim_in_ms: Option<u32>,
    }

    /// Where a player's waiting disc is. Not sent back to that player.
    #[derive(Copy)]
    pub struct Hover {
        /// Whose disc.
        pub seat: Seat,
        /// Null when it is hidden.
        pub column: Option<Column>,
    }

    /// A player's reaction, sent to everyone in the room.
    #[derive(Copy)]
    pub struct Reacted {
        /// Who reacts.
        pub seat: Seat,
        /// The reaction.
        pub reaction: Reaction,
    }
}

fn is_nobody(seats: &[bool; 2]) -> bool {
    *seats == [false; 2]
}

impl Move {
    /// A disc in `column`, as disc number `ply` (from 0) of game number `game`.
    pub const fn new(game: u32, ply: u32, column: Column) -> Self {
        Self { game, ply, column, takebacks: None }
    }

    /// A disc in `column`, on exactly the board that `game` shows.
    pub fn on(game: &Game, column: Column) -> Self {
        Self {
            takebacks: Some(game.takebacks),
            ..Self::new(game.number, game.ply().into(), column)
        }
    }
}

impl OfferRef {
    /// The offer of `kind`, on exactly the board that `game` shows.
    pub fn on(game: &Game, kind: OfferKind) -> Self {
        Self { game: game.number, kind, ply: Some(game.ply().into()) }
    }
}

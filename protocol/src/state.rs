//! A room as its clients hold it, and how a move changes it.

use crate::{Clock, Code, Column, GameResult, Mode, Player, Seat};

open_set! {
    /// What one player can propose to the other.
    pub enum OfferKind {
        /// End the game as a draw.
        Draw = "draw",
        /// Take back the proposer's last disc, and the reply to it if there is one.
        Takeback = "takeback",
        /// Play another game.
        Rematch = "rematch",
    }
}

record! {
    /// The whole room. Sent first, and after every change but a move.
    pub struct State {
        /// The protocol's version.
        pub protocol: u32,
        /// Rises with every stored change. Drop a message whose `seq` is below the one you hold.
        pub seq: u64,
        /// The code that this connection came by.
        pub code: Code,
        /// The link to that code, for another device.
        pub url: String,
        /// The kind of room.
        pub mode: Mode,
        /// This connection's seats: none for a spectator, both on one screen.
        pub you: Vec<Seat>,
        /// Who sits in seats 1 and 2; null for a free seat.
        pub players: [Option<Player>; 2],
        /// The current game.
        pub game: Game,
        /// The code that can only watch.
        pub watch_code: Code,
        /// The link that can only watch.
        pub watch_url: String,
        /// Whether this connection came by that link, and so cannot sit.
        pub watch_only: bool,
        /// False where the server listens on loopback alone: other devices cannot join.
        pub reachable: bool,
        /// Whether the live list and TV may show this room.
        pub listed: bool,
        /// Whether quick match made this room, which then has no host.
        pub quick: bool,
        /// Whether a disc has ever been played here, which fixes the seats.
        pub started: bool,
        /// The room's clock, if it has one.
        pub clock: Option<Clock>,
        /// The room's finished games.
        pub tally: Tally,
        /// Names the server's web client. A page with another `build` is out of date.
        pub build: String,
    }

    /// A room's current game.
    pub struct Game {
        /// Unique on the server; names the replay once the game is over.
        pub id: String,
        /// Counts the room's games from 1.
        pub number: u32,
        /// Who played the first disc.
        pub starter: Seat,
        /// The columns played, in order.
        pub moves: String,
        /// Null while a seat is free and once the game is over.
        pub turn: Option<Seat>,
        /// Null while the game goes on.
        pub result: Option<GameResult>,
        /// How many takebacks this game has had.
        pub takebacks: u32,
        /// How many discs stood on the board at the start; 0 except in `practice`.
        pub given: u8,
        /// The offers that wait for an answer. A move clears them.
        pub offers: Vec<Offer>,
        /// The clocks, in a room that has them.
        pub time: Option<Time>,
    }

    /// An offer that waits for its answer.
    #[derive(Copy)]
    pub struct Offer {
        /// What is proposed.
        pub kind: OfferKind,
        /// Who proposes it.
        pub seat: Seat,
    }

    /// The clocks, as they stood when the message was sent.
    #[derive(Copy)]
    pub struct Time {
        /// What each seat has left, in milliseconds.
        pub remaining_ms: [u32; 2],
        /// Whose clock runs: nobody's until each side has moved, or once the game is over.
        pub running: Option<Seat>,
        /// Milliseconds until a missing first move aborts the game; null while that is not counting.
        pub first_move_ms: Option<u32>,
    }

    /// A room's running count of results.
    #[derive(Copy)]
    pub struct Tally {
        /// The wins of seats 1 and 2.
        pub wins: [u32; 2],
        /// Drawn games.
        pub draws: u32,
    }

    /// A stored move, sent to everyone in the room.
    pub struct Moved {
        /// The room's `seq` with this move.
        pub seq: u64,
        /// The game's number.
        pub game: u32,
        /// The number of discs that were on the board before.
        pub ply: u8,
        /// Who played.
        pub seat: Seat,
        /// Where the disc was dropped.
        pub column: Column,
        /// Where it landed, from 1 at the bottom.
        pub row: u8,
        /// Who plays next; null if the game is over.
        pub turn: Option<Seat>,
        /// The ending, if this move made one.
        pub result: Option<GameResult>,
        /// The clocks, in a room that has them.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub time: Option<Time>,
    }
}

impl State {
    /// Brings the state up to date with a move. Returns false, and changes nothing, if the move
    /// is not the one that comes next.
    pub fn apply(&mut self, moved: &Moved) -> bool {
        let game = &mut self.game;
        if moved.seq <= self.seq || moved.game != game.number || moved.ply != game.ply() {
            return false;
        }
        game.moves.push(moved.column.digit());
        game.turn = moved.turn;
        game.result.clone_from(&moved.result);
        game.offers.clear();
        game.time = moved.time;
        if let Some(result) = &moved.result {
            self.tally.count(result);
        }
        self.started = true;
        self.seq = moved.seq;
        true
    }

    /// Whether this connection holds the seat whose turn it is.
    pub fn your_turn(&self) -> bool {
        self.game.turn.is_some_and(|seat| self.you.contains(&seat))
    }
}

impl Game {
    /// The number of discs on the board.
    pub fn ply(&self) -> u8 {
        self.moves.len() as u8
    }

    /// The columns that are not full.
    pub fn open_columns(&self) -> impl Iterator<Item = Column> {
        let height = |column: &Column| self.moves.matches(column.digit()).count();
        Column::ALL.into_iter().filter(move |column| height(column) < usize::from(crate::ROWS))
    }
}

impl Offer {
    /// The offer of `kind` by `seat`.
    pub const fn new(kind: OfferKind, seat: Seat) -> Self {
        Self { kind, seat }
    }
}

impl Tally {
    /// Internal: adds a finished game.
    #[doc(hidden)]
    pub fn count(&mut self, result: &GameResult) {
        match result.winner {
            Some(seat) => self.wins[seat.index()] += 1,
            None => self.draws += u32::from(result.is_draw()),
        }
    }
}

//! A room as its clients hold it, and how a move changes it.

use crate::{
    Cause, Clock, Code, Column, GameResult, Mode, Origin, Player, Rules, Seat, Sparring, Start,
    rules::{Action, Allowed},
};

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
        /// Identifies the web client's files. A page with another `build` is out of date.
        pub build: String,
        /// The types of message that this connection may send now. Each `moved` says how they
        /// change.
        #[serde(default)]
        pub actions: Vec<Action>,
        /// The kinds that this connection may `offer` now.
        #[serde(default)]
        pub offerable: Vec<OfferKind>,
        /// What made the room.
        #[serde(default)]
        pub origin: Origin,
        /// What holds for each of its games.
        #[serde(default)]
        pub rules: Rules,
        /// What its games begin from.
        #[serde(default)]
        pub start: Start,
        /// Whether its games change the players' ratings.
        #[serde(default)]
        pub rated: bool,
        /// The days that each move may take, in place of a clock.
        #[serde(default)]
        pub days_per_move: Option<u32>,
        /// In a challenge: the id of the only player who can sit.
        #[serde(default)]
        pub rival: Option<String>,
        /// In a challenge: that player's name.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub rival_name: Option<String>,
        /// In a challenge: whether that player is a bot.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub rival_bot: bool,
        /// The code of the tournament that this game is part of. Only its two players are given it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub tournament: Option<Code>,
        /// The settings of a sparring room.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub sparring: Option<Sparring>,
        /// The board.
        #[serde(default)]
        pub board: crate::Board,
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
        /// How many discs stood on the board at the start; those of a fair start, or of `practice`.
        pub given: u8,
        /// The offers that wait for an answer. A move clears them, except its own player's draw.
        pub offers: Vec<Offer>,
        /// The last offer that ended unaccepted, until the next offer or a change on the board.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub ended_offer: Option<EndedOffer>,
        /// The clocks, in a room that has them or days a move.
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

    /// An offer that ended while the board stayed as it was.
    #[derive(Copy)]
    pub struct EndedOffer {
        /// What was proposed.
        pub kind: OfferKind,
        /// Who proposed it.
        pub seat: Seat,
        /// Why it ended.
        pub cause: Cause,
        /// The room's `seq` when it ended.
        pub seq: u64,
    }

    /// The clocks, as they stood when the message was sent.
    #[derive(Copy)]
    pub struct Time {
        /// What each seat has left, in milliseconds.
        pub remaining_ms: [u32; 2],
        /// Whose clock runs: nobody's until each side has moved, or once the game is over.
        pub running: Option<Seat>,
        /// Milliseconds until a missing first move ends the game; null while that is not counting.
        pub first_move_ms: Option<u32>,
        /// After an outage: the running clock, or the first move's countdown, stands still for
        /// this many more milliseconds. A `state` says so if its player is back sooner.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub held_ms: Option<u32>,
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
        /// The offers that still stand: a draw that the mover had offered.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub offers: Vec<Offer>,
        /// What seats 1 and 2 may send from now on. Left out when nothing changes but that `move`
        /// passes to `turn`, as after most moves.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub allowed: Option<Box<[Allowed; 2]>>,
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
        game.offers.clone_from(&moved.offers);
        game.ended_offer = None;
        game.time = moved.time;
        if let Some(result) = &moved.result {
            self.tally.count(result);
        }
        self.started = true;
        match moved.allowed.as_ref().zip(self.you.first()) {
            Some((allowed, seat)) => {
                self.actions.clone_from(&allowed[seat.index()].actions);
                self.offerable.clone_from(&allowed[seat.index()].offerable);
            }
            None => {
                self.actions.retain(|&action| action != Action::Move);
                if self.your_turn() {
                    self.actions.push(Action::Move);
                    self.actions.sort_unstable();
                }
            }
        }
        self.seq = moved.seq;
        true
    }

    /// Whether this connection may send that type of message now.
    pub fn allows(&self, action: Action) -> bool {
        self.actions.contains(&action)
    }

    /// The columns of the room's board that are not full.
    pub fn open_columns(&self) -> impl Iterator<Item = Column> {
        let height = |column: &Column| self.game.moves.matches(column.digit()).count();
        self.board.each_column().filter(move |column| height(column) < self.board.rows().into())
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

    /// The columns that are not full, on 7 × 6. [`State::open_columns`] knows every board.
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

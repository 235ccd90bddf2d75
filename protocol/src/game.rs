//! The types that describe a game, shared by rooms, the lobby and HTTP.

use std::ops::RangeInclusive;

use crate::Seat;

open_set! {
    /// The kind of a room.
    pub enum Mode {
        /// Two people on two devices.
        Online = "online",
        /// A person against the machine, scored.
        Ai = "ai",
        /// Two people on one screen.
        Local = "local",
        /// A person against the machine from a given position, unscored.
        Practice = "practice",
        /// The machine against itself.
        Exhibition = "exhibition",
        /// A person against a machine of their own strength, unscored.
        Sparring = "sparring",
    }
}

open_set! {
    /// The machine's strength.
    pub enum Level {
        /// Looks two discs ahead, and often plays at random.
        Easy = "easy",
        /// Looks five discs ahead.
        Medium = "medium",
        /// Weighs 600,000 positions a move.
        Hard = "hard",
        /// Plays exactly.
        Perfect = "perfect",
    }
}

open_set! {
    /// What a best score at a level has earned.
    pub enum Rank {
        /// The first rank.
        Expert = "expert",
        /// The highest rank.
        Pro = "pro",
    }
}

open_set! {
    /// How a game ended.
    pub enum Reason {
        /// Four in a row.
        Line = "line",
        /// A full board and no line: a draw.
        FullBoard = "full_board",
        /// The loser resigned.
        Resignation = "resignation",
        /// The loser's clock ran out.
        Timeout = "timeout",
        /// The loser left, and the winner claimed the game.
        Abandonment = "abandonment",
        /// A draw that both agreed to.
        Agreement = "agreement",
        /// Called off: no winner, no draw, and it counts nowhere.
        Aborted = "aborted",
        /// The loser never made their first move.
        NoShow = "no_show",
        /// The loser left a tournament, or was removed from it.
        Forfeit = "forfeit",
        /// A tournament's host set the result: a win, or a draw.
        Ruling = "ruling",
    }
}

record! {
    /// Who holds a seat.
    pub struct Player {
        /// Shown as text, never as markup. Empty for someone who has deleted their data.
        pub name: String,
        /// The machine's level, or null for a person.
        pub level: Option<Level>,
        /// A person's id, as `GET /api/me` gives it to them. Null for the machine, and for someone
        /// who has deleted their data.
        #[serde(default)]
        pub id: Option<String>,
        /// Whether this person is a program.
        #[serde(default)]
        pub bot: bool,
        /// A sparring rival's strength. Its `level` is then the nearest one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub strength: Option<u32>,
    }

    /// A game's ending.
    pub struct GameResult {
        /// Null in a draw and in an aborted game.
        pub winner: Option<Seat>,
        /// How it ended.
        pub reason: Reason,
        /// Each winning run whole, as `[column, row]` cells.
        pub lines: Vec<Vec<[u8; 2]>>,
        /// The person's score in the mode `ai`; null in the others.
        pub score: Option<u32>,
        /// Why the game was called off, or `player_gone` with `abandonment`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub cause: Option<crate::Cause>,
    }

    /// The time that each side has.
    #[derive(Copy, Hash)]
    pub struct Clock {
        /// Seconds at the start, 1 to 10,800.
        pub initial_s: u32,
        /// Seconds added after each move, 0 to 180.
        #[serde(default)]
        pub increment_s: u32,
    }
}

impl GameResult {
    /// Whether nobody won a game that counts.
    pub fn is_draw(&self) -> bool {
        self.winner.is_none() && self.reason != Reason::Aborted
    }
}

impl Clock {
    /// The initial times that the server accepts.
    pub const INITIAL_S: RangeInclusive<u32> = 1..=10_800;
    /// The increments that the server accepts.
    pub const INCREMENT_S: RangeInclusive<u32> = 0..=180;
    /// The clocks that our clients offer, so that people who seek a quick match meet.
    pub const PRESETS: &[Self] =
        &[Self::new(30, 1), Self::new(60, 2), Self::new(180, 2), Self::new(300, 5)];

    /// A clock of `initial_s` seconds a side, and `increment_s` more after each move.
    pub const fn new(initial_s: u32, increment_s: u32) -> Self {
        Self { initial_s, increment_s }
    }

    /// Whether the server accepts this clock.
    pub fn in_range(self) -> bool {
        Self::INITIAL_S.contains(&self.initial_s) && Self::INCREMENT_S.contains(&self.increment_s)
    }
}

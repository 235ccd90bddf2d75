//! The HTTP bodies of the trainer and of studies.

use std::collections::BTreeMap;

use crate::{Column, Seat, coach::MoveReason};

open_set! {
    /// What a move in the trainer has come to.
    pub enum DrillStatus {
        /// It keeps the result, and `reply` is the defence.
        Continue = "continue",
        /// It lets the result slip.
        Slipped = "slipped",
        /// It keeps the result, and the game has ended with it or with `reply`.
        Finished = "finished",
    }
}

record! {
    /// The body of `POST /api/trainer/move`.
    pub struct DrillMove {
        /// From the empty board. Its last move is the learner's.
        pub line: String,
    }

    /// `POST /api/trainer/move`.
    pub struct DrillResult {
        /// What the move has come to.
        pub status: DrillStatus,
        /// The defence, unless the move slipped or ended the game.
        pub reply: Option<Column>,
        /// The move to learn in the position before the learner's.
        pub taught: Column,
        /// Each column's score in that position.
        pub scores: Vec<Option<i8>>,
        /// With `slipped`: why.
        pub reason: Option<MoveReason>,
        /// When that position comes back, if it does.
        pub due_ms: Option<u64>,
        /// The runs that the last disc made, if any.
        pub lines: Vec<Vec<[u8; 2]>>,
    }

    /// `GET /api/me/trainer?moves=`.
    pub struct TrainerMap {
        /// Without `moves`, the seven courses. With it, each move and defence that were met from there.
        pub branches: Vec<Branch>,
        /// The positions whose time has come, the longest waiting first.
        pub due: Vec<String>,
    }

    /// A position of the trainer, and all that were met after it.
    pub struct Branch {
        /// The position. The learner is to move.
        pub moves: String,
        /// How many of them the learner never got wrong, or has since got right on two due dates.
        pub known: u32,
        /// How many others there are.
        pub learning: u32,
    }

    /// A position that a player has met in the trainer, in an export.
    pub struct TrainerCard {
        /// The position.
        pub moves: String,
        /// How often they have moved in it.
        pub met: u32,
        /// How often they have been right on a due date since they last slipped.
        pub step: u32,
        /// When it comes back, if it does.
        pub due_ms: Option<u64>,
    }

    /// What a study holds: the body of `POST /api/studies` and of `PUT /api/studies/ID`.
    pub struct StudyContent {
        /// Plain text.
        pub title: String,
        /// `COLUMNSxROWS`. Left out, `7x6`.
        #[serde(default)]
        pub board: String,
        /// Who played the first disc.
        #[serde(default)]
        pub starter: Seat,
        /// Each variation from the empty board, the main line first.
        #[serde(default)]
        pub lines: Vec<String>,
        /// Plain text, by the move string of a position on one of the lines.
        #[serde(default)]
        pub comments: BTreeMap<String, String>,
        /// Counts the saves. A `PUT` gives the one that it changes.
        #[serde(default)]
        pub revision: u32,
    }

    /// `GET /api/studies/ID`. It does not say who wrote it.
    pub struct Study {
        /// Its id. Its page is `/studies/ID`.
        pub id: String,
        /// What it holds.
        pub content: StudyContent,
        /// Whether it is the caller's.
        pub yours: bool,
        /// When it was last saved.
        pub saved_ms: u64,
    }

    /// A study in a list.
    pub struct StudyTitle {
        /// Its id.
        pub id: String,
        /// Its title.
        pub title: String,
        /// When it was last saved.
        pub saved_ms: u64,
    }

    /// `GET /api/me/studies`.
    pub struct Studies {
        /// The latest first.
        pub studies: Vec<StudyTitle>,
    }
}

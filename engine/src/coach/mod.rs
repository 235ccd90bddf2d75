//! Explains why a move was a mistake, in the terms that the game's help uses, and has puzzles on
//! the same themes.
//!
//! Nothing here is an estimate. Each reason is derived from a line of best play, which is given
//! with it.

// All of this is public only through the hidden `internal` module.
#![allow(missing_docs)]

mod follow_up;
mod hint;
mod lesson;
mod line;
mod plan;
pub mod puzzle;
mod reason;
pub mod trainer;
mod trap;

pub use hint::{Hint, HintKind, Threat, hint, threats};
pub use lesson::{Explained, explain_game};
pub use line::{Scores, best_line, discs_to_end};
pub use plan::{Plan, plan};
pub use reason::{Kind, NEAR, Reason, explain};
pub use trap::{Trap, TrapKind};

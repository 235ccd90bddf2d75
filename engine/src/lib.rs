//! The board, the levels and the exact solver of Four in a Row.
//!
//! The crate does no IO and reads no clock. Searches are bounded by counts of positions, and
//! chance comes from the caller's generator, so one seed gives one game on every machine.
//!
//! ```
//! use cuatro_engine::{Level, Outcome, Position, Side, think};
//!
//! let position = Position::from_moves("112233")?;
//! let thought = think(position, Level::Hard, &mut rand::rng()).expect("the game goes on");
//! assert_eq!(thought.column.get(), 4);
//! assert_eq!(position.play(thought.column)?.outcome(), Some(Outcome::Win(Side::First)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bitboard;
mod board;
mod budget;
mod coach;
#[doc(hidden)]
pub mod internal;
mod levels;
mod moves;
mod notation;
mod nouns;
mod openings;
mod position;
mod solver;
mod verdict;

use board::Board;
pub use levels::{Level, Thought, think};
pub use moves::{MovesError, MovesErrorKind};
pub use nouns::{Cell, Column, Outcome, Side};
pub use position::{PlayError, Position};
pub use solver::{SolveError, Solver};
pub use verdict::Verdict;

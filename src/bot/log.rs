//! The bot's output. It keeps playing if nobody reads it.

use std::{
    fmt::Display,
    io::{self, Write},
};

use cuatro_client::terminal::printable;

/// What the bot is doing, on standard output. Rivals' names are in it, so it is made printable.
pub fn info(line: impl Display) {
    let _ = writeln!(io::stdout(), "{}", printable(&line.to_string()));
}

/// What went wrong, on standard error.
pub fn warn(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}

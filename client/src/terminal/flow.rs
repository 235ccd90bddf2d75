//! How a step of the client ends.

/// Why a step did not finish.
#[derive(Debug, PartialEq)]
pub enum Stop {
    /// The user wants the step before.
    Back,
    /// The user wants to leave the program.
    Quit,
    /// The user wants to leave, and this line for standard error says what was left undone.
    Quitting(String),
    /// One line that says what went wrong and what to do.
    Failed(String),
}

/// The result of a step. Going back and quitting travel up as errors do, with `?`.
pub type Flow<T = ()> = Result<T, Stop>;

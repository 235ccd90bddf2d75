//! What the flows need of a user interface.

use super::{
    content::{Menu, Overlay, Page},
    flow::Flow,
    puzzle::{PuzzleCommand, PuzzleView},
    review::ReviewedGame,
    room_session::RoomSession,
};

/// The full screen, or plain lines.
pub trait Ui {
    /// Whether what is shown can change in place.
    const REDRAWS: bool;

    /// Whether a person is answering, rather than a script.
    fn interactive(&self) -> bool;

    /// Shows a short notice.
    fn notify(&mut self, line: String);

    /// Returns the index of the chosen item. Cancel safe: the cursor is kept in the menu.
    async fn choose(&mut self, menu: &mut Menu) -> Flow<usize>;

    /// Reads a line of text.
    async fn ask(&mut self, title: &str, question: &str) -> Flow<String>;

    /// Asks before something that cannot be undone. A no is [`Stop::Back`].
    async fn confirm(&mut self, page: &Page) -> Flow;

    /// Shows a page until it has been read.
    async fn show(&mut self, page: &Page) -> Flow;

    /// Shows a page during long work, which the user may cancel.
    async fn wait<T>(&mut self, page: &Page, work: impl Future<Output = Flow<T>>) -> Flow<T>;

    /// Waits for work that is usually over at once.
    async fn busy<T>(&mut self, work: impl Future<Output = Flow<T>>) -> Flow<T>;

    /// Plays or watches a room until the user wants something else.
    async fn room(&mut self, room: &mut RoomSession) -> Flow<Overlay>;

    /// Shows a puzzle until the user does something with it.
    async fn puzzle(&mut self, view: &mut PuzzleView) -> Flow<PuzzleCommand>;

    /// Goes through a finished game.
    async fn review(&mut self, reviewed: &ReviewedGame) -> Flow;
}

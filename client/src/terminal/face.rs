//! What the flows need of a user interface.

use super::{grid::Grid, review::Study, visit::Visit};

/// Why a step did not finish.
#[derive(Debug, PartialEq)]
pub enum Stop {
    /// The user wants the step before.
    Back,
    /// The user wants to leave the program.
    Quit,
    /// One line that says what went wrong and what to do.
    Failed(String),
}

pub type Flow<T = ()> = Result<T, Stop>;

/// What can be opened from a room without leaving it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aside {
    Review,
    Share,
    Help,
}

pub trait Face {
    /// Whether what is shown can change in place.
    const REDRAWS: bool;

    /// Whether a person is answering, rather than a script.
    fn attended(&self) -> bool;

    /// Tells the user something in passing.
    fn notify(&mut self, line: String);

    /// Gives the index of the chosen item. Cancel safe: the cursor is kept in the menu.
    async fn choose(&mut self, menu: &mut Menu) -> Flow<usize>;

    /// Reads a line of text.
    async fn ask(&mut self, title: &str, question: &str) -> Flow<String>;

    /// Asks before something that cannot be undone. A no is [`Stop::Back`].
    async fn confirm(&mut self, sheet: &Sheet) -> Flow;

    /// Shows a sheet until it has been read.
    async fn show(&mut self, sheet: &Sheet) -> Flow;

    /// Shows a sheet during long work, which the user may cancel.
    async fn wait<T>(&mut self, sheet: &Sheet, work: impl Future<Output = Flow<T>>) -> Flow<T>;

    /// Waits for work that is usually over at once.
    async fn busy<T>(&mut self, work: impl Future<Output = Flow<T>>) -> Flow<T>;

    /// Plays or watches a room until the user wants something else.
    async fn table(&mut self, visit: &mut Visit) -> Flow<Aside>;

    /// Goes through a finished game.
    async fn review(&mut self, study: &Study) -> Flow;
}

#[derive(Default)]
pub struct Menu {
    pub title: String,
    /// Set beside the title.
    pub subtitle: String,
    pub items: Vec<Item>,
    pub cursor: usize,
    /// Whether going back from here ends the program.
    pub outermost: bool,
}

#[derive(Default)]
pub struct Item {
    /// Starts a group of items.
    pub heading: Option<String>,
    pub label: String,
    /// A few words beside the label.
    pub detail: String,
    /// A sentence or two, shown for the item under the cursor.
    pub about: String,
    pub board: Option<Grid>,
}

/// A page of text.
#[derive(Clone, Default, PartialEq)]
pub struct Sheet {
    pub title: String,
    pub blocks: Vec<Block>,
    pub qr: Option<String>,
    /// Steps done, and steps in all.
    pub progress: Option<(u8, u8)>,
}

#[derive(Clone, PartialEq)]
pub enum Block {
    Heading(String),
    Text(String),
    /// A label, and something to copy or read aloud.
    Field(String, String),
    /// The first row names the columns.
    Table(Vec<Vec<String>>),
}

impl Menu {
    pub fn new(title: String, items: Vec<Item>) -> Self {
        Self { title, items, ..Self::default() }
    }
}

impl Item {
    pub fn new(label: String, about: String) -> Self {
        Self { label, about, ..Self::default() }
    }

    pub fn under(self, heading: String) -> Self {
        Self { heading: Some(heading), ..self }
    }
}

impl Sheet {
    pub fn new(title: String, blocks: Vec<Block>) -> Self {
        Self { title, blocks, ..Self::default() }
    }

    pub fn saying(title: String, text: String) -> Self {
        Self::new(title, vec![Block::Text(text)])
    }
}

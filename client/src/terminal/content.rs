//! Menus and pages as data, which each user interface shows in its own way.

use super::grid::Grid;

/// What can be opened from a room without leaving it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overlay {
    Review,
    Hint,
    Threats,
    Share,
    Help,
}

#[derive(Default)]
pub struct Menu {
    pub title: String,
    /// Text that is shown beside the title.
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
pub struct Page {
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

impl Page {
    pub fn new(title: String, blocks: Vec<Block>) -> Self {
        Self { title, blocks, ..Self::default() }
    }

    pub fn saying(title: String, text: String) -> Self {
        Self::new(title, vec![Block::Text(text)])
    }
}

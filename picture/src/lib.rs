//! Draws a board in the web page's look, as a PNG, an SVG, or a GIF that plays the game.
//!
//! Internal: any release may change it. It knows no rules, and draws the discs that it is given.
//! `look` describes the board once, as shapes, which `svg` writes out and `canvas` paints.

mod canvas;
mod encode;
mod look;
mod palette;
mod raster;
mod shape;
mod svg;

pub use self::{
    encode::{gif, png},
    svg::svg,
};

/// A column and a row, counted from 1 at the bottom left.
pub type Cell = [u8; 2];

/// A game so far.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    /// How many columns the board has, up to 8.
    pub columns: u8,
    /// How many rows it has.
    pub rows: u8,
    /// Where each disc landed, in the order of play.
    pub discs: Vec<Cell>,
    /// Whether the first disc is a striped one.
    pub striped_started: bool,
    /// How many of the discs stood there at the start.
    pub given: usize,
    /// Whether to mark the last disc. A position that was read from a picture has none.
    pub marks_last: bool,
    /// The winning lines, each from one end to the other.
    pub lines: Vec<Vec<Cell>>,
}

/// A picture's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Size {
    /// So many pixels wide, at least 100, and as high as the board needs.
    Width(u16),
    /// 1200 × 630, the shape that link previews are cropped to.
    Card,
}

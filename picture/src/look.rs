//! The board as shapes. The colours and lengths follow the page's `board.css` and `frame.js`.

use std::f32::consts::FRAC_1_SQRT_2;

use crate::{
    Cell, Game, Size,
    shape::{Colour, Outline, Point, Shape, between, rgb},
};

pub const PAPER: Colour = rgb(0xf7f3ea);
pub const FACE: [Colour; 2] = [rgb(0x3b68f2), rgb(0x2142c4)];
pub const EDGE: Colour = rgb(0x172f96);
pub const LIP: Colour = rgb(0x7396ff);
pub const WELL: Colour = rgb(0x0f1a52);
pub const SHADE: Colour = rgb(0x050a2a);
pub const NUMBER: Colour = rgb(0xd3ddff);
pub const WHITE: Colour = rgb(0xffffff);
pub const PLAIN: [Colour; 2] = [rgb(0xff8062), rgb(0xe03826)];
pub const STRIPED: [Colour; 2] = [rgb(0xffe27e), rgb(0xf4aa08)];
pub const STRIPE: Colour = rgb(0x9e5600);

pub const CELL: f32 = 100.0;
/// The face around the cells. It is deeper at the bottom, where the columns are numbered.
const RIM: f32 = 14.0;
const BOTTOM_RIM: f32 = 50.0;
/// The board's thickness, which shows below its face.
const THICKNESS: f32 = 10.0;
const MARGIN: f32 = 22.0;
const CORNER: f32 = 36.0;
/// Further than this from either side of the cells, every column of the frame's pixels is the same.
pub const FRAME_CURVE: f32 = CORNER - RIM;

/// Where the cells lie in a picture. A cell is a whole number of pixels, so that all look the same.
#[derive(Clone, Copy)]
pub struct Layout {
    pub width: usize,
    pub height: usize,
    pub cell: usize,
    /// The pixel at the cells' top left, from which units are counted.
    pub origin: [usize; 2],
}

impl Layout {
    pub fn new(game: &Game, size: Size) -> Self {
        let [columns, rows] = [game.columns, game.rows].map(usize::from);
        let across = columns as f32 + 2.0 * (RIM + MARGIN) / CELL;
        let down = rows as f32 + (RIM + BOTTOM_RIM + THICKNESS + 2.0 * MARGIN) / CELL;
        let (width, cell) = match size {
            Size::Width(width) => (usize::from(width), (f32::from(width) / across).floor()),
            Size::Card => (1200, (630.0 / down).floor()),
        };
        let height = if size == Size::Card { 630.0 } else { (cell * down).round() };
        let top = (height - cell * down) / 2.0 + cell * (MARGIN + RIM) / CELL;
        let cell = cell as usize;
        let origin = [(width - columns * cell) / 2, top.round() as usize];
        Self { width, height: height as usize, cell, origin }
    }

    /// How many pixels a unit takes.
    pub fn scale(&self) -> f32 {
        self.cell as f32 / CELL
    }
}

/// What shows through one hole.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hole {
    pub disc: Option<Disc>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Disc {
    pub striped: bool,
    /// Whether the disc is drawn smaller, because it is not part of the winning line.
    pub small: bool,
    pub given: bool,
    pub last: bool,
    pub won: bool,
}

/// Each cell's top left corner, counted in cells, and what it shows after `ply` discs.
pub fn holes(game: &Game, ply: usize) -> impl Iterator<Item = ([usize; 2], Hole)> {
    let lines = lines(game, ply);
    let cells = (1..=game.columns).flat_map(|column| (1..=game.rows).map(move |row| [column, row]));
    cells.map(move |cell| {
        let won = lines.iter().flatten().any(|&it| it == cell);
        let disc = game.discs[..ply].iter().position(|&it| it == cell).map(|nth| Disc {
            striped: game.striped_started == nth.is_multiple_of(2),
            small: !lines.is_empty() && !won,
            given: nth < game.given,
            last: game.marks_last && lines.is_empty() && nth + 1 == ply && nth >= game.given,
            won,
        });
        ([cell[0] - 1, game.rows - cell[1]].map(usize::from), Hole { disc })
    })
}

fn lines(game: &Game, ply: usize) -> &[Vec<Cell>] {
    if ply == game.discs.len() { &game.lines } else { &[] }
}

/// The board's thickness and its face.
pub fn frame(game: &Game) -> [Shape; 2] {
    let [right, bottom] = [game.columns, game.rows].map(|cells| f32::from(cells) * CELL);
    let plate = |drop: f32| Outline::Plate {
        from: [-RIM, drop - RIM],
        to: [right + RIM, bottom + BOTTOM_RIM + drop],
        corner: CORNER,
    };
    [plate(THICKNESS).in_colour(EDGE), plate(0.0).shaded(FACE[0], FACE[1])]
}

impl Hole {
    /// The hole's shapes, measured from the cell's top left corner.
    pub fn shapes(self) -> Vec<Shape> {
        let mut shapes = vec![circle(41.0).in_colour(WELL)];
        if let Some(Disc { striped, small, .. }) = self.disc {
            let (size, [light, dark]) =
                (if small { 0.74 } else { 1.0 }, if striped { STRIPED } else { PLAIN });
            shapes.push(circle((43.0_f32 * size).min(41.0)).shaded(light, dark));
            if striped {
                shapes.extend(stripes(27.0 * size));
            } else {
                // A shallow dish, lit against its rim.
                let dish = circle(28.0 * size).shaded(dark, light);
                shapes.push(Shape { opacity: 0.75, ..dish });
            }
        }
        shapes.push(Shape { opacity: 0.3, ..ring(39.5, 3.0).in_colour(SHADE) });
        shapes.push(ring(41.5, 3.5).shaded(EDGE, LIP));
        shapes.extend(self.disc.into_iter().flat_map(Disc::marks));
        shapes
    }
}

impl Disc {
    fn marks(self) -> Vec<Shape> {
        let mut marks = Vec::new();
        if self.given {
            marks.extend([circle(12.5).in_colour(WHITE), circle(10.5).in_colour(WELL)]);
        }
        marks.extend(self.last.then(|| ring(42.0, 4.5).in_colour(WHITE)));
        marks.extend(self.won.then(|| ring(42.0, 8.0).in_colour(WHITE)));
        marks
    }
}

const CENTRE: Point = [CELL / 2.0; 2];

fn circle(radius: f32) -> Outline {
    Outline::Circle { centre: CENTRE, radius }
}

fn ring(radius: f32, width: f32) -> Outline {
    Outline::Ring { centre: CENTRE, radius, width }
}

/// A ring with three bars that rise across it.
fn stripes(radius: f32) -> impl Iterator<Item = Shape> {
    let bars = [-0.57_f32, 0.0, 0.57].map(|offset| {
        let half = (1.0 - offset * offset).sqrt() - 0.05;
        let end = |along: f32| {
            [offset + along, offset - along].map(|it| CENTRE[0] + it * radius * FRAC_1_SQRT_2)
        };
        Outline::Line { points: vec![end(-half), end(half)], width: radius * 0.25 }
    });
    bars.into_iter().chain([ring(radius, radius * 0.15)]).map(|it| it.in_colour(STRIPE))
}

/// Bars that join the winning discs' rings, so that a diagonal reads as one line.
pub fn links(game: &Game, ply: usize) -> impl Iterator<Item = Shape> {
    let centre = |[column, row]: Cell| {
        [f32::from(column) - 0.5, f32::from(game.rows - row) + 0.5].map(|it| it * CELL)
    };
    lines(game, ply).iter().flat_map(|line| line.windows(2)).map(move |pair| {
        let (from, to) = (centre(pair[0]), centre(pair[1]));
        let skip = 48.0 / between(from, to);
        let at = |share: f32| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share);
        Outline::Line { points: vec![at(skip), at(1.0 - skip)], width: 20.0 }.in_colour(WHITE)
    })
}

/// The columns' numbers as strokes, so that no font is needed. Each is 12 units wide and 18 high.
#[rustfmt::skip]
const DIGITS: [&[[u8; 2]]; 8] = [
    &[[2, 4], [7, 0], [7, 18]],
    &[[1, 3], [3, 1], [6, 0], [9, 1], [11, 4], [10, 8], [1, 18], [12, 18]],
    &[[1, 2], [5, 0], [9, 1], [11, 4], [9, 7], [5, 9], [9, 10], [11, 13], [10, 16], [6, 18], [1, 17]],
    &[[9, 18], [9, 0], [0, 13], [12, 13]],
    &[[11, 0], [2, 0], [1, 8], [6, 7], [10, 9], [11, 12], [10, 16], [6, 18], [1, 17]],
    &[[10, 1], [7, 0], [3, 2], [1, 7], [1, 13], [3, 17], [6, 18], [9, 17], [11, 13], [10, 9], [6, 7], [1, 10]],
    &[[0, 0], [12, 0], [4, 18]],
    &[[6, 8], [2, 6], [2, 2], [6, 0], [10, 2], [10, 6], [6, 8], [1, 11], [1, 16], [6, 18], [11, 16], [11, 11], [6, 8]],
];

pub fn numbers(game: &Game) -> impl Iterator<Item = Shape> {
    DIGITS.iter().zip(0..game.columns).map(|(digit, column)| {
        let [left, top] = [f32::from(column) * CELL + 44.0, f32::from(game.rows) * CELL + 13.0];
        let points = digit.iter().map(|&[x, y]| [left + f32::from(x), top + f32::from(y)]);
        Outline::Line { points: points.collect(), width: 3.6 }.in_colour(NUMBER)
    })
}

//! The few shapes that a board is made of. Lengths are in units, of which a cell has 100.

pub type Point = [f32; 2];
pub type Colour = [f32; 3];

/// From `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red as f32, green as f32, blue as f32]
}

/// The colour that is `share` of the way from one to the other.
pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * share)
}

pub struct Shape {
    pub outline: Outline,
    /// The colours at its top and at its bottom, with a gradient between them.
    pub colours: [Colour; 2],
    pub opacity: f32,
}

pub enum Outline {
    Circle {
        centre: Point,
        radius: f32,
    },
    Ring {
        centre: Point,
        radius: f32,
        width: f32,
    },
    /// A rectangle with round corners.
    Plate {
        from: Point,
        to: Point,
        corner: f32,
    },
    /// A stroke through the points, with round ends.
    Line {
        points: Vec<Point>,
        width: f32,
    },
}

impl Outline {
    pub fn in_colour(self, colour: Colour) -> Shape {
        self.shaded(colour, colour)
    }

    pub fn shaded(self, top: Colour, bottom: Colour) -> Shape {
        Shape { outline: self, colours: [top, bottom], opacity: 1.0 }
    }

    /// Its top left and bottom right corners.
    pub fn bounds(&self) -> [Point; 2] {
        let around = |points: &[Point], reach: f32| {
            let along = |axis: usize| points.iter().map(move |point| point[axis]);
            [
                [0, 1].map(|axis| along(axis).fold(f32::MAX, f32::min) - reach),
                [0, 1].map(|axis| along(axis).fold(f32::MIN, f32::max) + reach),
            ]
        };
        match self {
            Self::Circle { centre, radius } => around(&[*centre], *radius),
            Self::Ring { centre, radius, width } => around(&[*centre], radius + width / 2.0),
            Self::Plate { from, to, .. } => [*from, *to],
            Self::Line { points, width } => around(points, width / 2.0),
        }
    }

    /// How far a point is from its edge: negative inside.
    pub fn distance(&self, point: Point) -> f32 {
        match self {
            Self::Circle { centre, radius } => between(point, *centre) - radius,
            Self::Ring { centre, radius, width } => {
                (between(point, *centre) - radius).abs() - width / 2.0
            }
            Self::Plate { from, to, corner } => {
                let inner =
                    [0, 1].map(|axis| point[axis].clamp(from[axis] + corner, to[axis] - corner));
                between(point, inner) - corner
            }
            Self::Line { points, width } => {
                let segments = points.windows(2).map(|ends| to_segment(point, ends[0], ends[1]));
                segments.fold(f32::MAX, f32::min) - width / 2.0
            }
        }
    }
}

pub fn between(one: Point, other: Point) -> f32 {
    let [x, y] = [one[0] - other[0], one[1] - other[1]];
    (x * x + y * y).sqrt()
}

fn to_segment(point: Point, from: Point, to: Point) -> f32 {
    let [x, y] = [to[0] - from[0], to[1] - from[1]];
    let along = ((point[0] - from[0]) * x + (point[1] - from[1]) * y) / (x * x + y * y);
    let along = along.clamp(0.0, 1.0);
    between(point, [from[0] + x * along, from[1] + y * along])
}

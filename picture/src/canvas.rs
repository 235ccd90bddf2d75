//! Pixels that are indexes into the palette, and how shapes are painted on them.

use std::ops::Range;

use crate::{
    look::FACE,
    palette::{CLEAR, COLOURS, nearest},
    shape::{Shape, mix},
};

#[derive(Clone)]
pub struct Canvas {
    pub width: usize,
    pub pixels: Vec<u8>,
}

/// The scale and the offset at which shapes are painted on a canvas.
#[derive(Clone, Copy)]
pub struct Placing {
    pub origin: [usize; 2],
    /// How many pixels a unit takes.
    pub scale: f32,
}

impl Canvas {
    pub fn filled(width: usize, height: usize, index: u8) -> Self {
        Self { width, pixels: vec![index; width * height] }
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    pub fn paint(&mut self, shapes: &[Shape], placing: Placing) {
        self.paint_columns(shapes, placing, 0..self.width);
    }

    /// Paints the shapes in order, with smooth edges. A pixel is rounded to the palette only once.
    pub fn paint_columns(&mut self, shapes: &[Shape], placing: Placing, columns: Range<usize>) {
        let Placing { origin, scale } = placing;
        let unit = |axis: usize, pixel: usize| (pixel as f32 + 0.5 - origin[axis] as f32) / scale;
        let pixels = |shape: &Shape, axis: usize, within: &Range<usize>| {
            let [from, to] =
                shape.outline.bounds().map(|it| it[axis] * scale + origin[axis] as f32);
            within.start.max((from - 1.0) as usize)..within.end.min((to + 2.0) as usize)
        };
        let rows = 0..self.height();
        let boxes: Vec<_> =
            shapes.iter().map(|it| (it, pixels(it, 0, &columns), pixels(it, 1, &rows))).collect();
        // A sprite's clear pixels will lie on the board's face.
        let (palette, face) = (&*COLOURS, mix(FACE[0], FACE[1], 0.5));
        let mut painted = vec![None; columns.len()];
        for (y, row) in self.pixels.chunks_exact_mut(self.width).enumerate() {
            let mut shapes = boxes.iter().filter(|(_, _, down)| down.contains(&y)).peekable();
            if shapes.peek().is_none() {
                continue;
            }
            for (shape, across, down) in shapes {
                let share = (y - down.start) as f32 / down.len() as f32;
                let colour = mix(shape.colours[0], shape.colours[1], share);
                for x in across.clone() {
                    let outside = shape.outline.distance([unit(0, x), unit(1, y)]) * scale;
                    if outside < 0.5 {
                        let pixel = &mut painted[x - columns.start];
                        let below = pixel.unwrap_or_else(|| match row[x] {
                            CLEAR => face,
                            index => palette[usize::from(index)],
                        });
                        *pixel = Some(mix(below, colour, (0.5 - outside).min(1.0) * shape.opacity));
                    }
                }
            }
            for (index, colour) in row[columns.clone()].iter_mut().zip(&mut painted) {
                *index = colour.take().map_or(*index, nearest);
            }
        }
    }

    /// Copies a sprite onto this canvas, leaving out its clear pixels.
    pub fn stamp(&mut self, sprite: &Self, [left, top]: [usize; 2]) {
        let rows = self.pixels.chunks_exact_mut(self.width).skip(top);
        for (row, from) in rows.zip(sprite.pixels.chunks_exact(sprite.width)) {
            for (pixel, &index) in row[left..].iter_mut().zip(from) {
                *pixel = if index == CLEAR { *pixel } else { index };
            }
        }
    }

    /// The smallest rectangle that holds every change since `before`, and its corner. Unchanged
    /// pixels in it are clear.
    pub fn changes_since(&self, before: &Self) -> Option<(Self, [usize; 2])> {
        let rows = self.pixels.chunks_exact(self.width).zip(before.pixels.chunks_exact(self.width));
        let (mut left, mut right, mut top, mut bottom) = (self.width, 0, None, 0);
        for (y, (new, old)) in rows.clone().enumerate().filter(|(_, (new, old))| new != old) {
            let differs = |&x: &usize| new[x] != old[x];
            left = (0..left).find(differs).unwrap_or(left);
            right = (right..self.width).rfind(differs).unwrap_or(right);
            (top, bottom) = (top.or(Some(y)), y);
        }
        let (top, mut pixels) = (top?, Vec::new());
        for (new, old) in rows.take(bottom + 1).skip(top) {
            let pairs = new[left..=right].iter().zip(&old[left..=right]);
            pixels.extend(pairs.map(|(&new, &old)| if new == old { CLEAR } else { new }));
        }
        Some((Self { width: right - left + 1, pixels }, [left, top]))
    }
}

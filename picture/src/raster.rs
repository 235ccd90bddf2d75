//! A game's positions as pixels. The frame and each kind of hole are painted once, and then copied.

use std::collections::BTreeMap;

use crate::{
    Game, Size,
    canvas::{Canvas, Placing},
    look::{self, Hole, Layout},
    palette::{CLEAR, nearest},
};

pub struct Painter<'a> {
    game: &'a Game,
    cell: usize,
    placing: Placing,
    background: Canvas,
    sprites: BTreeMap<Hole, Canvas>,
}

impl<'a> Painter<'a> {
    pub fn new(game: &'a Game, size: Size) -> Self {
        let layout = Layout::new(game, size);
        let placing = Placing { origin: layout.origin, scale: layout.scale() };
        let mut background = Canvas::filled(layout.width, layout.height, nearest(look::PAPER));

        // Only the frame's two sides are painted, and the pixels between them repeat.
        let curve = (look::FRAME_CURVE * placing.scale) as usize + 1;
        let left = layout.origin[0] + curve;
        let right = layout.origin[0] + usize::from(game.columns) * layout.cell - curve;
        let frame = look::frame(game);
        background.paint_columns(&frame, placing, 0..left + 1);
        background.paint_columns(&frame, placing, right..layout.width);
        for row in background.pixels.chunks_exact_mut(layout.width) {
            let index = row[left];
            row[left..right].fill(index);
        }
        background.paint(&Vec::from_iter(look::numbers(game)), placing);
        Self { game, cell: layout.cell, placing, background, sprites: BTreeMap::new() }
    }

    /// The board after `ply` discs.
    pub fn after(&mut self, ply: usize) -> Canvas {
        let (mut canvas, Placing { origin, scale }) = (self.background.clone(), self.placing);
        for (corner, hole) in look::holes(self.game, ply) {
            let sprite = self.sprites.entry(hole).or_insert_with(|| {
                let mut sprite = Canvas::filled(self.cell, self.cell, CLEAR);
                sprite.paint(&hole.shapes(), Placing { origin: [0, 0], scale });
                sprite
            });
            canvas.stamp(sprite, [0, 1].map(|axis| origin[axis] + corner[axis] * self.cell));
        }
        canvas.paint(&Vec::from_iter(look::links(self.game, ply)), self.placing);
        canvas
    }
}

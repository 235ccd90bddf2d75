//! Pixels as files. Writing to memory cannot fail, so nothing here gives an error.

use crate::{
    Game, Size,
    canvas::Canvas,
    palette::{self, CLEAR},
    raster::Painter,
};

/// How long a GIF shows each move and the end, in hundredths of a second.
const MOVE_DELAY: u16 = 70;
const END_DELAY: u16 = 400;

/// The game's last position.
pub fn png(game: &Game, size: Size) -> Vec<u8> {
    let canvas = Painter::new(game, size).after(game.discs.len());
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, canvas.width as u32, canvas.height() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette::bytes());
    // Holes repeat along a row, so even a low level of compression saves most of what can be saved.
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::NoFilter);
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(&canvas.pixels)?;
        writer.finish()
    });
    written.expect("a canvas is a whole image");
    file
}

/// A looping animation of the game, with a frame for its start and one for each move.
pub fn gif(game: &Game, size: Size) -> Vec<u8> {
    write_gif(game, size).expect("a canvas is a whole frame")
}

fn write_gif(game: &Game, size: Size) -> Result<Vec<u8>, gif::EncodingError> {
    let (mut painter, end) = (Painter::new(game, size), game.discs.len());
    let start = game.given.min(end);
    let frame = |ply, (part, [left, top]): (Canvas, [usize; 2])| gif::Frame {
        delay: if ply == end { END_DELAY } else { MOVE_DELAY },
        dispose: gif::DisposalMethod::Keep,
        transparent: Some(CLEAR),
        left: left as u16,
        top: top as u16,
        width: part.width as u16,
        height: part.height() as u16,
        buffer: part.pixels.into(),
        ..gif::Frame::default()
    };
    let mut shown = painter.after(start);
    let (width, height) = (shown.width as u16, shown.height() as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette::bytes())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    encoder.write_frame(&frame(start, (shown.clone(), [0, 0])))?;
    for ply in start + 1..=end {
        let next = painter.after(ply);
        if let Some(changes) = next.changes_since(&shown) {
            encoder.write_frame(&frame(ply, changes))?;
        }
        shown = next;
    }
    encoder.into_inner()
}

//! One palette serves every picture. It has a ramp between each pair of colours that meet on a
//! board.

use std::sync::{
    LazyLock,
    atomic::{AtomicU8, Ordering::Relaxed},
};

use crate::{
    look::{EDGE, FACE, LIP, NUMBER, PAPER, PLAIN, SHADE, STRIPE, STRIPED, WELL, WHITE},
    shape::{Colour, mix},
};

/// The index that no colour has. In a sprite or a GIF's frame, it shows what is below.
pub const CLEAR: u8 = 0;

pub static COLOURS: LazyLock<Vec<Colour>> = LazyLock::new(|| {
    let middle = |[top, bottom]: [Colour; 2]| mix(top, bottom, 0.5);
    let (face, plain, striped) = (middle(FACE), middle(PLAIN), middle(STRIPED));
    let shaded = |colour| mix(colour, SHADE, 0.3);
    let ramps: [(Colour, Colour, u8); 22] = [
        (FACE[0], FACE[1], 24),
        (PLAIN[0], PLAIN[1], 20),
        (STRIPED[0], STRIPED[1], 20),
        (EDGE, LIP, 14),
        (PAPER, face, 10),
        (PAPER, EDGE, 8),
        (FACE[1], NUMBER, 8),
        (face, WHITE, 10),
        (WELL, WHITE, 10),
        (WELL, face, 8),
        (WELL, shaded(WELL), 3),
        (WELL, PLAIN[0], 10),
        (WELL, PLAIN[1], 10),
        (WELL, STRIPED[0], 10),
        (WELL, STRIPED[1], 10),
        (STRIPE, STRIPED[0], 10),
        (STRIPE, STRIPED[1], 8),
        (plain, WHITE, 8),
        (striped, WHITE, 6),
        (shaded(plain), LIP, 8),
        (shaded(striped), LIP, 8),
        (shaded(plain), EDGE, 6),
    ];
    let ramp = |(from, to, steps): (Colour, Colour, u8)| {
        (0..steps).map(move |step| mix(from, to, f32::from(step) / f32::from(steps - 1)))
    };
    [SHADE].into_iter().chain(ramps.into_iter().flat_map(ramp)).collect()
});

/// Red, green and blue for each index.
pub fn bytes() -> Vec<u8> {
    COLOURS.iter().flatten().map(|channel| channel.round() as u8).collect()
}

/// The index of the colour most like this one.
pub fn nearest(colour: Colour) -> u8 {
    /// The answers found so far, by the top six bits of each channel.
    static FOUND: [AtomicU8; 1 << 18] = [const { AtomicU8::new(CLEAR) }; 1 << 18];

    let coarse = colour.map(|channel| channel as u8 >> 2);
    let found = &FOUND[coarse.iter().fold(0, |key, &channel| key << 6 | usize::from(channel))];
    if found.load(Relaxed) == CLEAR {
        let colour = coarse.map(|channel| f32::from(channel) * 4.0 + 2.0);
        let difference = |index: &usize| {
            (0..3).map(|channel| (COLOURS[*index][channel] - colour[channel]).powi(2)).sum::<f32>()
        };
        let best = (1..COLOURS.len()).min_by_key(|index| difference(index) as u32);
        found.store(best.expect("the palette has colours") as u8, Relaxed);
    }
    found.load(Relaxed)
}

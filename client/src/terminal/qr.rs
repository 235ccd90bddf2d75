use qrcode::{Color, EcLevel, QrCode};

/// The margin is half of what the standard asks. Cameras still read the code, and it fits in 24
/// lines.
const MARGIN: usize = 2;

/// A QR code in half blocks, two modules to a cell. The light modules are the drawn ones.
pub fn lines(text: &str) -> Option<Vec<String>> {
    let code = QrCode::with_error_correction_level(text, EcLevel::L).ok()?;
    let inside = MARGIN..code.width() + MARGIN;
    let side = inside.end + MARGIN;
    let light = |x: usize, y: usize| {
        let in_margin = !inside.contains(&x) || !inside.contains(&y);
        in_margin || code[(x - MARGIN, y - MARGIN)] == Color::Light
    };
    let cell = |x, y| match (light(x, y), light(x, y + 1)) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => ' ',
    };
    Some((0..side).step_by(2).map(|y| (0..side).map(|x| cell(x, y)).collect()).collect())
}

//! `bench/run pictures`: the CPU time to draw and encode a picture. The peer is the `png` and `gif`
//! crates used the usual way, to encode the same pixels after something else has drawn them.

use std::{fs, hint::black_box, io::Cursor};

use cuatro_picture::{Game, Size};

const FULL_BOARD: &str = "257771314744647214154617633623313656555222";
const SIZE: Size = Size::Width(640);
const WINDOW_MS: f64 = 500.0;

fn game(moves: &str) -> Game {
    let cell = |(ply, digit): (usize, char)| {
        [digit as u8 - b'0', moves[..=ply].matches(digit).count() as u8]
    };
    Game {
        columns: 7,
        rows: 6,
        discs: moves.char_indices().map(cell).collect(),
        striped_started: false,
        given: 0,
        marks_last: true,
        lines: Vec::new(),
    }
}

struct Pixels {
    width: u16,
    height: u16,
    palette: Vec<u8>,
    indexes: Vec<u8>,
}

fn pixels(moves: &str) -> Pixels {
    let file = cuatro_picture::png(&game(moves), SIZE);
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut indexes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut indexes).unwrap();
    let palette = reader.info().palette.as_ref().unwrap().to_vec();
    Pixels { width: frame.width as u16, height: frame.height as u16, palette, indexes }
}

fn true_colour_png(image: &Pixels, colours: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.width.into(), image.height.into());
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(colours).unwrap();
    file
}

fn whole_frames_gif(frames: &[Pixels]) -> Vec<u8> {
    let Pixels { width, height, ref palette, .. } = frames[0];
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, palette).unwrap();
    for Pixels { indexes, .. } in frames {
        let frame = gif::Frame { width, height, buffer: indexes.into(), ..gif::Frame::default() };
        encoder.write_frame(&frame).unwrap();
    }
    encoder.into_inner().unwrap()
}

/// This thread's CPU time in milliseconds, on Linux.
fn cpu_ms() -> f64 {
    let figures = fs::read_to_string("/proc/thread-self/schedstat").unwrap();
    figures.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e6
}

/// The mean milliseconds of CPU that a file takes, and its kilobytes.
fn measure(make: impl Fn() -> Vec<u8>) -> (f64, usize) {
    let (kilobytes, start, mut made) = (make().len() / 1000, cpu_ms(), 0.0);
    while cpu_ms() - start < WINDOW_MS {
        black_box(make());
        made += 1.0;
    }
    ((cpu_ms() - start) / made, kilobytes)
}

fn main() {
    let full = game(FULL_BOARD);
    let frames: Vec<_> = (0..=FULL_BOARD.len()).map(|ply| pixels(&FULL_BOARD[..ply])).collect();
    let last = &frames[FULL_BOARD.len()];
    let colour = |&index: &u8| last.palette.as_chunks::<3>().0[usize::from(index)];
    let colours: Vec<u8> = last.indexes.iter().flat_map(colour).collect();

    println!("| | ours (ms) | peer (ms) | ratio | ours (KB) | peer (KB) |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    let png = measure(|| cuatro_picture::png(&full, SIZE));
    let gif = measure(|| cuatro_picture::gif(&full, SIZE));
    for (name, (ms, kb), (peer_ms, peer_kb)) in [
        ("a PNG of a full board", png, measure(|| true_colour_png(last, &colours))),
        ("a GIF of 42 moves", gif, measure(|| whole_frames_gif(&frames))),
    ] {
        println!("| {name} | {ms:.1} | {peer_ms:.1} | {:.2} | {kb} | {peer_kb} |", ms / peer_ms);
    }
}

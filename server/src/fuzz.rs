//! The fuzzer's entry points: the parsers that we wrote, and a room's commands.

use cuatro_engine::{Position, internal::book::Book};
use cuatro_protocol::{Code, room::ClientMessage};
use rand::{RngCore, SeedableRng, rand_core::impls, rngs::StdRng};

use crate::{
    base::{board::Moves, names},
    net::address::PublicUrl,
    rooms::rules::simulation::Simulation,
};

/// Panics if `input` breaks anything. Its first byte chooses what reads the rest.
pub fn run(input: &[u8]) {
    match input {
        [0, rest @ ..] => book(rest),
        [1, rest @ ..] => room(rest),
        _ => text(&String::from_utf8_lossy(input)),
    }
}

fn text(text: &str) {
    match Moves::try_from(text.to_owned()) {
        Ok(moves) => assert_eq!(moves.up_to(moves.ply()), moves),
        Err(failure) => {
            assert!(failure.move_number.is_some_and(|number| number as usize <= text.len()))
        }
    }
    if let Ok(code) = text.parse::<Code>() {
        assert_eq!(code.as_str().parse(), Ok(code));
    }
    if let Ok(name) = names::clean(text) {
        assert_eq!(names::clean(&name), Ok(name));
    }
    if let Ok(url) = text.parse::<PublicUrl>() {
        assert!(axum::http::HeaderValue::from_str(&url.path).is_ok());
    }
    if let Ok(message) = serde_json::from_str::<ClientMessage>(text) {
        assert_eq!(serde_json::from_value(serde_json::json!(message)).ok(), Some(message));
    }
}

fn book(bytes: &[u8]) {
    if let Some(book) = Book::parse(bytes) {
        assert_eq!(book.entries().count() * 4, bytes.len());
        assert!(book.score(Position::default()).is_none_or(|score| score.abs() <= 18));
    }
}

fn room(choices: &[u8]) {
    let mut simulation = Simulation::new(Choices(choices, StdRng::seed_from_u64(0)));
    while !simulation.rng.0.is_empty() {
        let _ = simulation.step();
        simulation.check();
    }
}

/// Feeds the simulation's random choices from the input, a byte each. If the input runs out in the middle of a step,
/// the generator supplies the rest.
struct Choices<'a>(&'a [u8], StdRng);

impl RngCore for Choices<'_> {
    fn next_u32(&mut self) -> u32 {
        self.next_u64() as u32
    }

    fn next_u64(&mut self) -> u64 {
        match self.0.split_off_first() {
            Some(&byte) => u64::from_ne_bytes([byte; 8]),
            None => self.1.next_u64(),
        }
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        impls::fill_bytes_via_next(self, bytes);
    }
}

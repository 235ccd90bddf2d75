//! Measures the sparring strengths against each other, a novice and Hard.
//!
//! `cargo run --release -p cuatro-engine --example sparring -- --games 400`

#[path = "../tests/common/mod.rs"]
mod common;
#[path = "../tests/common/players.rs"]
mod players;

use clap::Parser;
use cuatro_engine::Level;
use players::{Player, points};

#[derive(Parser)]
struct Args {
    /// Games a pair, with starts alternating
    #[arg(long, default_value_t = 400)]
    games: u64,
    /// The first strength to play against the one below; 11 is Hard
    #[arg(long, default_value_t = 1)]
    from: u8,
    /// The last strength to play
    #[arg(long, default_value_t = 11)]
    to: u8,
}

fn main() {
    let args = Args::parse();
    for strength in args.from..=args.to {
        let (player, rival) = match strength {
            1 => (Player::Novice, Player::Sparring(1)),
            11 => (Player::Sparring(10), Player::Level(Level::Hard)),
            _ => (Player::Sparring(strength), Player::Sparring(strength - 1)),
        };
        println!("{player:?} takes {:.1}% from {rival:?}", points(player, rival, args.games));
    }
}

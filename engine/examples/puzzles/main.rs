//! Mines the built-in puzzles from games between sparring strengths.
//!
//! `cargo run --release -p cuatro-engine --example puzzles -- engine/data/puzzles.bin`

mod find;

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use clap::Parser;
use cuatro_engine::Position;
use cuatro_engine::internal::coach::{Kind, puzzle::Puzzle};
use cuatro_engine::internal::guide::Guide;
use cuatro_engine::internal::{Board, Search, Strength, Table, spar};
use find::{Finder, MAX_DISCS};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

/// Earlier positions come up in every game, and are slow to solve.
const FIRST_PLY: usize = 6;

#[derive(Parser)]
struct Args {
    /// The file to write
    file: PathBuf,
    /// The random seed
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many games to look through
    #[arg(long, default_value_t = 36_000)]
    games: u32,
    /// A position is passed over once a search in it has taken this many nodes
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
}

/// How many puzzles to keep of a theme and a depth, so that the common ones leave room.
fn quota(theme: Kind, depth: u8) -> usize {
    match (theme, depth) {
        (Kind::MissedFour | Kind::MissedBlock | Kind::OpenedDoor, _) => 500,
        (Kind::AllowedDoubleThreat | Kind::AllowedStackedThreats, _) => 250,
        (Kind::AllowedZugzwang, _) => 100,
        (_, ..=4) => 300,
        _ => 150,
    }
}

fn main() -> std::io::Result<()> {
    let args = Args::parse();
    let (table, never) = (Table::new(Board::CLASSIC, 64 << 20), AtomicBool::new(false));
    let search = || Search::new(&table, Guide::built_in(), &never).within(args.nodes);
    let mut rng = StdRng::seed_from_u64(args.seed);
    let mut kept = BTreeMap::<u64, Puzzle>::new();
    let mut counts = HashMap::<(Kind, u8), usize>::new();
    for _ in 0..args.games {
        let (moves, positions) = game(&mut rng);
        let wanted =
            |theme, depth| counts.get(&(theme, depth)).unwrap_or(&0) < &quota(theme, depth);
        let finder = Finder { search: &search, wanted: &wanted };
        let found = (FIRST_PLY..moves.len())
            .filter_map(|ply| finder.puzzle(&moves[..ply], positions[ply]).ok().flatten());
        let new: Vec<_> = found.filter(|(puzzle, _)| !kept.contains_key(&puzzle.key())).collect();
        // Keep only the rarest win and the rarest save of each game, so that no puzzle is the end
        // of another.
        for win in [true, false] {
            let alike = new.iter().filter(|(puzzle, _)| puzzle.is_win() == win);
            let rarest = alike.min_by_key(|(it, depth)| counts.get(&(it.theme, *depth)));
            if let Some((puzzle, depth)) = rarest {
                *counts.entry((puzzle.theme, *depth)).or_default() += 1;
                kept.insert(puzzle.key(), puzzle.clone());
            }
        }
    }
    for theme in Kind::NAMED {
        let count = |depth| counts.get(&(theme, depth)).copied().unwrap_or(0);
        println!("{theme:?}, by discs: {:?}", (1..=MAX_DISCS).map(count).collect::<Vec<_>>());
    }
    println!("{} puzzles", kept.len());
    std::fs::write(args.file, kept.values().flat_map(Puzzle::record).collect::<Vec<_>>())
}

/// The moves of a game between neighbouring strengths, and the position before each.
fn game(rng: &mut impl Rng) -> (Vec<cuatro_engine::Column>, Vec<Position>) {
    let weaker = rng.random_range(3..=6);
    let mut strengths = [weaker, weaker + 1].map(|it| Strength::new(it).expect("from 3 to 7"));
    strengths.rotate_left(rng.random_range(0..2));
    let (mut moves, mut positions, mut position) = (Vec::new(), Vec::new(), Position::default());
    while let Some(thought) = spar(position, strengths[moves.len() % 2], rng, || {}) {
        moves.push(thought.column);
        positions.push(position);
        position = position.play(thought.column).expect("its moves are legal");
    }
    (moves, positions)
}

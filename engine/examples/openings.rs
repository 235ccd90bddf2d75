//! Prints the pool of fair openings. The opening book holds every score that it needs.
//!
//! ```text
//! cargo run --release -p cuatro-engine --example openings > openings.txt
//! ```

use std::collections::HashSet;
use std::error::Error;
use std::sync::atomic::AtomicBool;

use cuatro_engine::internal::{book, openings};
use cuatro_engine::{Column, Position, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    // Each position, or its mirror image, under the first move string that reaches it.
    let mut positions = vec![(String::new(), Position::default())];
    for _ in 0..openings::PLIES {
        let mut seen = HashSet::new();
        positions = positions
            .iter()
            .flat_map(|(moves, position)| {
                Column::ALL.into_iter().filter_map(move |column| {
                    Some((format!("{moves}{column}"), position.play(column).ok()?))
                })
            })
            .filter(|&(_, position)| seen.insert(book::key(position)))
            .collect();
    }

    let (mut solver, never) = (Solver::new(1), AtomicBool::new(false));
    for (moves, position) in positions {
        let scores: Vec<i8> = solver.columns(position, &never)?.into_iter().flatten().collect();
        let drawing_moves = scores.iter().filter(|&&score| score == 0).count();
        if scores.iter().max() == Some(&0) && drawing_moves >= 2 {
            println!("{moves}");
        }
    }
    Ok(())
}

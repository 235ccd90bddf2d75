//! The crate `connect-four-ai` as a peer of `bench/run solver`, which describes the exchange.

use std::{error::Error, io, time::Instant};

use connect_four_ai::{Position, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let mut solver = Solver::empty();
    for line in io::stdin().lines() {
        let positions =
            line?.split(' ').map(Position::from_moves).collect::<Result<Vec<_>, _>>()?;
        solver.reset();
        let start = Instant::now();
        let scores: Vec<i8> = positions.iter().map(|position| solver.solve(position)).collect();
        println!("[{}, {scores:?}]", start.elapsed().as_secs_f64());
    }
    Ok(())
}

//! Walks down proofs, measuring at each of the prover's turns what every move would cost.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use cuatro_engine::internal::guide::Guide;
use cuatro_engine::internal::{Board, Search, Table, choice};
use cuatro_engine::{Column, Level, Position, think};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

/// A proof this many times longer than the best is not worth finishing.
const GIVE_UP_FACTOR: u64 = 2;
/// How many of the rival's replies to follow, on average. Proofs shrink by about this factor with
/// each pair of moves, so every size of proof gets a similar share of the time.
const BRANCHING: f64 = 2.0;
/// Longer proofs give too few samples for their time.
const MOST_NODES: u64 = 150_000;

struct Sampler {
    rng: StdRng,
    /// Tables of three sizes, smallest first. Clearing a table must cost less than the search that
    /// uses it.
    tables: [Table; 3],
    least_nodes: u64,
    output: BufWriter<StdoutLock<'static>>,
}

pub fn run(time: Duration, seed: u64, from_ply: u8, least_nodes: u64) -> io::Result<()> {
    let mut sampler = Sampler {
        rng: StdRng::seed_from_u64(seed),
        tables: [17, 19, 22].map(|bits| Table::new(Board::CLASSIC, 1 << bits)),
        least_nodes,
        output: BufWriter::new(io::stdout().lock()),
    };
    let start = Instant::now();
    while start.elapsed() < time {
        let ply = sampler.rng.random_range(from_ply..from_ply + 14);
        if let Some((moves, position)) = sampler.opening(ply) {
            sampler.start(&moves, position)?;
        }
    }
    sampler.output.flush()
}

impl Sampler {
    /// A few random discs and then sensible play, like the positions that the solver is asked
    /// about.
    fn opening(&mut self, ply: u8) -> Option<(String, Position)> {
        let (mut moves, mut position) = (String::new(), Position::default());
        while position.ply() < ply {
            let column = if position.ply() < 8 || self.rng.random_ratio(1, 2) {
                Column::ALL[self.rng.random_range(0..7)]
            } else {
                think(position, Level::Medium, &mut self.rng)?.column
            };
            position = position.play(column).ok()?;
            moves += &column.to_string();
        }
        position.outcome().is_none().then_some((moves, position))
    }

    /// Samples the proofs of both bounds on a score, sometimes with room to spare.
    fn start(&mut self, moves: &str, position: Position) -> io::Result<()> {
        let never = AtomicBool::new(false);
        let search = Search::new(&self.tables[2], Guide::built_in(), &never);
        let Ok(score) = search.within(MOST_NODES).score(position) else { return Ok(()) };
        let spare = [0, 0, 0, 1, 2][self.rng.random_range(0..5)];
        self.prove(moves, position, score - spare, MOST_NODES)?;
        self.reply(moves, position, score + 1 + spare, MOST_NODES)
    }

    /// Whether `target` is reached and at what cost, from an empty table. `None` past `budget`.
    fn cost(&self, position: Position, target: i32, budget: u64) -> Option<(bool, u64)> {
        let table = &self.tables[usize::from(budget > 12_000) + usize::from(budget > 60_000)];
        table.clear();
        let never = AtomicBool::new(false);
        let mut search = Search::new(table, Guide::built_in(), &never).within(budget);
        Some((search.reaches(position, target).ok()?, search.nodes() + 1))
    }

    /// The mover reaches `target` within `budget` nodes: prints what each move costs.
    fn prove(
        &mut self,
        moves: &str,
        position: Position,
        target: i32,
        budget: u64,
    ) -> io::Result<()> {
        let Some(choice) = choice(position, target) else { return Ok(()) };
        let ranker = Guide::built_in().ranker(&choice.context);
        let mut order: Vec<usize> = (0..choice.moves.len()).collect();
        order.sort_by_key(|&index| -ranker.promise(&choice.moves[index].0));
        let mut costs = vec![0; order.len()];
        let mut best: Option<(u64, Position)> = None;
        for index in order {
            let next = choice.moves[index].1;
            let budget = best.map_or(budget, |(least, _)| least * GIVE_UP_FACTOR);
            if let Some((false, nodes)) = self.cost(next, 1 - target, budget) {
                costs[index] = nodes;
                best = best.filter(|&(least, _)| least <= nodes).or(Some((nodes, next)));
            }
        }
        let Some((nodes, next)) = best else { return Ok(()) };
        if costs.len() > 1 {
            let costs: Vec<String> = costs.iter().map(u64::to_string).collect();
            writeln!(self.output, "{moves} {target} {}", costs.join(" "))?;
        }
        self.reply(&extended(moves, position, next), next, 1 - target, nodes * GIVE_UP_FACTOR)
    }

    /// The mover fails to reach `target`: follows some replies, the stubborn ones more often.
    fn reply(
        &mut self,
        moves: &str,
        position: Position,
        target: i32,
        budget: u64,
    ) -> io::Result<()> {
        let Some(choice) = choice(position, target) else { return Ok(()) };
        let cost = |next| Some((next, self.cost(next, 1 - target, budget)?.1));
        let replies: Vec<_> = choice.moves.iter().filter_map(|&(_, next)| cost(next)).collect();
        let total: u64 = replies.iter().map(|&(_, nodes)| nodes).sum();
        for (next, nodes) in replies {
            let chance = BRANCHING * nodes as f64 / total as f64;
            if nodes >= self.least_nodes && self.rng.random_bool(chance.min(1.0)) {
                self.prove(&extended(moves, position, next), next, 1 - target, nodes * 2)?;
            }
        }
        Ok(())
    }
}

/// The move string of `next`, which is one move after `position`.
fn extended(moves: &str, position: Position, next: Position) -> String {
    let played = Column::ALL.into_iter().find(|&column| position.play(column) == Ok(next));
    format!("{moves}{}", played.expect("one move lies between them"))
}

//! Computes the opening book. Stop it at any time: it goes on from the file that it finds.
//!
//! ```text
//! cargo run --release -p cuatro-engine --example book -- engine/data/book.bin
//! ```

mod scores;

use std::error::Error;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use clap::Parser;
use cuatro_engine::internal::guide::Guide;
use cuatro_engine::internal::{Search, Table};
use scores::Scores;

/// The most work that an interruption can lose.
const SAVE_EVERY: Duration = Duration::from_secs(30);

/// Compute the opening book, or go on with an unfinished one
#[derive(Parser)]
struct Args {
    /// The book, which is saved every 30 seconds and is usable at every stage
    file: PathBuf,
    /// Positions to solve at once [default: one for each core]
    #[arg(long)]
    threads: Option<NonZero<usize>>,
    /// The table that the threads share, in MiB
    #[arg(long, default_value_t = 4096)]
    table_mib: usize,
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    let threads = args.threads.map_or_else(thread::available_parallelism, Ok)?;
    let mut scores = Scores::load(&args.file)?;
    let missing = scores.missing();
    let total = missing.len();
    eprintln!("{total} positions to solve");

    let table = Table::new(args.table_mib.saturating_mul(1 << 20));
    let (queue, stop) = (Mutex::new(missing.into_iter()), AtomicBool::new(false));
    thread::scope(|scope| {
        let (sender, solved) = mpsc::channel();
        for _ in 0..threads.get() {
            let (sender, table, queue, stop) = (sender.clone(), &table, &queue, &stop);
            scope.spawn(move || {
                loop {
                    let position = queue.lock().ok()?.next()?;
                    let mut search = Search::new(table, Guide::built_in(), stop);
                    let score = search.score(position).ok()?;
                    if sender.send((position, score as i8, search.nodes())).is_err() {
                        return Some(());
                    }
                }
            });
        }
        drop(sender);

        let (start, mut saved, mut nodes) = (Instant::now(), Instant::now(), 0);
        for ((position, score, searched), done) in solved.into_iter().zip(1..) {
            scores.insert(position, score);
            nodes += searched;
            if saved.elapsed() >= SAVE_EVERY {
                scores.save(&args.file).inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
                saved = Instant::now();
                let (millions, minutes) = (nodes / 1_000_000, start.elapsed().as_secs_f64() / 60.0);
                let left = minutes * (total - done) as f64 / done as f64;
                eprintln!(
                    "{done} of {total}, {millions}M nodes, {minutes:.1} min, about {left:.0} to go"
                );
            }
        }
        eprintln!("{total} solved, {nodes} nodes");
        scores.save(&args.file)
    })?;
    eprintln!("{} is complete", args.file.display());
    Ok(())
}

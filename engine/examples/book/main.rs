//! Computes an opening book. Stop it at any time: it goes on from the file that it finds.
//!
//! ```text
//! cargo run --release -p cuatro-engine --example book -- shallow engine/data/book.bin
//! cargo run --release -p cuatro-engine --example book -- deep engine/data/deep-book.bin
//! ```

mod deep;
mod shallow;

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use clap::{Parser, ValueEnum};
use cuatro_engine::internal::guide::Guide;
use cuatro_engine::internal::{Board, Search, Table};
use cuatro_engine::{Column, Position};

/// The most work that an interruption can lose.
const SAVE_EVERY: Duration = Duration::from_secs(60);

/// Compute an opening book, or go on with an unfinished one
#[derive(Parser)]
struct Args {
    kind: Kind,
    /// The book, which is saved every minute
    file: PathBuf,
    /// Positions to solve at once [default: one for each core]
    #[arg(long)]
    threads: Option<NonZero<usize>>,
    /// The table that the threads share, in MiB
    #[arg(long, default_value_t = 4096)]
    table_mib: usize,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Positions of up to 8 discs
    Shallow,
    /// Positions of 12 discs
    Deep,
}

type Work = Box<dyn Iterator<Item = Position> + Send>;

/// A book while it is being made.
trait Draft {
    /// The positions still to solve, in the order to solve them.
    fn missing(&self) -> Work;
    fn insert(&mut self, position: Position, score: i8);
    /// How many scores it holds.
    fn known(&self) -> usize;
    /// The book's file.
    fn bytes(&mut self) -> Vec<u8>;
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    let threads = args.threads.map_or_else(thread::available_parallelism, Ok)?;
    let saved = match fs::read(&args.file) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        read => Some(read?),
    };
    let mut draft: Box<dyn Draft> = match args.kind {
        Kind::Shallow => Box::new(shallow::Shallow::load(saved)?),
        Kind::Deep => Box::new(deep::Deep::load(saved)?),
    };
    save(&args.file, &draft.bytes())?;
    eprintln!("{} scores known", draft.known());

    let table = Table::new(Board::CLASSIC, args.table_mib.saturating_mul(1 << 20));
    let (queue, stop) = (Mutex::new(draft.missing()), AtomicBool::new(false));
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
        for (position, score, searched) in solved {
            draft.insert(position, score);
            nodes += searched;
            if saved.elapsed() >= SAVE_EVERY {
                save(&args.file, &draft.bytes())
                    .inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
                saved = Instant::now();
                let (millions, minutes) = (nodes / 1_000_000, start.elapsed().as_secs() / 60);
                eprintln!("{} scores known, {millions}M nodes, {minutes} min", draft.known());
            }
        }
        save(&args.file, &draft.bytes())
    })?;
    eprintln!("{} is complete, with {} scores", args.file.display(), draft.known());
    Ok(())
}

/// Replaces `file` in one step.
fn save(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = file.with_extension("draft");
    let mut output = File::create(&draft)?;
    output.write_all(bytes)?;
    output.sync_all()?;
    fs::rename(draft, file)
}

fn next(position: Position) -> impl Iterator<Item = Position> {
    Column::ALL.into_iter().filter_map(move |column| position.play(column).ok())
}

//! Whether a move, or a room, costs more among many rooms than among few.

use anyhow::Result;
use cuatro_bench::{Opponent, Pace, Table};

use crate::{
    report::Report,
    rig::{Contender, Rig},
};

const SIZES: [(usize, &str); 2] = [(800, "800 rooms"), (8000, "8,000 rooms")];
/// Rooms that pay first for what does not grow: code, the store's cache and the like.
const WARM_ROOMS: usize = 100;

const CPU: &str = "CPU a move, flat out (µs)";
const MEMORY: &str = "memory a busy room, with its two players (KiB)";

pub async fn run(rig: &Rig) -> Result<()> {
    let mut report = Report::default();
    for _ in 0..rig.rounds.min(3) {
        for (rooms, column) in SIZES {
            let server = rig.start(Contender::Cuatro)?;
            let mut tables = Table::open_many(&server.target, Opponent::Person, WARM_ROOMS).await?;
            rig.measure(&server, &mut tables, Pace::FlatOut).await?;
            let before = server.process.resident_kib()?;

            let added = rooms - WARM_ROOMS;
            tables.extend(Table::open_many(&server.target, Opponent::Person, added).await?);
            let measured = rig.measure(&server, &mut tables, Pace::FlatOut).await?;
            report.add(CPU, column, measured.cpu_us_a_move());
            report.add(MEMORY, column, (server.process.resident_kib()? - before) / added as f64);
        }
    }
    for row in [CPU, MEMORY] {
        report.add_ratio([row, "ratio"], [row, SIZES[1].1], [row, SIZES[0].1]);
    }
    report.print();
    Ok(())
}

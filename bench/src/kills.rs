//! SIGKILLs under load: no acknowledged move may be lost, and no game scored twice.

use std::{path::Path, time::Duration};

use anyhow::Result;
use cuatro_protocol::{COLUMNS, Level, ROWS};
use rand::{Rng, SeedableRng, rngs::SmallRng};
use tokio::{task::spawn_blocking, time::sleep};

use crate::{Launch, Load, Opponent, Pace, Table, Target, many};

/// A kill comes at most this long after play has resumed.
const LONGEST_LIFE: Duration = Duration::from_millis(400);

/// What survived.
#[derive(Clone, Copy, Debug)]
pub struct Survived {
    /// People's moves that were acknowledged.
    pub moves: u64,
    /// Reconnections, each checked against all that the table had been told.
    pub rejoins: u64,
    /// Finished games, each read back.
    pub games: usize,
    /// Those against the machine, each found scored once.
    pub scored: usize,
}

/// Kills `binary` `kills` times while `rooms` rooms play flat out, half of them against Easy.
pub async fn run(binary: &Path, kills: u32, rooms: usize, seed: u64) -> Result<Survived> {
    let data = tempfile::tempdir()?;
    let mut server = Launch::cuatro(binary, data.path(), 0).start()?;
    let again = Launch::cuatro(binary, data.path(), server.address.port());
    let target = Target::cuatro(vec![server.address]);
    let mut tables = Table::open_many(&target, Opponent::Person, rooms / 2).await?;
    tables.extend(Table::open_many(&target, Opponent::Machine(Level::Easy), rooms / 2).await?);

    let mut rng = SmallRng::seed_from_u64(seed);
    let load = Load::surviving(tables, Pace::FlatOut);
    for kill in 0..kills {
        // Every fourth kill does not wait for play, and may land on a server that is recovering.
        if kill % 4 != 3 {
            load.every_table_moves().await;
        }
        sleep(LONGEST_LIFE.mul_f64(rng.random::<f64>().powi(2))).await;
        if load.failed() {
            break;
        }
        drop(server);
        let again = again.clone();
        server = spawn_blocking(move || again.start()).await??;
    }
    // Enough for every table to finish a game, however slow the machine.
    for _ in 0..COLUMNS * ROWS {
        load.every_table_moves().await;
    }

    let (moves, rejoins) = (load.moves(), load.rejoins());
    let tables = load.stop().await?;
    many(tables.len(), |place| tables[place].audit()).await?;
    let games = || tables.iter().flat_map(Table::finished);
    let scored = games().filter(|game| game.result.score.is_some()).count();
    Ok(Survived { moves, rejoins, games: games().count(), scored })
}

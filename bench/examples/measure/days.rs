//! What games at days a move cost while nobody plays them: memory, and the inbox's time.

use anyhow::{Result, ensure};
use cuatro_bench::{Client, Http, Launch, Process, Samples, Target};
use cuatro_protocol::{Mode, api::NewRoom, rivals::Inbox, room::ClientMessage};
use rusqlite::Connection;
use tempfile::TempDir;
use tokio::time::{Duration, Instant, sleep};

use crate::{
    report::Report,
    rig::{Rig, scratch},
};

const SIZES: [(u32, &str); 2] = [(100, "100 games"), (100_000, "100,000 games")];
/// The games that wait for the player who asks. The others are other people's.
const OWN_GAMES: usize = 10;
/// For each size and round.
const REQUESTS: usize = 200;
/// Long enough for several sweeps of the stored deadlines.
const IDLE: Duration = Duration::from_secs(5);

const MEMORY: &str = "memory when idle (MiB)";
const INBOX: &str = "inbox (µs)";

struct Site {
    caller: Http,
    process: Process,
    _data: TempDir,
}

pub async fn run(rig: &Rig) -> Result<()> {
    let sites = [Site::open(rig, SIZES[0].0).await?, Site::open(rig, SIZES[1].0).await?];
    let mut report = Report::default();
    for _ in 0..rig.rounds {
        sleep(IDLE).await;
        for (site, (_, column)) in sites.iter().zip(SIZES) {
            report.add(MEMORY, column, site.process.resident_kib()? / 1024.0);
        }
        let mut times = [Vec::new(), Vec::new()];
        for request in 0..2 * REQUESTS {
            times[request % 2].push(sites[request % 2].inbox_us().await?);
        }
        for (times, (_, column)) in times.into_iter().zip(SIZES) {
            report.add(INBOX, column, times.into_iter().collect::<Samples>().median());
        }
    }
    for row in [MEMORY, INBOX] {
        report.add_ratio([row, "ratio"], [row, SIZES[1].1], [row, SIZES[0].1]);
    }
    report.print();
    Ok(())
}

impl Site {
    async fn open(rig: &Rig, games: u32) -> Result<Self> {
        let data = scratch()?;
        let launch = || anyhow::Ok(Launch::cuatro(&rig.binary()?, data.path(), 0));
        let process = launch()?.start()?;
        let target = Target::cuatro(vec![process.address]);
        let host = target.new_player().await?;
        for _ in 0..OWN_GAMES {
            let room =
                NewRoom { mode: Mode::Online, days_per_move: Some(14), ..Default::default() };
            let code = target.new_room(&host, &room).await?;
            let mut guest = Client::join(&target, code, Some(target.new_player().await?)).await?;
            guest.send(ClientMessage::Sit).await?;
            guest.until(|state| !state.you.is_empty()).await?;
        }
        drop(process);

        // Copies of a real room, each between two other people and with a deadline of its own.
        let copy = "WITH RECURSIVE count (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM count WHERE n < ?1)
                    INSERT INTO rooms (seq, code, watch_code, person1, person2, open, ticking, wake_ms, snapshot)
                    SELECT seq, 'code' || n, 'watch' || n, abs(random()), abs(random()), open, 0, wake_ms - n, snapshot
                    FROM (SELECT * FROM rooms WHERE wake_ms IS NOT NULL LIMIT 1), count";
        let copies = games - OWN_GAMES as u32;
        let copied = Connection::open(data.path().join("cuatro.db"))?.execute(copy, [copies])?;
        ensure!(copied == copies as usize, "seeded {copied} games, not {copies}");

        let process = rig.pinned(launch()?)?;
        Ok(Self { caller: Http::new(process.address).as_player(&host), process, _data: data })
    }

    async fn inbox_us(&self) -> Result<f64> {
        let start = Instant::now();
        let inbox: Inbox = self.caller.get("/api/me/inbox").await?;
        let elapsed = start.elapsed();
        ensure!(inbox.items.len() == OWN_GAMES, "the inbox has {} items", inbox.items.len());
        Ok(elapsed.as_secs_f64() * 1e6)
    }
}

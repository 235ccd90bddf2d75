//! What one result costs in bytes and in CPU, in an arena of sixty whose games are resigned at once.

use std::{collections::HashMap, fs, path::PathBuf, sync::Arc};

use anyhow::{Context, Result};
use cuatro_protocol::{
    Clock, Code,
    room::ClientMessage,
    tournament::{
        EntrantName, NewTournament, Tournament, TournamentFormat, TournamentLink, TournamentMessage,
    },
};
use tokio::{
    sync::{Semaphore, watch},
    task::JoinSet,
};

use crate::{Client, Fault, Target, fault::with_timeout, socket};

const CLASS: usize = 60;
/// How many results are measured. They come one at a time, so that none shares a save or a message.
const SAMPLE: usize = 20;

/// The mean for one result, with the pairing and the room that follow it.
#[derive(Debug)]
pub struct Cost {
    /// By the server to its files. The dearest result is left out, since one in some hundreds also pays
    /// for folding SQLite's log into the database.
    pub written: f64,
    /// To a socket that takes changes, as the page's does.
    pub to_page: f64,
    /// To one that takes the whole tournament each time.
    pub to_program: f64,
    /// The server's, in milliseconds.
    pub cpu_ms: f64,
}

/// What the sockets have heard so far.
#[derive(Default)]
struct Tally {
    page_bytes: usize,
    program_bytes: usize,
    /// As the program's socket last had it.
    tournament: Tournament,
}

/// The cost after each of these numbers of games, which rise. `pid` is the server's.
pub async fn result_costs(target: &Target, pid: u32, after: &[usize]) -> Result<Vec<Cost>> {
    let host = target.http().as_player(&target.new_player().await?);
    let mut asked = NewTournament::new("Arena", TournamentFormat::Arena, Clock::default());
    (asked.clock, asked.minutes) = (None, Some(180));
    let TournamentLink { code, .. } = host.post("/api/tournaments", &asked).await?;
    let (path, feed) = (format!("/api/tournaments/{code}"), format!("/ws/t/{code}?limit={CLASS}"));
    let (tally, mut heard) = watch::channel(Tally::default());
    let (resignations, mut tasks) = (Arc::new(Semaphore::new(0)), JoinSet::new());
    for nth in 0..CLASS {
        let (token, name) = (target.new_player().await?, EntrantName::new(format!("Pupil {nth}")));
        let _: Tournament = host.as_player(&token).post(&format!("{path}/join"), &name).await?;
        let socket =
            socket::connect(target.next_node().0, &format!("{feed}&changes=true"), Some(&token))
                .await?;
        tasks.spawn(take_part(
            socket,
            target.clone(),
            token,
            Arc::clone(&resignations),
            tally.clone(),
        ));
    }
    tasks.spawn(follow(socket::connect(target.next_node().0, &feed, None).await?, tally.clone()));
    let _: Tournament = host.post(&format!("{path}/start"), &EntrantName::default()).await?;

    let mut played = 0;
    let mut play = async |games: usize| {
        played += games;
        resignations.add_permits(games);
        let has_settled = |Tally { tournament, .. }: &Tally| {
            let points: f64 = tournament.standings.iter().map(|line| line.points.get()).sum();
            points as usize == played
        };
        while !has_settled(&heard.borrow_and_update()) {
            with_timeout(async { heard.changed().await.map_err(Fault::wrong) }).await?;
        }
        Ok::<_, Fault>(played)
    };
    let sent = || {
        let tally = tally.borrow();
        [tally.page_bytes / CLASS, tally.program_bytes]
    };
    let (mut costs, mut so_far) = (Vec::new(), 0);
    for &games in after {
        play(games.saturating_sub(so_far)).await?;
        // The rooms that follow that burst are made meanwhile.
        for _ in 0..SAMPLE / 4 {
            play(1).await?;
        }
        let (before, cpu_before) = (sent(), thread_times(pid)?);
        let mut totals = vec![written(pid)?];
        for _ in 0..SAMPLE {
            so_far = play(1).await?;
            totals.push(written(pid)?);
        }
        let dearest = totals.windows(2).map(|two| two[1] - two[0]).max().unwrap_or(0);
        let written = (totals[SAMPLE] - totals[0] - dearest) as f64 / (SAMPLE - 1) as f64;
        let now = sent();
        let [to_page, to_program] =
            [0, 1].map(|nth| (now[nth] - before[nth]) as f64 / SAMPLE as f64);
        let since = |(thread, ns): (PathBuf, u64)| ns - cpu_before.get(&thread).unwrap_or(&0);
        let cpu_ms =
            thread_times(pid)?.into_iter().map(since).sum::<u64>() as f64 / 1e6 / SAMPLE as f64;
        costs.push(Cost { written, to_page, to_program, cpu_ms });
    }
    Ok(costs)
}

/// Linux counts `write` and its relatives here, but not `send`, by which sockets are written.
fn written(pid: u32) -> Result<usize> {
    let io = fs::read_to_string(format!("/proc/{pid}/io"))?;
    Ok(io.lines().find_map(|line| line.strip_prefix("wchar: ")).context("no wchar")?.parse()?)
}

/// Each thread's nanoseconds of CPU. The process's own count is in ticks, which are too coarse.
fn thread_times(pid: u32) -> Result<HashMap<PathBuf, u64>> {
    let time = |thread: PathBuf| {
        let counts = fs::read_to_string(thread.join("schedstat")).ok()?;
        Some((thread, counts.split(' ').next()?.parse().ok()?))
    };
    let threads = fs::read_dir(format!("/proc/{pid}/task"))?;
    Ok(threads.filter_map(|thread| time(thread.ok()?.path())).collect())
}

async fn follow(mut socket: socket::Socket, tally: watch::Sender<Tally>) -> Result<(), Fault> {
    loop {
        let text = socket::next_data(&mut socket).await?.into_data();
        let tournament = serde_json::from_slice(&text).map_err(Fault::wrong)?;
        tally.send_modify(|tally| {
            tally.program_bytes += text.len();
            tally.tournament = tournament;
        });
    }
}

async fn take_part(
    mut socket: socket::Socket,
    target: Target,
    token: String,
    resignations: Arc<Semaphore>,
    tally: watch::Sender<Tally>,
) -> Result<(), Fault> {
    let (mut games, mut room) = (JoinSet::new(), None);
    loop {
        let text = socket::next_data(&mut socket).await?.into_data();
        tally.send_if_modified(|tally| {
            tally.page_bytes += text.len();
            false
        });
        let you = match serde_json::from_slice(&text).map_err(Fault::wrong)? {
            TournamentMessage::Tournament(whole) => whole.you,
            TournamentMessage::Changes(changes) => changes.you,
            other => return Err(Fault::Wrong(format!("unexpected {other:?}"))),
        };
        if let Some(new) =
            you.and_then(|you| you.room).filter(|&new| room.replace(new) != Some(new))
        {
            games.spawn(resign(target.clone(), new, token.clone(), Arc::clone(&resignations)));
        }
    }
}

/// Whoever is to move resigns, when it is this game's turn to end.
async fn resign(
    target: Target,
    room: Code,
    token: String,
    turns: Arc<Semaphore>,
) -> Result<(), Fault> {
    let mut client = Client::join(&target, room, Some(token)).await?;
    if client.state().your_turn() {
        tokio::select! {
            turn = turns.acquire() => turn.map_err(Fault::wrong)?.forget(),
            // Reading answers the server's pings.
            lost = client.until(|_| false) => return lost.map(drop),
        }
        client.send(ClientMessage::Resign { game: 1 }).await?;
        client.until(|state| state.game.result.is_some()).await?;
    }
    Ok(())
}

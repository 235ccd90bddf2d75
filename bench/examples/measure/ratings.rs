//! Whether a rated game between newcomers costs more as other people's ratings pile up.

use std::{net::SocketAddr, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use cuatro_bench::{Client, Launch, Target};
use cuatro_protocol::{
    Code,
    lobby::{LobbyMessage, LobbyRequest, Wish},
    room::{ClientMessage, Move},
};
use futures::StreamExt;
use rusqlite::Connection;

use crate::{
    lobby,
    report::Report,
    rig::{Rig, scratch},
};

const SIZES: [(u32, &str); 2] = [(300, "300 rows"), (300_000, "300,000 rows")];
const GAMES: u32 = 100;
const ROW: &str = "CPU for two newcomers, their rated game and its review (ms)";

/// The only player so far has had `?1` games against newcomers today.
const PAST: &str = "
    WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ?1)
    INSERT INTO rating_changes (game, player, nth, rated_ms, value_before, value_after, provisional)
    SELECT 'game' || n, id, n, created_ms, 1500, 1500, false FROM players, copies";

pub async fn run(rig: &Rig) -> Result<()> {
    let mut report = Report::default();
    for _ in 0..rig.rounds {
        for (rows, column) in SIZES {
            report.add(ROW, column, cpu_ms_a_game(rig, rows).await?);
        }
    }
    report.add_ratio([ROW, "ratio"], [ROW, SIZES[1].1], [ROW, SIZES[0].1]);
    report.print();
    Ok(())
}

async fn cpu_ms_a_game(rig: &Rig, rows: u32) -> Result<f64> {
    let data = scratch()?;
    let launch = || Ok::<_, anyhow::Error>(Launch::cuatro(&rig.binary()?, data.path(), 0));
    let server = launch()?.start()?;
    Target::cuatro(vec![server.address]).new_player().await?;
    drop(server);
    Connection::open(data.path().join("cuatro.db"))?.execute(PAST, [rows])?;

    let server = rig.pinned(launch()?.args(["--no-backups"]))?;
    let target = Target::cuatro(vec![server.address]);
    let game = async || {
        let tokens = [target.new_player().await?, target.new_player().await?];
        let find = |token| find_rival(server.address, token);
        let (code, _) = tokio::try_join!(find(&tokens[0]), find(&tokens[1]))?;
        play(&target, code, tokens).await
    };
    game().await?;
    let before = server.cpu()?;
    for _ in 0..GAMES {
        game().await?;
    }
    Ok((server.cpu()? - before).as_secs_f64() * 1e3 / f64::from(GAMES))
}

async fn find_rival(address: SocketAddr, token: &str) -> Result<Code> {
    let mut socket = lobby::open(address, true, Some(token)).await?;
    lobby::send(&mut socket, &LobbyRequest::Find(Wish { rated: true, ..Wish::default() })).await?;
    while let Some(message) = socket.next().await {
        match serde_json::from_slice(&message?.into_data()) {
            Ok(LobbyMessage::Matched(room)) => return Ok(room.code),
            Ok(LobbyMessage::Error(failure)) => bail!("{failure:?}"),
            _ => {}
        }
    }
    bail!("the lobby closed the socket")
}

/// Plays the game, and waits until it is rated.
async fn play(target: &Target, code: Code, tokens: [String; 2]) -> Result<()> {
    let http = target.http().as_player(&tokens[0]);
    let [one, other] = tokens.map(|token| Client::join(target, code, Some(token)));
    let mut clients = [one.await?, other.await?];
    while clients[0].state().game.result.is_none() {
        let mover = clients.iter_mut().find(|it| it.state().your_turn()).context("no turn")?;
        let game = mover.state().game.clone();
        let column = game.open_columns().next().context("the board is full")?;
        mover.send(ClientMessage::Move(Move::on(&game, column))).await?;
        for client in &mut clients {
            client.until(|state| state.game.moves.len() > game.moves.len()).await?;
        }
    }
    let path = format!("/api/games/{}/ratings", clients[0].state().game.id);
    loop {
        let (status, body) = http.get_raw(&path).await?;
        if status != 202 {
            let rated: serde_json::Value = serde_json::from_slice(&body)?;
            ensure!(rated["changes"][0].is_object(), "{path}: {status} {rated}");
            return Ok(());
        }
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
}

//! The bytes that the lobby sends to one follower, whole and as changes, on a usual day and at ten times that.

use std::{net::SocketAddr, time::Duration};

use anyhow::{Context, Result};
use cuatro_bench::{Load, Opponent, Pace, Table};
use cuatro_protocol::{Clock, lobby::LobbyRequest};
use futures::{SinkExt, StreamExt};
use tokio::{
    net::TcpStream,
    task::JoinSet,
    time::{sleep, timeout},
};
use tokio_tungstenite::{
    WebSocketStream, client_async,
    tungstenite::{Message, client::IntoClientRequest},
};

use crate::{
    report::Report,
    rig::{Contender, Rig},
};

/// How many people wait, and how many listed games are under way.
const SIZES: [usize; 2] = [5, 50];
/// Each seek is replaced this often.
const SEEK_LASTS: Duration = Duration::from_secs(5);
const SECONDS_A_MOVE: f64 = 2.0;
const WINDOW: Duration = Duration::from_secs(10);

type Socket = WebSocketStream<TcpStream>;

pub async fn run(rig: &Rig) -> Result<()> {
    let mut report = Report::default();
    for size in SIZES {
        let server = rig.start(Contender::Cuatro)?;
        let (address, mut seekers) = (server.process.address, JoinSet::new());
        let tables = Table::open_many(&server.target, Opponent::ListedPerson, size).await?;
        let games = Load::start(tables, Pace::PerSecond(size as f64 / SECONDS_A_MOVE));
        for nth in 0..size as u32 {
            seekers.spawn(seek(address, server.target.new_player().await?, nth));
            sleep(SEEK_LASTS / size as u32).await;
        }
        let (seeks, live) = (LobbyRequest::FollowSeeks, LobbyRequest::Follow);
        let rates = tokio::try_join!(
            bytes_a_second(address, false, &seeks),
            bytes_a_second(address, true, &seeks),
            bytes_a_second(address, false, &live),
            bytes_a_second(address, true, &live),
        )?;
        seekers.try_join_next().transpose()?.transpose()?;
        games.stop().await?;
        for (list, whole, changes) in
            [("seeks", rates.0, rates.1), ("live games", rates.2, rates.3)]
        {
            let row = format!("{size} {list} (kB/s)");
            report.add(&row, "whole", whole / 1e3);
            report.add(&row, "as changes", changes / 1e3);
        }
    }
    report.print();
    Ok(())
}

pub async fn open(address: SocketAddr, changes: bool, token: Option<&str>) -> Result<Socket> {
    let mut request = format!("ws://{address}/ws/lobby?changes={changes}").into_client_request()?;
    if let Some(token) = token {
        request.headers_mut().insert("authorization", format!("Bearer {token}").parse()?);
    }
    Ok(client_async(request, TcpStream::connect(address).await?).await?.0)
}

pub async fn send(socket: &mut Socket, request: &LobbyRequest) -> Result<()> {
    Ok(socket.send(Message::text(serde_json::to_string(request)?)).await?)
}

/// Gives how many bytes came in that time.
async fn read_for(socket: &mut Socket, time: Duration) -> Result<usize> {
    let mut bytes = 0;
    let reading = async {
        loop {
            bytes += socket.next().await.context("the lobby closed the socket")??.len();
        }
    };
    timeout(time, reading).await.unwrap_or(anyhow::Ok(()))?;
    Ok(bytes)
}

/// Each seeker has a clock of their own, so that nobody is paired.
async fn seek(address: SocketAddr, token: String, nth: u32) -> Result<()> {
    let mut socket = open(address, false, Some(&token)).await?;
    loop {
        send(&mut socket, &LobbyRequest::Seek { clock: Clock::new(60 + nth, 0) }).await?;
        read_for(&mut socket, SEEK_LASTS).await?;
    }
}

/// The first list, which is always whole, is not counted.
async fn bytes_a_second(address: SocketAddr, changes: bool, follow: &LobbyRequest) -> Result<f64> {
    let mut socket = open(address, changes, None).await?;
    send(&mut socket, follow).await?;
    read_for(&mut socket, Duration::from_secs(1)).await?;
    Ok(read_for(&mut socket, WINDOW).await? as f64 / WINDOW.as_secs_f64())
}

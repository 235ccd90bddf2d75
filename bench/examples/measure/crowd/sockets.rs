//! Messages that are not moves.

use std::time::Duration;

use anyhow::Result;
use cuatro_bench::{Audience, Client, Opponent, Table};
use cuatro_protocol::{Column, Mode, api::NewRoom, room::ClientMessage};
use futures::{SinkExt, StreamExt};
use tokio::{
    net::TcpStream,
    time::{interval, sleep, timeout},
};
use tokio_tungstenite::{
    client_async,
    tungstenite::{
        Message,
        protocol::frame::{
            Frame,
            coding::{Data, OpCode},
        },
    },
};

use super::Bench;
use crate::rig::scratch;

const SPECTATORS: usize = 10_000;
/// As fast as the rate limit lets a player hover.
const HOVER_EVERY: Duration = Duration::from_millis(50);
/// Long enough for several hovers to reach the largest crowd.
const HOVERS: usize = 300;
const MOST_FRAGMENTS: u32 = 5_000_000;

/// The bystanders alone, to compare the other cases with.
pub async fn quiet(bench: &mut Bench<'_>) -> Result<()> {
    let (data, window) = (scratch()?, bench.rig.window());
    let site = bench.with_limits(data.path())?;
    let wait = async {
        sleep(window).await;
        Ok(())
    };
    bench.beside_a_game(&site, "nobody else (cores)", site.cores_during(wait)).await
}

pub async fn hover(bench: &mut Bench<'_>) -> Result<()> {
    let (data, count) = (scratch()?, SPECTATORS / bench.shrink);
    let site = bench.without_limits(data.path())?;
    let table = Table::open(&site.target, Opponent::Person, 0).await?;
    let code = table.state().code;
    let audience = Audience::gather(&site.target, &vec![code; count]).await?;
    let mut player = Client::join(&site.target, code, Some(table.host_token().to_owned())).await?;
    let hovering = async {
        let mut ticks = interval(HOVER_EVERY);
        for column in (1..=7).cycle().take(HOVERS).map(Column::new) {
            ticks.tick().await;
            player.send(ClientMessage::Hover { column }).await?;
        }
        Ok(())
    };
    let row = format!("hovering before {count} spectators (cores)");
    bench.beside_a_game(&site, &row, site.cores_during(hovering)).await?;
    Ok(audience.leave()?)
}

/// One socket sends a message that never ends, in empty frames, until the server closes it.
pub async fn fragments(bench: &mut Bench<'_>) -> Result<()> {
    let (data, window) = (scratch()?, bench.rig.window());
    let site = bench.with_limits(data.path())?;
    let token = site.target.new_player().await?;
    let code = site.target.new_room(&token, &NewRoom::new(Mode::Online)).await?;
    let address = site.process.address;
    let stream = TcpStream::connect(address).await?;
    let (socket, _) = client_async(format!("ws://{address}/ws/{code}"), stream).await?;
    let (mut sink, mut received) = socket.split();
    let empty = |kind| Message::Frame(Frame::message(Vec::new(), OpCode::Data(kind), false));
    let flood = async {
        sink.feed(empty(Data::Text)).await?;
        for _ in 0..MOST_FRAGMENTS {
            sink.feed(empty(Data::Continue)).await?;
            tokio::task::consume_budget().await;
        }
        sink.flush().await
    };
    let closed = async { while received.next().await.is_some_and(|it| it.is_ok()) {} };
    let cpu_ms = async {
        let before = site.process.cpu()?;
        // A write fails once the server has closed the socket.
        let _ = timeout(window, futures::future::join(flood, closed)).await;
        Ok((site.process.cpu()? - before).as_secs_f64() * 1e3)
    };
    bench.beside_a_game(&site, "a flood of empty continuation frames (ms of CPU)", cpu_ms).await
}

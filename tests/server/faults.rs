//! Dead peers, stalled readers and a full disk.

use std::process::Command;

use futures::SinkExt;
use tokio_tungstenite::tungstenite::Message;

use crate::prelude::*;

#[tokio::test]
async fn a_peer_that_answers_no_ping_is_found_dead() {
    let server = Server::with(&["--heartbeat-ms", "1500"]);
    let mut table = Table::set(server.address).await;
    table.play("4").await;
    // Luis reads nothing, so he answers no ping, while Ana's waiting answers hers.
    table.ana.until(|message| message["online"] == json!([true, false])).await;
    table.guests[1].join(&table.code).await.play(4).await;
    table.ana.expect("moved").await;
}

#[tokio::test]
async fn a_reader_that_stalls_is_dropped_and_its_room_plays_on() {
    let server =
        Server::with(&["--no-rate-limits", "--heartbeat-ms", "600000", "--stall-ms", "600000"]);
    let mut table = Table::set(server.address).await;
    let mut stalled = Guest::stranger(server.address).join(&table.code).await;
    table.ana.until(|message| message["spectators"] == 1).await;

    // It asks for far more than the system's buffers hold, and reads none of it.
    let flood = async {
        for _ in 0..1_000_000 {
            stalled.send(json!({"type": "x".repeat(9), "game": 1})).await;
            tokio::task::yield_now().await;
        }
    };
    let reactions = async {
        for _ in 0..1_000_000 {
            table.ana.send(json!({"type": "react", "reaction": "wow"})).await;
            table.luis.expect("reaction").await;
            if table
                .ana
                .until(|message| message["type"] == "reaction" || message["spectators"] == 0)
                .await["type"]
                == "presence"
            {
                return table.ana.expect("reaction").await;
            }
        }
        panic!("the stalled reader was never dropped");
    };
    tokio::select! {
        () = flood => panic!("the server read on without writing"),
        _ = reactions => {}
    }
    assert_eq!(table.play("1212121").await["result"]["winner"], 1);
}

#[tokio::test]
async fn a_socket_that_takes_no_bytes_is_let_go() {
    let server =
        Server::with(&["--no-rate-limits", "--heartbeat-ms", "600000", "--stall-ms", "3000"]);
    let mut table = Table::set(server.address).await;
    // The lobby answers each message itself, so here only the write's timeout can end the stall.
    let mut stalled = Guest::stranger(server.address).open("/ws/lobby").await;
    soon(async { while stalled.stream.send(Message::text("?")).await.is_ok() {} }).await;
    table.play("44").await;
}

/// To the server, a limit on the size of its files is a full disk.
#[cfg(target_os = "linux")]
fn limit_files(server: &Server, bytes: &str) {
    let limit = format!("--fsize={bytes}:unlimited");
    assert!(
        Command::new("prlimit")
            .args(["--pid", &server.pid().to_string(), &limit])
            .status()
            .unwrap()
            .success()
    );
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_acknowledges_nothing_and_the_server_recovers_by_itself() {
    let mut server =
        Server::prepared(&[], &["sh", "-c", r#"trap "" XFSZ; exec "$0" "$@""#], |_| {});
    let (mut table, mut bystanders) =
        (Table::set(server.address).await, Table::set(server.address).await);
    let stranger = Guest::stranger(server.address);
    table.play("121212").await;
    stranger.get("/healthz").await.ok();

    limit_files(&server, "0");
    for _ in 0..2 {
        table.ana.assert_refused(table.ana.disc(1), "unavailable").await;
    }
    stranger.get("/healthz").await.assert_refused(503, "unavailable");
    stranger.post("/api/players", json!({})).await.assert_refused(503, "unavailable");
    let seek = json!({"type": "seek", "clock": {"initial_s": 60, "increment_s": 0}});
    let mut seekers = Vec::new();
    for guest in &bystanders.guests {
        let mut lobby = guest.open("/ws/lobby").await;
        lobby.ask(seek.clone(), "seeking").await;
        seekers.push(lobby);
    }
    for lobby in &mut seekers {
        assert_eq!(lobby.expect("error").await["code"], "unavailable");
    }
    table.luis.assert_quiet().await;
    assert_eq!(stranger.join(&table.code).await.moves(), "121212");

    limit_files(&server, "unlimited");
    stranger.get("/healthz").await.ok();
    assert_eq!(table.play("1").await["result"]["winner"], 1);
    bystanders.play("44").await;
    for lobby in &mut seekers {
        lobby.ask(seek.clone(), "seeking").await;
    }
    seekers[0].expect("matched").await;
    server.restart();
    assert_eq!(stranger.join(&table.code).await.moves(), "1212121");
}

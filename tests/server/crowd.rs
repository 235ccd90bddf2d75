//! Crowds and greedy callers, each beside a game that goes on. `bench/run crowd` times them.

use futures::{SinkExt, future::join_all};
use tokio::task::JoinSet;
use tokio_tungstenite::tungstenite::{
    Message,
    protocol::frame::{
        Frame,
        coding::{Data, OpCode},
    },
};

use crate::prelude::*;

#[tokio::test]
async fn a_class_opens_its_reviews_together_and_none_is_refused() {
    let server = Server::with(&[]);
    let mut bystanders = Table::set(server.address).await;
    let pupils = join_all((0..60).map(async |n| {
        let pupil = Guest::named(server.address, "Ana").await;
        let mut board = pupil.join(&pupil.room(json!({"mode": "local"})).await).await;
        // Past the books, with an ending of its own.
        for column in [4, 4, 4, 4, 4, 4, 1, 2, 1, 2, 1, 3, 3, 5 + n % 3, 1] {
            board.play(column).await;
        }
        (pupil, format!("/api/games/{}/review", text(&board.state["game"]["id"])))
    }))
    .await;
    let reviews = join_all(pupils.iter().map(async |(pupil, path)| {
        loop {
            let reply = pupil.get(path).await;
            if reply.status != 202 {
                return reply.ok();
            }
        }
    }));
    let (reviews, _) = tokio::join!(reviews, bystanders.play("4455"));
    assert!(reviews.iter().all(|review| review["moves"].as_array().unwrap().len() == 15));
}

#[tokio::test]
async fn a_full_queue_says_busy_to_its_address_alone_while_the_book_and_perfect_go_on() {
    let flags = ["--no-rate-limits", "--trusted-proxy", "127.0.0.1"];
    let server = Server::with(&[&flags[..], &["--metrics-listen", "127.0.0.1:0"]].concat());
    let mut bystanders = Table::set(server.address).await;
    let ana = Guest::named(server.address, "Ana").await;
    // Just past the deepest book, and off centre, where positions take longest.
    let mut asking = JoinSet::new();
    for n in 0..400 {
        let moves =
            format!("12712116{}{}{}{}", 7 - n % 2, n / 2 % 6 + 2, n / 12 % 6 + 2, n / 72 + 2);
        let ana = ana.clone();
        asking.spawn(async move { ana.get(&format!("/api/analysis?moves={moves}")).await });
    }
    let busy = loop {
        let reply = asking.join_next().await.expect("one was refused").unwrap();
        if reply.status == 503 {
            break reply;
        }
    };
    busy.assert_refused(503, "busy");

    assert_eq!(ana.get("/api/analysis?moves=-").await.ok()["scores"][3], 1);
    let elsewhere = Guest::stranger(server.address).with("X-Forwarded-For", "192.0.2.1");
    assert_eq!(elsewhere.get("/api/analysis?moves=44444411111177").await.ok()["scores"][1], 3);
    let mut socket = ana.join(&ana.room(json!({"mode": "ai", "level": "perfect"})).await).await;
    socket.play(4).await;
    socket.expect("moved").await;
    bystanders.play("4455").await;

    drop(asking);
    until_metric(&server, "cuatro_machine_queue{pool=\"reviews\"} 0").await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn the_solver_makes_do_under_a_memory_cap() {
    let capped = ["sh", "-c", "ulimit -d 307200 && exec \"$0\" \"$@\""];
    for (flags, warned) in [(&[][..], false), (&["--table-mib", "4096"], true)] {
        let server = Server::prepared(flags, &capped, |_| {});
        let ana = Guest::named(server.address, "Ana").await;
        assert_eq!(ana.get("/api/analysis?moves=44444411111177").await.ok()["scores"][1], 3);
        let practice = json!({"mode": "practice", "level": "perfect", "moves": "44444411111177"});
        let mut socket = ana.join(&ana.room(practice).await).await;
        socket.play(2).await;
        socket.expect("moved").await;
        assert_eq!(server.log().contains("memory is short"), warned, "{}", server.log());
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_memory_cap_is_refused_at_the_start_or_bounds_the_connections() {
    let folder = tempfile::tempdir().unwrap();
    let mut too_low = crate::common::launched_by(&["prlimit", "--data=67108864"]);
    let output = too_low.args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(folder.path());
    let output = output.output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stderr).contains("ulimit -d allows 64 MiB"));

    let server = Server::prepared(&[], &["prlimit", "--data=268435456"], |_| {});
    let log = server.log();
    let room = log.split_once("leaves room for ").unwrap().1.split(' ').next().unwrap();
    assert!(room.parse::<u32>().unwrap() <= 10_240, "{log}");
    Table::set(server.address).await.play("44").await;
}

#[tokio::test]
async fn a_message_may_come_in_pieces_but_not_in_endless_empty_ones() {
    let server = Server::start();
    let mut bystanders = Table::set(server.address).await;
    let mut socket = Guest::stranger(server.address).join(&bystanders.code).await;
    let piece = |bytes: &[u8], first, last| {
        let kind = if first { Data::Text } else { Data::Continue };
        Message::Frame(Frame::message(bytes.to_vec(), OpCode::Data(kind), last))
    };
    let ping = br#"{"type":"ping"}"#;
    for _ in 0..20 {
        for (nth, byte) in ping.chunks(1).enumerate() {
            socket.stream.send(piece(byte, nth == 0, nth == ping.len() - 1)).await.unwrap();
        }
        socket.expect("pong").await;
    }
    for nth in 0..1000 {
        socket.stream.feed(piece(&[], nth == 0, false)).await.unwrap();
    }
    socket.stream.flush().await.unwrap();
    assert_eq!(socket.closed().await, 4429);
    bystanders.play("4455").await;
}

#[tokio::test]
async fn before_a_crowd_the_rival_sees_more_hovers_and_everyone_sees_the_last() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    let (stranger, mut crowd) = (Guest::stranger(server.address), Vec::new());
    while crowd.len() < 800 {
        crowd.extend(join_all((0..50).map(|_| stranger.join(&table.code))).await);
    }
    // Until a spectator has missed a hover that the rival saw, which a small crowd never does.
    let missed = async {
        loop {
            for column in [1, 2, 3, 7] {
                table.ana.send(json!({"type": "hover", "column": column})).await;
                assert_eq!(table.luis.expect("hover").await["column"], column);
            }
            let mut seen = 1;
            while crowd[0].expect("hover").await["column"] != 7 {
                seen += 1;
            }
            if seen < 4 {
                break;
            }
        }
    };
    soon(missed).await;
    table.play("4").await;
    crowd[0].expect("moved").await;
}

#[tokio::test]
async fn a_long_history_is_exported_whole_as_it_is_read() {
    let mut server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play("1212121").await;
    server.kill();
    let copies =
        "WITH RECURSIVE count (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM count WHERE n < 2499)
        INSERT INTO games (id, person1, aborted, record)
        SELECT 'copy' || n, person1, 0, json_set(record, '$.id', 'copy' || n)
        FROM (SELECT * FROM games LIMIT 1), count";
    let db = rusqlite::Connection::open(server.data().join("cuatro.db")).unwrap();
    db.execute(copies, ()).unwrap();
    drop(db);
    server.restart();

    let mut bystanders = Table::set(server.address).await;
    let (reply, _) = tokio::join!(table.guests[0].get("/api/me/export"), bystanders.play("4455"));
    assert_eq!(reply.header("content-length"), None, "its length is not known beforehand");
    let export = reply.ok();
    let games = export["games"].as_array().unwrap();
    let ids: std::collections::HashSet<_> = games.iter().map(|game| text(&game["id"])).collect();
    assert_eq!((games.len(), ids.len()), (2500, 2500));
}

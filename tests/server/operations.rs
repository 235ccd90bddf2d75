//! Starting, stopping, backing up and looking inside.

use std::{fs, process::Output};

use crate::{common::cuatro, prelude::*};

#[track_caller]
pub fn assert_fails_in_one_line(output: std::io::Result<Output>, words: &str) {
    let output = output.unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && output.stdout.is_empty(), "{output:?}");
    assert!(said.lines().count() == 1 && said.contains(words), "{said}");
}

#[test]
fn a_start_that_cannot_work_says_why_in_one_line() {
    let (server, folder) = (Server::start(), tempfile::tempdir().unwrap());
    let serve = |listen: &str, data: &std::path::Path| {
        cuatro().env("CUATRO_LISTEN", listen).arg("--data").arg(data).output()
    };
    assert_fails_in_one_line(serve(&server.address.to_string(), folder.path()), "cannot listen on");
    assert_fails_in_one_line(
        serve("127.0.0.1:0", &server.data()),
        &format!("{} (process {})", server.url(), server.pid()),
    );
    assert_fails_in_one_line(
        serve("127.0.0.1:0", &server.data().join("cuatro.db/inside")),
        "cannot use the data folder",
    );
    fs::write(folder.path().join("cuatro.db"), "not a database, but somebody's file").unwrap();
    assert_fails_in_one_line(serve("127.0.0.1:0", folder.path()), "cannot open the database");
}

#[test]
fn a_database_from_a_newer_release_is_left_untouched() {
    let mut server = Server::start();
    assert!(server.terminate().success());
    let path = server.data().join("cuatro.db");
    let mut database = fs::read(&path).unwrap();
    // SQLite keeps `user_version` in bytes 60 to 63.
    database[62] = 1;
    fs::write(&path, &database).unwrap();
    assert_fails_in_one_line(
        cuatro().args(["--listen", "127.0.0.1:0", "--data"]).arg(server.data()).output(),
        "newer",
    );
    assert!(fs::read(&path).unwrap() == database);
}

#[tokio::test]
async fn sigterm_tells_every_socket_to_come_back() {
    let mut server = Server::start();
    let mut table = Table::set(server.address).await;
    let mut lobby = table.guests[0].open("/ws/lobby").await;
    lobby.assert_quiet().await;
    let _silent = tokio::net::TcpStream::connect(server.address).await.unwrap();
    table.play("44").await;

    assert!(server.terminate().success());
    for socket in [&mut table.ana, &mut table.luis, &mut lobby] {
        assert_eq!(socket.closed().await, 1012);
    }
    server.restart();
    assert_eq!(table.guests[0].join(&table.code).await.moves(), "44");
}

#[tokio::test]
async fn a_backup_of_a_running_server_restores() {
    let (server, folder) = (Server::start(), tempfile::tempdir().unwrap());
    let file = folder.path().join("backup.db");
    let backup =
        |data: &std::path::Path| cuatro().arg("backup").arg(&file).arg("--data").arg(data).output();
    let mut table = Table::set(server.address).await;
    table.play("121212").await;
    assert_fails_in_one_line(backup(folder.path()), "there is no database");
    assert!(backup(&server.data()).unwrap().status.success());
    assert_fails_in_one_line(backup(&server.data()), "exists already");
    table.play("7").await;

    let restored =
        Server::prepared(&[], &[], |data| fs::rename(&file, data.join("cuatro.db")).unwrap());
    let mut ana =
        Guest::stranger(restored.address).holding(&table.guests[0].token).join(&table.code).await;
    assert_eq!(ana.play(1).await["result"]["winner"], 1);
}

#[tokio::test]
async fn metrics_have_a_listener_of_their_own_and_logs_name_the_room() {
    let server =
        Server::with(&["--metrics-listen", "127.0.0.1:0", "--log-json", "--log-level", "debug"]);
    let mut table = Table::set(server.address).await;
    table.play("1212121").await;
    for line in [
        "cuatro_moves_total 7",
        "cuatro_sockets 2",
        "cuatro_rooms 1",
        "cuatro_games_total{reason=\"line\"} 1",
    ] {
        until_metric(&server, line).await;
    }
    assert_eq!(table.guests[0].get("/metrics").await.status, 404);
    let lines: Vec<Value> =
        server.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(
        lines.iter().any(|line| line["span"]["code"] == table.code
            && line["fields"]["message"] == "a game ended")
    );
}

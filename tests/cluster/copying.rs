//! `cuatro copy`.

use std::{path::Path, process::Command};

use cuatro_bench::cluster::Bouncer;

use crate::prelude::*;

fn copy(folder: &Path, url: &str) -> Command {
    let mut command = cuatro();
    command.args(["copy", "--database", url, "--data"]).arg(folder);
    command
}

#[tokio::test]
async fn a_cluster_goes_on_from_where_the_single_server_stopped() {
    let mut single = Server::start();
    let mut table = Table::set(single.address).await;
    table.play("1212121").await;
    table.say(1, json!({"type": "rematch", "game": 1})).await;
    table.say(2, json!({"type": "rematch", "game": 1})).await;
    table.play("121212").await;
    let ana = table.guests[0].clone();
    ana.call("PATCH", "/api/me", r#"{"name": "美咲 'A'", "leaderboard": true}"#).await.ok();
    let saved = ana.room(json!({"mode": "ai", "level": "easy"})).await;
    let mut socket = ana.join(&saved).await;
    socket.play(4).await;
    socket.send(json!({"type": "resign", "game": 1})).await;
    socket.until(|message| message["game"]["result"].is_object()).await;
    let pairing = ana.post("/api/me/pairing", json!({})).await.ok();
    let before = ana.get("/api/me/export").await.ok();
    // So that some of it is only in SQLite's log.
    single.kill();

    let database = database();
    let bouncer = Bouncer::start(&database).unwrap();
    let output = copy(&single.data(), &bouncer.url()).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{said}");
    assert!(
        said.contains("verifying games    2 of 2\n") && said.contains("\ncopied and verified "),
        "{said}"
    );

    let node = node(&database.url(), LONG_LEASE);
    let [ana, luis] = table.guests.each_ref().map(|guest| through(&node, guest));
    assert_eq!(ana.get("/api/me/export").await.ok(), before);
    assert_eq!(ana.room(json!({"mode": "ai", "level": "easy"})).await, saved);
    Guest::stranger(node.address).post("/api/pairing", json!({"code": pairing["code"]})).await.ok();
    // New rooms and games are numbered after the copied ones.
    ana.room(json!({"mode": "online"})).await;
    assert_eq!(luis.join(&table.code).await.play(1).await["result"]["winner"], 2);
    assert_eq!(luis.get("/api/me/games").await.ok()["games"][0]["id"], table.game_id());

    assert!(refusal(&mut copy(&single.data(), &database.url())).contains("not empty"));
}

#[tokio::test]
async fn a_copy_that_cannot_be_whole_stores_nothing() {
    let (mut single, database) = (Server::start(), database());
    let url = database.url();
    Table::set(single.address).await.play("1212121").await;
    assert!(refusal(&mut copy(&single.data().join("typo"), &url)).contains("no database in"));
    assert!(refusal(&mut copy(&single.data(), &url)).contains("in use"));
    single.terminate();
    let wrong = url.replace("open-", "close-");
    assert!(refusal(&mut copy(&single.data(), &wrong)).contains("password authentication failed"));

    node(&url, LONG_LEASE).terminate();
    let spoil = "TRUNCATE rooms, uptime, installation, push_key, alias_key;
        CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN NEW.record := reverse(NEW.record); RETURN NEW; END';
        CREATE TRIGGER spoil BEFORE INSERT ON games FOR EACH ROW EXECUTE FUNCTION spoil()";
    database.sql(spoil).unwrap();
    let output = copy(&single.data(), &url).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("`games` did not come back"));
    assert_eq!(database.sql("SELECT count(*) FROM players").unwrap(), "0");
}

//! A URL that names a primary and its standby.

use crate::{failover::rejoin, prelude::*};

fn both(first: &Database, second: &Database) -> String {
    first.url().replace(&first.host(), &format!("{},{}", first.host(), second.host()))
}

/// Plays one disc as a client does, trying again for as long as it is told to.
async fn play_on(guest: &Guest, code: &str, expected: &str) {
    eventually(async || {
        let mut socket = rejoin(guest, code).await;
        if socket.moves() != expected {
            socket.send(socket.disc(4)).await;
            while socket.receive().await.ok()?["type"] == "presence" {}
        }
        (socket.moves() == expected).then_some(())
    })
    .await;
}

#[tokio::test]
async fn after_a_switchover_moves_go_to_the_new_primary() {
    let mut a = own_database();
    let b = a.standby().unwrap();
    let node = node(&both(&a, &b), &[]);
    let mut table = Table::set(node.address).await;
    table.play("44").await;

    // A clean stop waits until the standby has everything.
    a.stop().unwrap();
    a.demote().unwrap();
    a.resume().unwrap();
    let stranger = Guest::stranger(node.address);
    stranger.get("/healthz").await.assert_refused(503, "unavailable");
    assert_eq!(b.sql("SELECT pg_promote()").unwrap(), "t");

    play_on(&table.guests[0], &table.code, "444").await;
    eventually(async || (stranger.get("/healthz").await.status == 200).then_some(())).await;
    let stored = b.sql(&format!("SELECT snapshot FROM rooms WHERE code = '{}'", table.code));
    assert!(stored.unwrap().contains("\"444\""));
}

#[tokio::test]
async fn neither_a_standby_nor_a_frozen_host_stands_before_the_primary() {
    let primary = own_database();
    let standby = primary.standby().unwrap();
    let url = both(&standby, &primary);
    let past_standby = node(&url, LONG_LEASE);
    Table::set(past_standby.address).await.play("4").await;

    standby.signal("STOP").unwrap();
    let past_frozen = node(&url, LONG_LEASE);
    Table::set(past_frozen.address).await.play("4").await;
}

#[tokio::test]
async fn health_fails_when_only_the_saving_of_moves_does() {
    let database = database();
    let node = node(&database.url(), LONG_LEASE);
    let (mut table, stranger) = (Table::set(node.address).await, Guest::stranger(node.address));
    stranger.get("/healthz").await.ok();
    database.sql("ALTER FUNCTION save_rooms RENAME TO gone").unwrap();
    table.ana.assert_refused(table.ana.disc(4), "unavailable").await;
    stranger.get("/healthz").await.assert_refused(503, "unavailable");
    database.sql("ALTER FUNCTION gone RENAME TO save_rooms").unwrap();
    stranger.get("/healthz").await.ok();
}

//! Ending the lease of a dead node, and of no other.

use std::{collections::HashSet, time::Duration};

use tokio::{net::TcpSocket, time::sleep};

use crate::{
    failover::{freeze, rejoin},
    prelude::*,
};

/// `a` sends no heartbeat during a test, and its lease ends only if `b` ends it.
fn pair_on(database: Database) -> Pair {
    Pair { a: node(&database.url(), LONG_LEASE), b: node(&database.url(), &[]), database }
}

async fn game_at_a(pair: &Pair) -> Table {
    let mut table = pair.table(json!({"mode": "online"})).await;
    table.play("44").await;
    table
}

async fn until_heartbeats_of_b(pair: &Pair, count: usize) {
    let sql = format!("SELECT expires FROM nodes WHERE address = '{}'", pair.b.address);
    let mut seen = HashSet::new();
    eventually(async || {
        seen.insert(pair.database.sql(&sql).unwrap());
        sleep(Duration::from_millis(150)).await;
        (seen.len() > count).then_some(())
    })
    .await;
}

async fn assert_evicted_as(pair: &Pair, why: &str) {
    let evicted = |line: &&str| line.contains("evicted another node");
    let line = eventually(async || pair.b.log().lines().find(evicted).map(String::from)).await;
    assert!(line.contains(why), "{line}");
}

#[tokio::test]
async fn a_killed_node_is_not_waited_for() {
    let mut pair = pair_on(database());
    let table = game_at_a(&pair).await;
    pair.a.kill();
    assert_eq!(rejoin(&table.guests[1], &table.code).await.moves(), "44");
    assert_evicted_as(&pair, "gone").await;
}

#[tokio::test]
async fn nor_is_one_that_has_been_started_again_at_its_address() {
    let mut pair = pair_on(database());
    let table = game_at_a(&pair).await;
    // So that `b` never finds the port closed.
    freeze(&pair.b);
    pair.a.restart();
    signal(pair.b.pid(), "CONT").unwrap();
    assert_eq!(rejoin(&table.guests[0], &table.code).await.moves(), "44");
    assert_evicted_as(&pair, "gone").await;
}

#[tokio::test]
async fn a_frozen_node_is_evicted_and_tells_no_move_though_it_wakes_within_its_lease() {
    let pair = pair_on(database());
    let mut table = game_at_a(&pair).await;
    freeze(&pair.a);
    let mut phone = rejoin(&through(&pair.b, &table.guests[0]), &table.code).await;
    assert_evicted_as(&pair, "silent").await;

    signal(pair.a.pid(), "CONT").unwrap();
    table.ana.assert_refused(table.ana.disc(1), "unavailable").await;
    phone.play(7).await;
    assert_eq!(rejoin(&table.guests[0], &table.code).await.moves(), "447");
}

#[tokio::test]
async fn a_node_that_either_answers_or_renews_stays_even_if_the_database_stalls_or_crashes() {
    let mut pair = pair_on(own_database());
    // Nothing listens here, as behind a firewall between two nodes. Its row renews with `b`'s.
    let closed = TcpSocket::new_v4().unwrap();
    closed.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let cut_off = format!(
        "INSERT INTO nodes SELECT 1, '{}', now() + interval '1 hour', format FROM cluster;
         CREATE FUNCTION renew() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
             UPDATE nodes SET expires = now() + interval '1 hour' WHERE id = 1; RETURN NULL;
         END $$;
         CREATE TRIGGER renew AFTER UPDATE ON nodes FOR EACH ROW WHEN (NEW.id <> 1)
             EXECUTE FUNCTION renew()",
        closed.local_addr().unwrap()
    );
    pair.database.sql(&cut_off).unwrap();
    let mut table = Table::set(pair.a.address).await;

    pair.database.signal("STOP").unwrap();
    // It outlasts the heartbeats that a dead node may miss.
    sleep(Duration::from_millis(1200)).await;
    Guest::stranger(pair.a.address).get("/readyz").await.ok();
    pair.database.signal("CONT").unwrap();
    until_heartbeats_of_b(&pair, 2).await;
    pair.database.crash().unwrap();
    pair.database.resume().unwrap();
    until_heartbeats_of_b(&pair, 12).await;
    assert!(!pair.b.log().contains("evicted"));
    table.play("44").await;

    pair.database.sql("DROP TRIGGER renew ON nodes").unwrap();
    assert_evicted_as(&pair, &closed.local_addr().unwrap().to_string()).await;
}

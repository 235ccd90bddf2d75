//! The fence.

use super::*;
use crate::store::testing::{database, node};

const TABLES: [Table; 2] = [Table::Rooms, Table::Actors];

async fn create(store: &Postgres, table: Table, id: i64) -> Key {
    let text = match table {
        Table::Rooms => {
            "INSERT INTO rooms (id, seq, open, ticking, code, watch_code, snapshot)
             VALUES ($1, 1, false, false, 'c' || $1, 'w' || $1, 'first')"
        }
        Table::Actors => "INSERT INTO actors (id, kind, seq, snapshot) VALUES ($1, '', 1, 'first')",
    };
    store.write(sql!(text, id)).await.unwrap();
    Key { table, id }
}

async fn claimed(store: &Postgres, key: Key) -> String {
    match store.claim(key).await.unwrap() {
        Claim::Granted(snapshot) => snapshot,
        _ => panic!("the claim was refused"),
    }
}

fn second_step(key: Key) -> Save {
    Save { key, seq: 2, snapshot: "second".into(), extra: Vec::new() }
}

/// As when the database's clock jumps, or a machine is paused with its own: the node cannot know.
async fn expire_unnoticed(store: &Postgres) {
    let node = store.lease.node().unwrap();
    store.db.run("UPDATE nodes SET expires = now() WHERE id = $1", &[&node.0]).await.unwrap();
}

#[tokio::test]
async fn an_actor_has_one_owner_until_it_is_let_go() {
    let database = database();
    for table in TABLES {
        let nodes = futures::future::join_all((0..4).map(|_| node(&database))).await;
        let key = create(&nodes[0], table, 1).await;
        futures::future::try_join_all(nodes.iter().map(|node| node.claim(key))).await.unwrap();
        let (owners, others): (Vec<_>, Vec<_>) = nodes.iter().partition(|node| node.holds(key));
        assert_eq!(owners.len(), 1);

        let epoch = owners[0].epoch(key).unwrap();
        let owner = others[0].owner(key).await.unwrap();
        assert_eq!(owner.map(|owner| owner.id), owners[0].lease.node());
        owners[0].release(key).unwrap().await;
        claimed(others[0], key).await;
        assert_eq!(others[0].epoch(key).unwrap(), epoch + 1);
        others[0].close().await;
        claimed(others[1], key).await;
    }
}

#[tokio::test]
async fn a_former_owner_can_neither_save_nor_delete_nor_claim() {
    let database = database();
    for table in TABLES {
        let (old, new) = (node(&database).await, node(&database).await);
        let [saved, deleted] = [create(&old, table, 1).await, create(&old, table, 2).await];
        claimed(&old, saved).await;
        claimed(&old, deleted).await;
        expire_unnoticed(&old).await;
        claimed(&new, saved).await;
        claimed(&new, deleted).await;

        // Its sequence number is the right one, so only the epoch stands in its way.
        old.save(second_step(saved)).await.unwrap_err();
        old.delete(deleted, Vec::new()).await.unwrap_err();
        assert!(!old.holds(saved) && !old.holds(deleted));
        new.release(deleted).unwrap().await;
        assert!(matches!(old.claim(deleted).await.unwrap(), Claim::Refused));
        new.save(second_step(saved)).await.unwrap();
    }
}

#[tokio::test]
async fn a_save_that_arrives_after_its_room_was_read_back_is_refused() {
    let database = database();
    let store = node(&database).await;
    let key = create(&store, Table::Rooms, 1).await;
    claimed(&store, key).await;
    let epoch = store.epoch(key).unwrap();
    claimed(&store, key).await;
    assert!(!store.saver.save(second_step(key), epoch).await.unwrap());
}

#[tokio::test]
async fn a_save_that_breaks_a_constraint_fails_alone() {
    let database = database();
    let store = node(&database).await;
    let [bad, good] =
        [create(&store, Table::Rooms, 1).await, create(&store, Table::Rooms, 2).await];
    let game = sql!("INSERT INTO games (id, aborted, record) VALUES ('twice', false, '')");
    let twice = Save { extra: vec![game.clone(), game], ..second_step(bad) };

    let (refused, stored) = tokio::join!(store.save(twice), store.save(second_step(good)));
    assert!(refused.is_err() && stored.is_ok());
    assert_eq!([claimed(&store, bad).await, claimed(&store, good).await], ["first", "second"]);
    assert!(store.read(sql!("SELECT id FROM games")).await.unwrap().is_empty());
}

#[tokio::test]
async fn in_one_batch_only_the_saves_that_pass_the_fence_run_their_statements() {
    let database = database();
    let store = node(&database).await;
    let [lost, kept] =
        [create(&store, Table::Rooms, 1).await, create(&store, Table::Rooms, 2).await];
    let save = |key, game: &str, epoch| {
        let game = sql!("INSERT INTO games (id, aborted, record) VALUES ($1, false, '')", game);
        store.saver.save(Save { extra: vec![game], ..second_step(key) }, epoch)
    };
    let passed = tokio::try_join!(save(lost, "lost", 9), save(kept, "kept", 0));
    assert_eq!(passed.unwrap(), (false, true));
    assert_eq!(database.sql("SELECT id FROM games").unwrap(), "kept");
}

#[tokio::test]
async fn a_saves_statements_outlive_a_rollback_a_changed_table_and_a_poolers_reset() {
    let database = database();
    let store = node(&database).await;
    let add = |id: &str| sql!("INSERT INTO games (id, aborted, record) VALUES ($1, false, '')", id);
    let save = async |room, extra| {
        store.save(Save { extra, ..second_step(create(&store, Table::Rooms, room).await) }).await
    };
    save(1, vec![add("twice"), add("twice")]).await.unwrap_err();
    save(2, vec![add("a")]).await.unwrap();
    database.sql("ALTER TABLE games ADD COLUMN later text NOT NULL DEFAULT '!'").unwrap();
    save(3, vec![add("b")]).await.unwrap();
    store.saver.db.run("DEALLOCATE ALL", &[]).await.unwrap();
    save(4, vec![add("c")]).await.unwrap();
    assert_eq!(database.sql("SELECT id || later FROM games ORDER BY id").unwrap(), "a!\nb!\nc!");
}

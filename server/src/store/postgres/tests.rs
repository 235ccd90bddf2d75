use cuatro_bench::cluster::Database;
use cuatro_protocol::{Clock, Column, Seat, room::ClientMessage, room::Move};

use super::*;
use crate::{
    ids::PlayerId,
    room::{Author, Command, Kind, Moment, Outcome, Room},
    store::{Games, Lobby, QueueNews, Rooms, Save, Seek, Ticket, sqlite},
};

/// Longer than any test, however slow the machine: leases here end when a test ends them.
const LEASE: Duration = Duration::from_secs(3600);

async fn node(database: &Database) -> Postgres {
    Postgres::open(&database.url(), "node:1".into(), LEASE).await.unwrap()
}

crate::store::conformance::conformance!({
    let database = Database::start().unwrap();
    (node(&database).await, database)
});

async fn new_room(store: &Postgres, player: i64) -> RoomId {
    let code = crate::rooms::create(store, Kind::Local { player: PlayerId(player) }).await.unwrap();
    store.find_room(code).await.unwrap().unwrap()
}

async fn claimed(store: &Postgres, id: RoomId) -> Room {
    match store.claim(id).await.unwrap() {
        Claim::Granted(room) => *room,
        _ => panic!("the claim was refused"),
    }
}

fn step(id: RoomId, room: &Room, message: ClientMessage) -> Save {
    let command = Command::Say(Author::Machine(Seat::One), message);
    let Ok(Outcome::Next(next, event)) = room.apply(&command, &Moment::at(0)) else { panic!() };
    Save::between(id, room, &next, event).unwrap()
}

fn first_move(id: RoomId, room: &Room) -> Save {
    step(id, room, ClientMessage::Move(Move::new(1, 0, Column::CENTRE)))
}

/// As when the database's clock jumps, or a machine is paused with its own: the node cannot know.
async fn expire_unnoticed(store: &Postgres) {
    let node = store.lease.node().unwrap();
    store.db.run("UPDATE nodes SET expires = now() WHERE id = $1", &[&node.0]).await.unwrap();
}

#[tokio::test]
async fn a_room_has_one_owner_until_it_is_let_go() {
    let database = Database::start().unwrap();
    let nodes = futures::future::join_all((0..4).map(|_| node(&database))).await;
    let id = new_room(&nodes[0], 1).await;
    futures::future::try_join_all(nodes.iter().map(|node| node.claim(id))).await.unwrap();
    let (owners, others): (Vec<_>, Vec<_>) = nodes.iter().partition(|node| node.holds(id));
    assert_eq!(owners.len(), 1);

    let epoch = owners[0].epoch(id).unwrap();
    others[0].load_room(id).await.unwrap().unwrap();
    assert_eq!(others[0].owner(id).await.unwrap().map(|owner| owner.node), owners[0].lease.node());
    owners[0].release(id).unwrap().await;
    claimed(others[0], id).await;
    assert_eq!(others[0].epoch(id).unwrap(), epoch + 1);
    others[0].close().await;
    claimed(others[1], id).await;
}

#[tokio::test]
async fn a_former_owner_can_neither_save_nor_delete_nor_claim() {
    let database = Database::start().unwrap();
    let (old, new) = (node(&database).await, node(&database).await);
    let [saved, deleted] = [new_room(&old, 1).await, new_room(&old, 2).await];
    let room = claimed(&old, saved).await;
    claimed(&old, deleted).await;
    expire_unnoticed(&old).await;
    claimed(&new, saved).await;
    claimed(&new, deleted).await;

    // Its sequence number is the right one, so only the epoch stands in its way.
    old.save_room(first_move(saved, &room)).await.unwrap_err();
    old.delete_room(deleted).await.unwrap_err();
    assert!(!old.holds(saved) && !old.holds(deleted));
    new.release(deleted).unwrap().await;
    assert!(matches!(old.claim(deleted).await.unwrap(), Claim::Refused));
    new.save_room(first_move(saved, &room)).await.unwrap();
}

#[tokio::test]
async fn a_save_that_arrives_after_its_room_was_read_back_is_refused() {
    let database = Database::start().unwrap();
    let store = node(&database).await;
    let id = new_room(&store, 1).await;
    let room = claimed(&store, id).await;
    let epoch = store.epoch(id).unwrap();
    claimed(&store, id).await;
    assert!(!store.saver.save(first_move(id, &room), epoch).await.unwrap());
}

#[tokio::test]
async fn a_save_that_breaks_a_constraint_fails_alone() {
    let database = Database::start().unwrap();
    let store = node(&database).await;
    let [bad, good] = [new_room(&store, 1).await, new_room(&store, 2).await];
    store.save_room(first_move(bad, &claimed(&store, bad).await)).await.unwrap();
    let (before, fresh) = (claimed(&store, bad).await, claimed(&store, good).await);
    let sql = "INSERT INTO games (id, aborted, record) VALUES ($1, false, '')";
    store.db.run(sql, &[&&*before.game_id()]).await.unwrap();

    let resignation = step(bad, &before, ClientMessage::Resign { game: 1 });
    let (refused, stored) =
        tokio::join!(store.save_room(resignation), store.save_room(first_move(good, &fresh)));
    assert!(refused.is_err() && stored.is_ok());
    assert_eq!(store.load_room(bad).await.unwrap(), Some(before));
    assert_eq!(store.game(&fresh.game_id()).await.unwrap(), None);
}

#[tokio::test]
async fn nodes_that_poll_together_pair_each_seeker_once() {
    const SEEKERS: i64 = 60;
    let database = Database::start().unwrap();
    let nodes = futures::future::join_all((0..3).map(|_| node(&database))).await;
    for (number, node) in (0..SEEKERS).zip(nodes.iter().cycle()) {
        let clock = Clock::new(60 + number as u32 % 2, 0);
        node.join_queue(Seek { ticket: Ticket(number), player: PlayerId(number), clock })
            .await
            .unwrap();
    }
    let paired = std::cell::RefCell::new(Vec::new());
    let poll = async |node: &Postgres| {
        while !node.queue.tickets.is_empty() {
            for news in node.queue_news().await.unwrap() {
                if let QueueNews::Paired(pair) = news {
                    assert_eq!(pair[0].clock, pair[1].clock);
                    paired.borrow_mut().extend(pair.map(|seek| seek.ticket.0));
                    node.settle(pair.map(|seek| seek.ticket), None).await.unwrap();
                }
            }
        }
    };
    futures::future::join_all(nodes.iter().map(poll)).await;
    paired.borrow_mut().sort_unstable();
    assert_eq!(paired.take(), (0..SEEKERS).collect::<Vec<_>>());
}

#[test]
fn the_copy_leaves_behind_only_what_it_means_to() {
    let folder = tempfile::tempdir().unwrap();
    let db = sqlite::open_alone(folder.path()).unwrap();
    let sql = "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
               WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' ORDER BY 1, 2";
    let mut columns = db.prepare(sql).unwrap();
    let columns = columns.query_map((), |row| <(String, String)>::try_from(row)).unwrap();
    let left: Vec<_> = (columns.map(Result::unwrap))
        .filter(|(table, column)| {
            !(copy::TABLES.iter())
                .any(|copied| copied.name == table && copied.column_names().contains(&&**column))
        })
        .map(|(table, column)| format!("{table}.{column}"))
        .collect();
    assert_eq!(left, ["players.once", "pulse.beats"]);
}

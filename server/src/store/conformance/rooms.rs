use cuatro_protocol::{Clock, Level};

use super::*;

pub async fn a_room_comes_back_as_it_was_saved(store: &dyn Store) {
    let mut table =
        Table::between(store, [player(store, "Ana").await, player(store, "Luis").await]).await;
    table.play("4453").await;
    assert_eq!(store.find_room(table.room.watch_code).await.unwrap(), Some(table.id));
    assert_eq!(store.load_room(table.id).await.unwrap(), Some(table.room.clone()));
    store.delete_room(table.id).await.unwrap();
    assert_eq!(store.load_room(table.id).await.unwrap(), None);
    assert_eq!(store.find_room(table.room.code).await.unwrap(), None);
    assert_ne!(Table::set(store, Kind::Exhibition).await.id, table.id);
}

pub async fn a_slot_holds_one_room(store: &dyn Store) {
    let kind = Kind::Ai { player: player(store, "Ana").await, level: Level::Hard };
    let slot = Slot::of(&kind).unwrap();
    assert_eq!(store.room_in_slot(&slot).await.unwrap(), None);
    let tabs = (0..8).map(|_| crate::rooms::create(store, kind.clone()));
    let codes = futures::future::try_join_all(tabs).await.unwrap();
    assert_eq!(codes, [store.room_in_slot(&slot).await.unwrap().unwrap(); 8]);
}

pub async fn a_code_that_is_taken_is_refused(store: &dyn Store) {
    let first = Table::set(store, Kind::Exhibition).await.room;
    for taken in [first.code, first.watch_code] {
        let mut second = new_room(Kind::Exhibition);
        second.code = taken;
        assert_eq!(store.create_room(&second, None).await.unwrap(), None);
    }
}

pub async fn a_save_out_of_sequence_stores_nothing(store: &dyn Store) {
    let ana = player(store, "Ana").await;
    let mut table = Table::set(store, Kind::Ai { player: ana, level: Level::Easy }).await;
    table.play("44").await;
    let mut outdated = Table { room: table.room.clone(), ..table };
    table.play("5").await;

    // Queued with a good save, which it must not take down with it.
    let mut bystander = Table::set(store, Kind::Local { player: ana }).await;
    let resign = Command::Say(Author::Machine(Seat::One), ClientMessage::Resign { game: 1 });
    let (refused, ()) = tokio::join!(outdated.try_step(resign), bystander.play("1"));
    assert!(refused.is_err());
    assert_eq!(store.game(&table.room.game_id()).await.unwrap(), None);
    assert_eq!(store.stats(ana).await.unwrap(), []);
    assert_eq!(store.load_room(table.id).await.unwrap(), Some(table.room));
    assert_eq!(store.load_room(bystander.id).await.unwrap(), Some(bystander.room));
}

pub async fn the_listing_follows_the_room(store: &dyn Store) {
    let (host, guest) = (player(store, "Ana").await, player(store, "Luis").await);
    let mut table =
        Table::set(store, Kind::Invitation { host, clock: Some(Clock::new(9, 0)), listed: false })
            .await;
    assert_eq!(store.seated_rooms(guest).await.unwrap(), []);
    let sit = Command::Say(
        Author::Visitor { player: Some(guest), watch_only: false },
        ClientMessage::Sit,
    );
    table.try_step(sit).await.unwrap();
    assert_eq!(store.open_rooms(guest).await.unwrap(), [(table.id, table.room.clone())]);
    assert_eq!(store.ticking_rooms().await.unwrap(), []);
    table.play("12").await;
    assert_eq!(store.ticking_rooms().await.unwrap(), [table.id]);
    table.play("12121").await;
    assert_eq!(store.ticking_rooms().await.unwrap(), []);
    assert_eq!(store.open_rooms(host).await.unwrap(), []);
    assert_eq!(store.seated_rooms(guest).await.unwrap(), [table.id]);

    let mut own = Table::set(store, Kind::Local { player: host }).await;
    let (old, code) = (own.room.code, random_code());
    own.try_step(Command::ReplaceCodes { owner: host, code, watch_code: random_code() })
        .await
        .unwrap();
    assert_eq!(store.find_room(old).await.unwrap(), None);
    assert_eq!(store.find_room(code).await.unwrap(), Some(own.id));
    assert_eq!(store.seated_rooms(host).await.unwrap().len(), 2);
}

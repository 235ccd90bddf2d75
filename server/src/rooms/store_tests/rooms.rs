use cuatro_protocol::Clock;

use super::*;

on_both_stores!(
    a_room_comes_back_as_it_was_saved,
    a_slot_holds_one_room,
    a_code_that_is_taken_is_refused,
    a_save_out_of_sequence_stores_nothing,
    the_listing_follows_the_room,
);

async fn a_room_comes_back_as_it_was_saved(db: &Db) {
    let mut table =
        StoredRoom::between(db, [player(db, "Ana").await, player(db, "Luis").await]).await;
    table.play("4453").await;
    assert_eq!(queries::find(db, table.room.watch_code).await.unwrap(), Some(table.id));
    assert_eq!(queries::read(db, table.id).await.unwrap(), Some(table.room.clone()));
    table.room.delete(Vec::new()).await.unwrap();
    assert_eq!(queries::read(db, table.id).await.unwrap(), None);
    assert_eq!(queries::find(db, table.room.code).await.unwrap(), None);
    assert_ne!(StoredRoom::set(db, Origin::Exhibition).await.id, table.id);
}

async fn a_slot_holds_one_room(db: &Db) {
    let origin = Origin::Level { player: player(db, "Ana").await, machine: Machine::Hard };
    let slot = Slot::of(&origin).unwrap();
    assert_eq!(queries::in_slot(db, &slot).await.unwrap(), None);
    let tabs = (0..8).map(|_| queries::create(db, origin.clone()));
    let codes = futures::future::try_join_all(tabs).await.unwrap();
    assert_eq!(codes, [queries::in_slot(db, &slot).await.unwrap().unwrap(); 8]);
}

async fn a_code_that_is_taken_is_refused(db: &Db) {
    let first = StoredRoom::set(db, Origin::Exhibition).await.room;
    for taken in [first.code, first.watch_code] {
        let mut second = new_room(Origin::Exhibition);
        second.code = taken;
        assert!(!db.write_all(vec![queries::insert(&second, None)]).await.unwrap());
    }
}

async fn a_save_out_of_sequence_stores_nothing(db: &Db) {
    let ana = player(db, "Ana").await;
    let mut table =
        StoredRoom::set(db, Origin::Level { player: ana, machine: Machine::Easy }).await;
    table.play("44").await;
    let mut outdated = StoredRoom::load(db, table.id).await;
    table.play("5").await;

    // Queued with a good save, which it must not take down with it.
    let mut bystander =
        StoredRoom::set(db, Origin::OneScreen { player: ana, board: Default::default() }).await;
    let resign = Command::Say(Author::Machine(Seat::One), ClientMessage::Resign { game: 1 });
    let (refused, ()) = tokio::join!(outdated.try_step(resign), bystander.play("1"));
    assert!(refused.is_err());
    assert_eq!(game_queries::game(db, &table.room.game_id()).await.unwrap(), None);
    assert_eq!(game_queries::stats(db, ana).await.unwrap(), []);
    assert_eq!(queries::read(db, table.id).await.unwrap(), Some(table.room.clone()));
    assert_eq!(queries::read(db, bystander.id).await.unwrap(), Some(bystander.room.clone()));
}

async fn the_listing_follows_the_room(db: &Db) {
    let (host, guest) = (player(db, "Ana").await, player(db, "Luis").await);
    let mut table = StoredRoom::set(
        db,
        Origin::invitation(
            host,
            Terms { time: TimeControl::Clock(Clock::new(9, 0)), ..Terms::default() },
        ),
    )
    .await;
    let ticking =
        async || db.all::<RoomId>(sql!("SELECT id FROM rooms WHERE ticking")).await.unwrap();
    assert!(!queries::is_seated(db, table.id, guest).await.unwrap());
    let sit = Command::Say(
        Author::Visitor { player: Some(guest), watch_only: false },
        ClientMessage::Sit,
    );
    table.try_step(sit).await.unwrap();
    assert_eq!(queries::open(db, guest).await.unwrap(), [(table.id, table.room.clone())]);
    assert_eq!(ticking().await, []);
    table.play("12").await;
    assert_eq!(ticking().await, [table.id]);
    table.play("12121").await;
    assert_eq!(ticking().await, []);
    assert_eq!(queries::open(db, host).await.unwrap(), []);
    assert!(queries::is_seated(db, table.id, guest).await.unwrap());

    let mut own =
        StoredRoom::set(db, Origin::OneScreen { player: host, board: Default::default() }).await;
    let (old, code) = (own.room.code, random_code());
    own.try_step(Command::ReplaceCodes { owner: host, code, watch_code: random_code() })
        .await
        .unwrap();
    assert_eq!(queries::find(db, old).await.unwrap(), None);
    assert_eq!(queries::find(db, code).await.unwrap(), Some(own.id));
    assert!(queries::is_seated(db, own.id, host).await.unwrap());
}

//! The players' queries, on both stores.

use std::sync::Arc;

use super::queries::{self, DeviceLink, Newcomer, ONCE_LASTS};
use super::{Directory, Place, marks::Marks};
use crate::{
    base::{
        ids::{Digest, PlayerId},
        time::Millis,
    },
    store::{Db, testing::on_both_stores},
};

on_both_stores!(
    a_token_finds_its_player_until_it_is_revoked,
    one_once_makes_one_player_within_its_minute,
    an_update_changes_only_what_it_names,
    a_device_link_is_used_once,
);

pub const TODAY: Millis = 1_800_000_000_000;

fn newcomer(name: &str, once: Option<Digest>, now: Millis) -> Newcomer {
    Newcomer { id: PlayerId::random(), name: name.to_owned(), token: rand::random(), once, now }
}

pub async fn player(db: &Db, name: &str) -> PlayerId {
    queries::create(db, newcomer(name, None, TODAY)).await.unwrap().id
}

/// With the owner's marks as they are stored now.
pub async fn directory(db: &Db) -> Arc<Directory> {
    let marks = Arc::new(Marks::default());
    marks.reload(db).await.unwrap();
    Directory::open(db.clone(), marks).await.unwrap()
}

/// The own names of those who exist, in order.
pub async fn names(db: &Db, players: Vec<PlayerId>) -> Vec<String> {
    let people = directory(db).await.people(players.clone()).await.unwrap();
    players
        .into_iter()
        .filter_map(|id| Some(people.seen(id, None, Place::Moderation)?.name))
        .collect()
}

async fn a_token_finds_its_player_until_it_is_revoked(db: &Db) {
    let ana = newcomer("Ana", None, TODAY);
    let profile = queries::create(db, ana.clone()).await.unwrap();
    assert_eq!((profile.id, &*profile.name), (ana.id, "Ana"));
    assert_eq!(queries::by_token(db, ana.token).await.unwrap(), Some(profile));
    assert_eq!(queries::by_token(db, rand::random()).await.unwrap(), None);
    assert_eq!(queries::tokens(db, ana.id).await.unwrap(), [(ana.token, TODAY)]);
    let pairing = rand::random();
    queries::create_link(db, pairing, ana.id, TODAY + 10).await.unwrap();
    db.write_all(queries::revoke(ana.id, ana.token)).await.unwrap();
    assert_eq!(queries::link(db, pairing, TODAY).await.unwrap(), DeviceLink::Wrong);
    assert_eq!(queries::by_token(db, ana.token).await.unwrap(), None);
}

async fn one_once_makes_one_player_within_its_minute(db: &Db) {
    let once = Some(rand::random());
    let tabs = (0..8).map(|_| queries::create(db, newcomer("Ana", once, TODAY)));
    let made = futures::future::try_join_all(tabs).await.unwrap();
    assert!(made.iter().all(|profile| *profile == made[0]));
    assert_eq!(queries::tokens(db, made[0].id).await.unwrap().len(), 1);
    let later = queries::create(db, newcomer("Ana", once, TODAY + ONCE_LASTS + 1)).await.unwrap();
    assert_ne!(later.id, made[0].id);
}

async fn an_update_changes_only_what_it_names(db: &Db) {
    let ana = newcomer("Ana", None, TODAY);
    queries::create(db, ana.clone()).await.unwrap();
    db.write(queries::set_name(ana.id, "美咲")).await.unwrap();
    db.write_all(queries::set_leaderboard(ana.id, true)).await.unwrap();
    db.write(queries::set_seen(ana.id, TODAY + 5)).await.unwrap();
    let profile = queries::by_token(db, ana.token).await.unwrap().unwrap();
    assert_eq!((&*profile.name, profile.leaderboard, profile.seen_ms), ("美咲", true, TODAY + 5));
    assert_eq!(names(db, vec![PlayerId::random(), ana.id]).await, ["美咲"]);
}

async fn a_device_link_is_used_once(db: &Db) {
    let (ana, [replaced, code]) = (player(db, "Ana").await, rand::random::<[Digest; 2]>());
    queries::create_link(db, replaced, ana, TODAY + 10).await.unwrap();
    queries::create_link(db, code, ana, TODAY + 10).await.unwrap();
    assert_eq!(queries::link(db, replaced, TODAY).await.unwrap(), DeviceLink::Wrong);
    assert_eq!(
        queries::use_link(db, code, rand::random(), TODAY + 10).await.unwrap(),
        DeviceLink::Expired
    );
    assert!(
        matches!(queries::link(db, code, TODAY).await.unwrap(), DeviceLink::Good(who) if who.id == ana)
    );

    let devices = (0..8).map(|_| queries::use_link(db, code, rand::random(), TODAY + 1));
    let answers = futures::future::try_join_all(devices).await.unwrap();
    assert_eq!(answers.iter().filter(|&answer| *answer == DeviceLink::Used).count(), 7);
    assert_eq!(queries::tokens(db, ana).await.unwrap().len(), 2);
}

//! The decision, on players read from both stores.

use std::future::ready;

use super::*;
use crate::{
    base::ids::random_code,
    players::{
        marks,
        store_tests::{directory, player},
    },
    store::testing::on_both_stores,
};

on_both_stores!(
    a_circle_keeps_its_names_and_its_fence_keeps_strangers_out,
    a_block_under_an_alias_stops_its_player_and_does_not_reveal_them,
    a_hidden_name_is_shown_only_to_its_player_and_the_owner,
);

async fn a_circle_keeps_its_names_and_its_fence_keeps_strangers_out(db: &Db) {
    let (ana, luis) = (player(db, "Ana").await, player(db, "Luis").await);
    let (teacher, stranger) = (player(db, "Teacher").await, player(db, "Stranger").await);
    for fenced in [true, false] {
        let class = Arc::new(Circle { members: [ana, luis, teacher].into(), fenced });
        let directory = directory(db).await;
        directory
            .add_circles(move |_| ready(Ok(vec![(ana, class.clone()), (luis, class.clone())])));
        directory.add_meetings(Meeting::Played, "SELECT id FROM players WHERE id IN ($1, $2)");
        let people = directory.people([ana, luis, teacher, stranger]).await.unwrap();

        for place in [Place::Game, Place::Tournament(random_code(), "Ana")] {
            for viewer in [ana, luis, teacher] {
                assert_eq!(people.seen(ana, Some(viewer), place).unwrap().name, "Ana");
            }
            for viewer in [None, Some(stranger)] {
                let seen = people.seen(ana, viewer, place).unwrap();
                assert!(seen.name != "Ana" && seen.id != ana.to_string(), "{seen:?}");
            }
        }
        assert_eq!(people.seen(ana, Some(stranger), Place::Acquaintances), None);
        assert_eq!(people.seen(ana, None, Place::PublicList).is_none(), fenced);
        assert_eq!(people.may_meet_strangers(ana).is_err(), fenced);

        let refusal = if fenced { ErrorCode::ClassOnly } else { ErrorCode::NoSuchPlayer };
        for (other, answer) in [(luis, Ok(())), (teacher, Ok(())), (stranger, Err(refusal))] {
            assert_eq!(directory.may_challenge(ana, other).await, answer);
            assert_eq!(directory.may_challenge(other, ana).await, answer);
        }
    }
}

async fn a_block_under_an_alias_stops_its_player_and_does_not_reveal_them(db: &Db) {
    let (ana, luis) = (player(db, "Ana").await, player(db, "Luis").await);
    let directory = directory(db).await;
    let key = directory.alias_key();
    db.write(key.store(luis, Scope::OutsideCircle, "Koala")).await.unwrap();
    let id = key.id(luis, Scope::OutsideCircle);
    assert_eq!(directory.may_challenge(ana, id).await, Err(ErrorCode::NoSuchPlayer));

    let alias = directory.resolve(&id.to_string()).await.unwrap();
    db.write_all(blocks::add(ana, &alias, false)).await.unwrap();
    for read in [ana, luis] {
        let people = directory.people([read]).await.unwrap();
        assert_eq!(people.may_approach(luis, ana), Err(ErrorCode::Blocked));
        assert_eq!(people.may_approach(ana, luis), Ok(()));
        assert_eq!(people.kept_apart_from(read).len(), 1);
    }
    assert_eq!(directory.may_challenge(luis, ana).await, Err(ErrorCode::NoSuchPlayer));
    db.write_all(blocks::add(ana, &Named::Player(luis), true)).await.unwrap();
    for read in [ana, luis] {
        let people = directory.people([read]).await.unwrap();
        assert_eq!(people.may_approach(ana, luis), Err(ErrorCode::Blocked));
    }
}

async fn a_hidden_name_is_shown_only_to_its_player_and_the_owner(db: &Db) {
    let (ana, luis) = (player(db, "Ana").await, player(db, "Luis").await);
    db.write(marks::set_hidden(ana, true)).await.unwrap();
    let people = directory(db).await.people([ana]).await.unwrap();
    let name = |viewer, place| people.seen(ana, viewer, place).map(|seen| seen.name);
    assert_eq!(name(Some(ana), Place::Game).unwrap(), "Ana");
    assert_eq!(name(None, Place::Moderation).unwrap(), "Ana");
    assert_ne!(name(Some(luis), Place::Game).unwrap(), "Ana");
    assert_ne!(name(Some(luis), Place::Acquaintances).unwrap(), "Ana");
    assert_eq!(name(Some(ana), Place::PublicList), None);
}

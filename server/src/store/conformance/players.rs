use cuatro_protocol::Level;

use super::*;
use crate::{
    store::{ONCE_LASTS, Pairing, ProfileUpdate},
    time::DAY,
};

pub async fn a_token_finds_its_player_until_it_is_revoked(store: &dyn Store) {
    let ana = newcomer("Ana", None, TODAY);
    let profile = store.create_player(ana.clone()).await.unwrap();
    assert_eq!((profile.id, &*profile.name), (ana.id, "Ana"));
    assert_eq!(store.player_by_token(ana.token).await.unwrap(), Some(profile));
    assert_eq!(store.player_by_token(rand::random()).await.unwrap(), None);
    assert_eq!(store.tokens(ana.id).await.unwrap(), [(ana.token, TODAY)]);
    let pairing = rand::random();
    store.create_pairing(pairing, ana.id, TODAY + 10).await.unwrap();
    store.revoke_token(ana.token).await.unwrap();
    assert_eq!(store.pairing(pairing, None, TODAY).await.unwrap(), Pairing::Wrong);
    assert_eq!(store.player_by_token(ana.token).await.unwrap(), None);
}

pub async fn one_once_makes_one_player_within_its_minute(store: &dyn Store) {
    let once = Some(rand::random());
    let tabs = (0..8).map(|_| store.create_player(newcomer("Ana", once, TODAY)));
    let made = futures::future::try_join_all(tabs).await.unwrap();
    assert!(made.iter().all(|profile| *profile == made[0]));
    assert_eq!(store.tokens(made[0].id).await.unwrap().len(), 1);
    let later = store.create_player(newcomer("Ana", once, TODAY + ONCE_LASTS + 1)).await.unwrap();
    assert_ne!(later.id, made[0].id);
}

pub async fn an_update_changes_only_what_it_names(store: &dyn Store) {
    let ana = newcomer("Ana", None, TODAY);
    store.create_player(ana.clone()).await.unwrap();
    for change in [
        ProfileUpdate { name: Some("美咲".into()), ..Default::default() },
        ProfileUpdate { leaderboard: Some(true), ..Default::default() },
        ProfileUpdate { seen_ms: Some(TODAY + 5), ..Default::default() },
    ] {
        store.update_player(ana.id, change).await.unwrap();
    }
    let profile = store.player_by_token(ana.token).await.unwrap().unwrap();
    assert_eq!((&*profile.name, profile.leaderboard, profile.seen_ms), ("美咲", true, TODAY + 5));
    assert_eq!(
        store.names(vec![PlayerId::random(), ana.id]).await.unwrap(),
        [(ana.id, "美咲".into())]
    );
}

pub async fn a_pairing_is_used_once(store: &dyn Store) {
    let (ana, [replaced, code]) = (player(store, "Ana").await, rand::random::<[Digest; 2]>());
    store.create_pairing(replaced, ana, TODAY + 10).await.unwrap();
    store.create_pairing(code, ana, TODAY + 10).await.unwrap();
    assert_eq!(store.pairing(replaced, None, TODAY).await.unwrap(), Pairing::Wrong);
    assert_eq!(
        store.pairing(code, Some(rand::random()), TODAY + 10).await.unwrap(),
        Pairing::Expired
    );
    assert!(
        matches!(store.pairing(code, None, TODAY).await.unwrap(), Pairing::Good(who) if who.id == ana)
    );

    let devices = (0..8).map(|_| store.pairing(code, Some(rand::random()), TODAY + 1));
    let answers = futures::future::try_join_all(devices).await.unwrap();
    assert_eq!(answers.iter().filter(|&answer| *answer == Pairing::Used).count(), 7);
    assert_eq!(store.tokens(ana).await.unwrap().len(), 2);
}

pub async fn deleting_a_player_leaves_their_rivals_history_whole(store: &dyn Store) {
    let (ana, luis) = (player(store, "Ana").await, player(store, "Luis").await);
    let mut alone = Table::set(store, Kind::Ai { player: ana, level: Level::Easy }).await;
    let mut together = Table::between(store, [ana, luis]).await;
    let (own, shared) = (alone.play_out(WON_WITH_4).await, together.play_out(WON_WITH_4).await);

    store.delete_player(ana).await.unwrap();
    assert_eq!(store.names(vec![ana, luis]).await.unwrap(), [(luis, "Luis".into())]);
    assert_eq!(store.tokens(ana).await.unwrap(), []);
    assert_eq!(store.stats(ana).await.unwrap(), []);
    assert_eq!(store.game(&own).await.unwrap(), None);
    assert_eq!(store.load_room(alone.id).await.unwrap(), None);
    assert_eq!(store.games_of(luis, i64::MAX, 9).await.unwrap()[0].1.id, shared);
    assert_eq!(store.load_room(together.id).await.unwrap(), Some(together.room));

    store.delete_player(luis).await.unwrap();
    assert_eq!(store.game(&shared).await.unwrap(), None);
}

pub async fn only_what_never_played_expires(store: &dyn Store) {
    let (idle, played) = (player(store, "Idle").await, player(store, "Played").await);
    let unplayed =
        Table::set(store, Kind::Invitation { host: idle, clock: None, listed: false }).await;
    let exhibition = Table::set(store, Kind::Exhibition).await;
    let mut saved = Table::set(store, Kind::Local { player: played }).await;
    saved.play("4").await;
    let sweep = async |days| while store.expire(TODAY + days * DAY).await.unwrap() {};

    sweep(29).await;
    assert!(store.load_room(unplayed.id).await.unwrap().is_some());
    sweep(89).await;
    assert_eq!(store.load_room(unplayed.id).await.unwrap(), None);
    assert_eq!(store.names(vec![idle, played]).await.unwrap().len(), 2);
    sweep(5000).await;
    assert_eq!(store.names(vec![idle, played]).await.unwrap(), [(played, "Played".into())]);
    assert_eq!(store.load_room(saved.id).await.unwrap(), Some(saved.room));
    assert_eq!(store.load_room(exhibition.id).await.unwrap(), Some(exhibition.room));
}

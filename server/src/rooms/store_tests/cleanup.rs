use super::*;
use crate::{
    base::time::DAY,
    rooms::cleanup::{delete_unshared, expire},
};

on_both_stores!(
    deleting_a_player_leaves_their_rivals_history_whole,
    only_what_never_played_expires,
    a_row_in_any_table_keeps_a_guest,
);

async fn deleting_a_player_leaves_their_rivals_history_whole(db: &Db) {
    let (ana, luis) = (player(db, "Ana").await, player(db, "Luis").await);
    let mut alone =
        StoredRoom::set(db, Origin::Level { player: ana, machine: Machine::Easy }).await;
    let mut together = StoredRoom::between(db, [ana, luis]).await;
    let (own, shared) = (alone.play_out(WON_WITH_4).await, together.play_out(WON_WITH_4).await);

    let delete = async |player| {
        db.write(player_queries::delete(player)).await.unwrap();
        delete_unshared(db, player).await.unwrap();
    };

    delete(ana).await;
    assert_eq!(names(db, vec![ana, luis]).await, ["Luis"]);
    assert_eq!(player_queries::tokens(db, ana).await.unwrap(), []);
    assert_eq!(game_queries::stats(db, ana).await.unwrap(), []);
    assert_eq!(game_queries::game(db, &own).await.unwrap(), None);
    assert_eq!(queries::read(db, alone.id).await.unwrap(), None);
    assert_eq!(game_queries::of_player(db, luis, i64::MAX, 9).await.unwrap()[0].1.id, shared);
    assert_eq!(queries::read(db, together.id).await.unwrap(), Some(together.room.clone()));

    delete(luis).await;
    assert_eq!(game_queries::game(db, &shared).await.unwrap(), None);
}

async fn only_what_never_played_expires(db: &Db) {
    let (idle, played) = (player(db, "Idle").await, player(db, "Played").await);
    let unplayed = StoredRoom::set(db, Origin::invitation(idle, Terms::default())).await;
    let exhibition = StoredRoom::set(db, Origin::Exhibition).await;
    let mut saved =
        StoredRoom::set(db, Origin::OneScreen { player: played, board: Default::default() }).await;
    saved.play("4").await;
    let sweep = async |days| expire(db, TODAY + days * DAY).await.unwrap();

    sweep(29).await;
    assert!(queries::read(db, unplayed.id).await.unwrap().is_some());
    sweep(89).await;
    assert_eq!(queries::read(db, unplayed.id).await.unwrap(), None);
    assert_eq!(names(db, vec![idle, played]).await.len(), 2);
    sweep(5000).await;
    assert_eq!(names(db, vec![idle, played]).await, ["Played"]);
    assert_eq!(queries::read(db, saved.id).await.unwrap(), Some(saved.room.clone()));
    assert_eq!(queries::read(db, exhibition.id).await.unwrap(), Some(exhibition.room.clone()));
}

async fn a_row_in_any_table_keeps_a_guest(db: &Db) {
    let mut guests = Vec::new();
    for (name, insert) in [
        (
            "Idle",
            "INSERT INTO pairings (digest, player, expires_ms) SELECT digest, player, 9000000000000 FROM tokens WHERE player = $1",
        ),
        (
            "Solver",
            "INSERT INTO puzzle_tries (player, puzzle, hinted, shown, solved, tried_ms) VALUES ($1, 'a', false, false, true, 0)",
        ),
        ("Banned", "INSERT INTO marks (player, banned) VALUES ($1, true)"),
    ] {
        let guest = player(db, name).await;
        db.write(crate::store::sql!(insert, guest)).await.unwrap();
        guests.push(guest);
    }
    expire(db, TODAY + 91 * DAY).await.unwrap();
    assert_eq!(names(db, guests).await, ["Solver", "Banned"]);
}

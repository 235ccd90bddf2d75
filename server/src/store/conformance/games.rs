use cuatro_protocol::{
    Level,
    api::{LevelStats, Review},
    build,
};

use super::*;
use crate::store::ProfileUpdate;

pub async fn a_finished_game_is_stored_and_counted(store: &dyn Store) {
    let ana = player(store, "Ana").await;
    let mut table = Table::set(store, Kind::Ai { player: ana, level: Level::Medium }).await;
    for moves in [WON_WITH_5, WON_WITH_4, DRAWN, WON_WITH_5, LOST, WON_WITH_5] {
        let id = table.play_out(moves).await;
        assert_eq!(store.game(&id).await.unwrap().unwrap().moves.as_str(), moves);
    }
    let practice = Kind::Practice { player: ana, level: Level::Medium, given: Default::default() };
    Table::set(store, practice).await.play_out(WON_WITH_4).await;

    let expected = build!(LevelStats {
        played: 6,
        wins: 4,
        draws: 1,
        losses: 1,
        streak: 1,
        best_streak: 2,
        best_score: 1800,
        total_score: 1800 + 3 * 1700,
    });
    assert_eq!(store.stats(ana).await.unwrap(), [(Level::Medium, expected)]);
}

pub async fn a_history_is_paged_from_the_newest(store: &dyn Store) {
    let (ana, luis) = (player(store, "Ana").await, player(store, "Luis").await);
    let mut local = Table::set(store, Kind::Local { player: ana }).await;
    let mut played = Vec::new();
    for seats in [[ana, luis], [luis, ana]] {
        played.push(Table::between(store, seats).await.play_out(LOST).await);
        played.push(local.play_out(LOST).await);
    }
    local.play("4").await;
    let aborted = local.room.game_id();
    local.say(Seat::One, ClientMessage::Restart { game: 3 }).await;
    assert!(store.game(&aborted).await.unwrap().unwrap().is_aborted());

    let first = store.games_of(ana, i64::MAX, 3).await.unwrap();
    let second = store.games_of(ana, first[2].0, 3).await.unwrap();
    let oldest_first: Vec<_> =
        first.into_iter().chain(second).rev().map(|(_, game)| game.id).collect();
    assert_eq!(oldest_first, played);
}

pub async fn a_review_is_kept(store: &dyn Store) {
    let id = Table::set(store, Kind::Exhibition).await.play_out(LOST).await;
    assert_eq!(store.review(&id).await.unwrap(), None);
    let review = build!(Review { accuracy: [Some(50), None], deciding_ply: Some(3) });
    store.save_review(&id, &review).await.unwrap();
    assert_eq!(store.review(&id).await.unwrap(), Some(review));
}

pub async fn leaders_go_by_score_then_streak_then_who_was_first(store: &dyn Store) {
    let opt_in = || ProfileUpdate { leaderboard: Some(true), ..Default::default() };
    let careers: [(&str, Millis, &[&str]); 6] = [
        ("Late", 2000, &[WON_WITH_5]),
        ("Early", 1000, &[WON_WITH_5, LOST, WON_WITH_5]),
        ("Streak", 3000, &[WON_WITH_5, WON_WITH_5]),
        ("Score", 4000, &[WON_WITH_4]),
        ("Private", 0, &[WON_WITH_4]),
        ("Winless", 0, &[LOST]),
    ];
    for (name, start, games) in careers {
        let id = player(store, name).await;
        // Some opt in before their games, and the rest afterwards.
        if name == "Late" {
            store.update_player(id, opt_in()).await.unwrap();
        }
        let mut table = Table::set(store, Kind::Ai { player: id, level: Level::Easy }).await;
        table.now += start;
        for moves in games {
            table.play_out(moves).await;
            table.now += 5000;
        }
        if !["Late", "Private"].contains(&name) {
            store.update_player(id, opt_in()).await.unwrap();
        }
    }
    let first = store.leaders(Level::Easy, None, 3).await.unwrap();
    let second = store.leaders(Level::Easy, Some(first[2].0), 3).await.unwrap();
    let names: Vec<_> = first.into_iter().chain(second).map(|(_, name)| name).collect();
    assert_eq!(names, ["Score", "Streak", "Early", "Late"]);
    assert_eq!(store.leaders(Level::Hard, None, 3).await.unwrap(), []);
}

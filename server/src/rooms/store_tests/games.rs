use cuatro_protocol::{Level, api::LevelStats};

use super::*;

on_both_stores!(
    a_finished_game_is_stored_and_counted,
    a_history_is_paged_from_the_newest,
    leaders_go_by_score_then_streak_then_who_was_first,
);

async fn a_finished_game_is_stored_and_counted(db: &Db) {
    let ana = player(db, "Ana").await;
    let mut table =
        StoredRoom::set(db, Origin::Level { player: ana, machine: Machine::Medium }).await;
    for moves in [WON_WITH_5, WON_WITH_4, DRAWN, WON_WITH_5, LOST, WON_WITH_5] {
        let id = table.play_out(moves).await;
        assert_eq!(game_queries::game(db, &id).await.unwrap().unwrap().moves.as_str(), moves);
    }
    let practice = Origin::Practice {
        player: ana,
        seat: Seat::One,
        machine: Machine::Medium,
        given: Default::default(),
    };
    StoredRoom::set(db, practice).await.play_out(WON_WITH_4).await;

    let expected = LevelStats {
        played: 6,
        wins: 4,
        draws: 1,
        losses: 1,
        streak: 1,
        best_streak: 2,
        best_score: 1800,
        total_score: 1800 + 3 * 1700,
        ..Default::default()
    };
    assert_eq!(game_queries::stats(db, ana).await.unwrap(), [(Level::Medium, expected)]);
}

async fn a_history_is_paged_from_the_newest(db: &Db) {
    let (ana, luis) = (player(db, "Ana").await, player(db, "Luis").await);
    let mut local =
        StoredRoom::set(db, Origin::OneScreen { player: ana, board: Default::default() }).await;
    let mut played = Vec::new();
    for seats in [[ana, luis], [luis, ana]] {
        played.push(StoredRoom::between(db, seats).await.play_out(LOST).await);
        played.push(local.play_out(LOST).await);
    }
    local.play("4").await;
    let aborted = local.room.game_id();
    local.say(Seat::One, ClientMessage::Restart { game: 3 }).await;
    assert!(game_queries::game(db, &aborted).await.unwrap().unwrap().is_aborted());

    let first = game_queries::of_player(db, ana, i64::MAX, 3).await.unwrap();
    let second = game_queries::of_player(db, ana, first[2].0, 3).await.unwrap();
    let oldest_first: Vec<_> =
        first.into_iter().chain(second).rev().map(|(_, game)| game.id).collect();
    assert_eq!(oldest_first, played);
}

async fn leaders_go_by_score_then_streak_then_who_was_first(db: &Db) {
    let careers: [(&str, Millis, &[&str]); 6] = [
        ("Late", 2000, &[WON_WITH_5]),
        ("Early", 1000, &[WON_WITH_5, LOST, WON_WITH_5]),
        ("Streak", 3000, &[WON_WITH_5, WON_WITH_5]),
        ("Score", 4000, &[WON_WITH_4]),
        ("Private", 0, &[WON_WITH_4]),
        ("Winless", 0, &[LOST]),
    ];
    for (name, start, games) in careers {
        let id = player(db, name).await;
        // Some opt in before their games, and the rest afterwards.
        if name == "Late" {
            db.write_all(player_queries::set_leaderboard(id, true)).await.unwrap();
        }
        let mut table =
            StoredRoom::set(db, Origin::Level { player: id, machine: Machine::Easy }).await;
        table.now += start;
        for moves in games {
            table.play_out(moves).await;
            table.now += 5000;
        }
        if !["Late", "Private"].contains(&name) {
            db.write_all(player_queries::set_leaderboard(id, true)).await.unwrap();
        }
    }
    let first = game_queries::leaders(db, Level::Easy, None, 3).await.unwrap();
    let second = game_queries::leaders(db, Level::Easy, Some(first[2]), 3).await.unwrap();
    for (standing, place) in first.iter().chain(&second).zip(1..) {
        let own = game_queries::place(db, Level::Easy, standing.player).await.unwrap();
        assert_eq!(own, Some((place, *standing)));
    }
    let names =
        names(db, first.into_iter().chain(second).map(|standing| standing.player).collect()).await;
    assert_eq!(names, ["Score", "Streak", "Early", "Late"]);
    assert_eq!(game_queries::leaders(db, Level::Hard, None, 3).await.unwrap(), []);
}

//! The queries of ratings and rivals, on both stores.

use cuatro_protocol::{Mode, Reason, Seat};
use futures::future::join_all;

use super::{history, ratings};
use crate::{
    base::{
        board::{Ending, Moves},
        ids::PlayerId,
        time::DAY,
    },
    players::{
        queries as player_queries,
        store_tests::{TODAY, directory, player},
    },
    rooms::{games::GameRecord, rules::Sitter},
    store::{Db, sql, testing::on_both_stores},
};

on_both_stores!(
    games_that_are_rated_together_and_again_count_once,
    repeats_against_one_rival_fade_for_a_week,
    the_leaderboard_has_established_active_ratings_of_those_who_chose_it,
    rivals_come_a_page_at_a_time,
);

fn won_by(winner: PlayerId, loser: PlayerId) -> GameRecord {
    GameRecord {
        resumed: false,
        hinted: false,
        undone: false,
        earlier_strength: None,
        id: PlayerId::random().to_string(),
        mode: Mode::Online,
        sitters: [winner, loser].map(Sitter::Person),
        starter: Seat::One,
        moves: Moves::default(),
        given: 0,
        ending: Ending::lost_by(Seat::Two, Reason::Resignation),
        cause: None,
        clock: None,
        days_per_move: None,
        rated: true,
        arrangement: None,
        ended_ms: TODAY,
    }
}

async fn settled(db: &Db, name: &str, value: f64, deviation: f64) -> PlayerId {
    let id = player(db, name).await;
    let insert = "INSERT INTO ratings VALUES ($1, $2, $3, 0.06, 50, $4)";
    db.write(sql!(insert, id, value, deviation, TODAY)).await.unwrap();
    id
}

async fn games_that_are_rated_together_and_again_count_once(db: &Db) {
    let (ana, luis) = (player(db, "Ana").await, player(db, "Luis").await);
    let games = [won_by(ana, luis), won_by(luis, ana), won_by(ana, luis), won_by(ana, PlayerId(1))];
    for rated in
        join_all(games.iter().chain(&games).map(|game| ratings::rate(db, game, TODAY))).await
    {
        rated.unwrap();
    }
    for (player, count) in [(ana, 4), (luis, 3)] {
        let changes = ratings::queries::history(db, player, 100).await.unwrap();
        assert!(
            changes.len() == count
                && changes.windows(2).all(|pair| pair[0].after == pair[1].before)
        );
    }
}

async fn repeats_against_one_rival_fade_for_a_week(db: &Db) {
    let (ana, luis) =
        (settled(db, "Ana", 1500.0, 60.0).await, settled(db, "Luis", 1500.0, 60.0).await);
    for now in [TODAY; 10].into_iter().chain([TODAY + 7 * DAY]) {
        ratings::rate(db, &won_by(ana, luis), now).await.unwrap();
    }
    let changes = ratings::queries::history(db, ana, 100).await.unwrap();
    let gains: Vec<_> = changes.iter().map(|change| change.after - change.before).collect();
    assert!(gains[3] >= 8 && gains[9] <= 1 && gains[10] >= 8, "{gains:?}");
}

async fn the_leaderboard_has_established_active_ratings_of_those_who_chose_it(db: &Db) {
    let ana = settled(db, "Ana", 1600.0, 60.0).await;
    let (luis, new) =
        (settled(db, "Luis", 1700.0, 60.0).await, settled(db, "New", 1900.0, 200.0).await);
    let shy = settled(db, "Shy", 1800.0, 60.0).await;
    for player in [ana, luis, new] {
        db.write_all(player_queries::set_leaderboard(player, true)).await.unwrap();
    }
    let directory = directory(db).await;
    let board = |viewer, now| ratings::queries::board(db, &directory, Some(viewer), now);
    let seen = board(ana, TODAY).await.unwrap();
    assert_eq!(seen.entries.iter().map(|line| &line.name).collect::<Vec<_>>(), ["Luis", "Ana"]);
    assert_eq!(seen.you.as_ref(), Some(&seen.entries[1]));
    assert_eq!(board(shy, TODAY).await.unwrap().you, None);
    assert_eq!(board(ana, TODAY + 91 * DAY).await.unwrap().entries, []);
}

async fn rivals_come_a_page_at_a_time(db: &Db) {
    let ana = player(db, "Ana").await;
    let (old, eva, luis) =
        (player(db, "Old").await, player(db, "Eva").await, player(db, "Luis").await);
    for (rival, ended_ms) in [(old, TODAY - 1), (eva, TODAY), (luis, TODAY)] {
        for game in [won_by(ana, rival), won_by(rival, ana), won_by(ana, rival)] {
            let counted = history::count(&GameRecord { ended_ms, ..game }).unwrap();
            db.write_all(counted.into()).await.unwrap();
        }
    }
    let last = history::page(db, ana, None, 2).await.unwrap().remove(1);
    let rest = history::page(db, ana, Some((last.played_ms, last.rival)), 2).await.unwrap();
    let rest: Vec<_> = rest.iter().map(|it| (it.rival, it.wins, it.draws, it.losses)).collect();
    assert_eq!(rest, [(old, 2, 0, 1)]);
}

//! Queries that must not slow down as a player's past grows.

use crate::{
    rooms::queries::OPEN,
    store::{sql, testing},
};

#[tokio::test]
async fn open_rooms_are_found_without_reading_closed_ones() {
    let (db, _folder) = testing::sqlite();
    let plan = sql!(format!("EXPLAIN QUERY PLAN SELECT id, snapshot {OPEN}"), 1_i64);
    let steps: Vec<(i64, i64, i64, String)> = db.all(plan).await.unwrap();
    for index in ["rooms_open1", "rooms_open2"] {
        assert!(steps.iter().any(|(.., step)| step.contains(index)), "{steps:?}");
    }
}

//! A few rounds of `bench/run kills`.

use std::path::Path;

#[tokio::test]
async fn sigkills_under_load_lose_no_acknowledged_move_and_score_no_game_twice() {
    let binary = Path::new(env!("CARGO_BIN_EXE_cuatro"));
    let survived = cuatro_bench::kills::run(binary, 6, 20, 1).await.unwrap();
    assert!(survived.rejoins >= 20 * 4, "the kills did not reach the tables: {survived:?}");
    assert!(survived.scored >= 10, "too little was played to show anything: {survived:?}");
}

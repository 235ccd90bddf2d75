//! The sparring strengths. `examples/sparring.rs` measures the slow ones too.

mod common;
#[path = "common/players.rs"]
mod players;

use common::{position, seeded};
use cuatro_engine::Level;
use players::{Player, play, points};

#[test]
fn a_player_who_only_wins_and_blocks_beats_strength_1() {
    assert!(points(Player::Novice, Player::Sparring(1), 400) >= 70.0);
}

#[test]
fn each_strength_takes_60_to_80_percent_from_the_one_below() {
    for strength in 2..=7 {
        let points = points(Player::Sparring(strength), Player::Sparring(strength - 1), 400);
        assert!((60.0..=80.0).contains(&points), "{strength} takes {points}%");
    }
}

#[test]
fn strength_10_plays_as_hard_does() {
    let rival = Player::Level(Level::Medium);
    assert_eq!(play(Player::Sparring(10), rival, 1), play(Player::Level(Level::Hard), rival, 1));
}

#[test]
fn a_diagonal_is_overlooked_more_than_a_row_and_a_row_more_than_a_column() {
    let mut rng = seeded(1);
    let misses = [("17171", 1), ("11223", 4), ("122343344", 4)].map(|(moves, block)| {
        let mut choose = || Player::Sparring(3).choose(position(moves), &mut rng).get();
        (0..1000).filter(|_| choose() != block).count()
    });
    assert!(
        misses[0] > 0 && misses[0] + 40 < misses[1] && misses[1] + 40 < misses[2],
        "{misses:?}"
    );
}

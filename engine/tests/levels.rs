//! Easy, Medium and Hard play as the rules describe them.

mod common;

use common::*;
use cuatro_engine::Level::{Easy, Hard, Medium};
use cuatro_engine::{Column, Level, Outcome, Position, Side, Solver, think};
use rand::Rng;

const GAMES: u64 = 200;

fn assert_scores(level: Level, rival: Level, least: f64) {
    let points = points(level, rival, GAMES);
    println!("{level:?} takes {points}% of the points from {rival:?}");
    assert!(points >= least);
}

#[test]
fn medium_beats_easy() {
    assert_scores(Medium, Easy, 80.0);
}

#[test]
fn hard_beats_medium_over_many_games() {
    assert_scores(Hard, Medium, 80.0);
}

#[test]
fn hard_crushes_easy_over_many_games() {
    assert_scores(Hard, Easy, 95.0);
}

/// The columns where the rival would win, were it their turn.
fn blocks(position: Position) -> Vec<Column> {
    let wins_after_another_move = |&column: &Column| {
        moves(position).any(|(other, next)| other != column && wins(next).contains(&column))
    };
    Column::ALL.into_iter().filter(wins_after_another_move).collect()
}

#[test]
fn medium_and_hard_always_win_at_once_or_else_block() {
    let mut rng = seeded(1);
    let (mut won, mut blocked, mut hopeless) = (0, 0, 0);
    while blocked < 300 {
        let ply = rng.random_range(5..40);
        let position = random_position(&mut rng, ply);
        let (wins, blocks) = (wins(position), blocks(position));
        won += usize::from(!wins.is_empty());
        blocked += usize::from(wins.is_empty() && !blocks.is_empty());
        hopeless += usize::from(wins.is_empty() && blocks.len() > 1);
        let due = if wins.is_empty() { blocks } else { wins };
        for level in [Medium, Hard].into_iter().filter(|_| !due.is_empty()) {
            assert!(due.contains(&estimate(position, level, &mut rng)), "{level:?} {position:?}");
        }
    }
    assert!(won >= 300 && hopeless >= 10, "{won} wins, and {hopeless} blocks that come too late");
}

#[test]
fn easy_misses_two_lone_wins_in_seven() {
    let mut rng = seeded(2);
    let (mut chances, mut misses) = (0, 0);
    while chances < 10_000 {
        let position = random_position(&mut rng, 12);
        if let ([win], 7) = (&wins(position)[..], moves(position).count()) {
            chances += 1;
            misses += usize::from(estimate(position, Easy, &mut rng) != *win);
        }
    }
    println!("Easy misses {misses} of {chances} lone wins");
    assert!((2700..=3000).contains(&misses));
}

#[test]
fn a_winning_line_seldom_works_again_over_many_games() {
    let mut solver = Solver::new(64);
    for level in [Medium, Hard] {
        // Even seeds give the first move to the winner, as a person has it.
        for seed in [0, 2] {
            let (line, _) = perfect_game(&mut solver, level, seed);
            assert_eq!(line[line.len() - 1].outcome(), Some(Outcome::Win(Side::First)));
            let repeats = repeats(&line, level, GAMES);
            println!("a line that beat {level:?} works again in {repeats} of {GAMES} games");
            assert!(repeats <= 20);
        }
    }
}

#[test]
#[ignore = "needs ../shared/positions; .ci/run runs it where they are"]
fn hard_keeps_most_wins_and_draws_of_the_published_positions() {
    let mut solver = Solver::new(64);
    for name in ["L3_R1", "L2_R1", "L2_R2", "L1_R1"] {
        let solved = solved_set(name).expect("the published positions");
        let kept = outcomes_kept(&mut solver, &solved[..200]);
        assert!(kept >= 90.0, "{name}: {kept}%");
    }
}

#[test]
fn each_level_keeps_to_its_depth_or_its_budget() {
    let mut rng = seeded(3);
    let mut spent_budgets = 0;
    for ply in (0..42).cycle().take(126) {
        let position = quiet_position(&mut rng, ply.min(30));
        let [easy, medium, hard] =
            [Easy, Medium, Hard].map(|level| think(position, level, &mut rng).unwrap());
        assert!([0, 2].contains(&easy.depth));
        assert_eq!(medium.depth, 5);
        assert!(hard.nodes <= 600_000);
        if hard.nodes == 600_000 {
            spent_budgets += 1;
            assert!(hard.depth >= 8, "{position:?} {hard:?}");
        }
    }
    assert!(spent_budgets >= 30);
}

#[test]
fn one_seed_gives_one_game() {
    assert_eq!(duel(Hard, Medium, 7), duel(Hard, Medium, 7));
    assert_ne!(duel(Hard, Medium, 7), duel(Hard, Medium, 9));
}

#[test]
fn a_finished_game_has_no_move() {
    assert_eq!(think(position("1212121"), Hard, &mut seeded(0)), None);
}

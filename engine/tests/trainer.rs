//! The trainer's moves, and a scripted learner who studies with it.

mod common;

use std::collections::HashMap;

use common::{NEVER, position, seeded};
use cuatro_engine::internal::coach::{NEAR, discs_to_end, trainer};
use cuatro_engine::internal::hard_choices;
use cuatro_engine::{Column, Position, Solver};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

/// It plays what the trainer showed it, and otherwise as Hard does.
#[derive(Default)]
struct Learner {
    shown: HashMap<Position, Column>,
    met: HashMap<Position, u32>,
    /// Only to save time: Hard's choices depend on the position alone.
    hard: HashMap<Position, Vec<Column>>,
}

impl Learner {
    fn choose(&mut self, at: Position, rng: &mut StdRng) -> Column {
        self.shown.get(&at).copied().unwrap_or_else(|| {
            *self.hard.entry(at).or_insert_with(|| hard_choices(at, || {})).choose(rng).unwrap()
        })
    }

    /// One line of the first player's win, up to where the end is in plain sight.
    fn train(&mut self, solver: &mut Solver) {
        let mut at = Position::default();
        while discs_to_end(at, solver.score(at, &NEVER).unwrap()) > NEAR {
            *self.met.entry(at).or_default() += 1;
            let taught = *self.shown.entry(at).or_insert_with(|| {
                let scores = solver.columns(at, &NEVER).unwrap();
                let taught = trainer::taught(solver, at, &scores, &NEVER).unwrap();
                assert!(scores[usize::from(taught.get()) - 1] > Some(0));
                taught
            });
            at = at.play(taught).unwrap();
            let met = |next| self.met.get(&next).copied().unwrap_or(0);
            let defence = trainer::defence(at, &solver.columns(at, &NEVER).unwrap(), met);
            at = at.play(defence.unwrap()).unwrap();
        }
    }

    /// Once the win has slipped, Perfect never gives it back.
    fn beats_perfect(&mut self, solver: &mut Solver, seed: u64) -> bool {
        let (mut at, mut rng) = (Position::default(), seeded(seed));
        loop {
            at = at.play(self.choose(at, &mut rng)).unwrap();
            if at.outcome().is_some() || solver.reaches(at, 0, &NEVER).unwrap() {
                return common::is_won(at);
            }
            at = at.play(solver.best_move(at, &mut rng, &NEVER).unwrap().column).unwrap();
        }
    }
}

/// `TRAINER_LINES=0,5,20,80,320 TRAINER_GAMES=100` gives the curve in docs/players/coach.md.
#[test]
fn a_learner_beats_perfect_more_often_after_training() {
    let setting = |name, usual: &str| std::env::var(name).unwrap_or_else(|_| usual.to_owned());
    let games: u64 = setting("TRAINER_GAMES", "6").parse().unwrap();
    let (mut solver, mut learner) = (Solver::new(64), Learner::default());
    let (mut trained, mut curve) = (0, Vec::new());
    for lines in setting("TRAINER_LINES", "0,10").split(',').map(|it| it.parse().unwrap()) {
        (trained..lines).for_each(|_: u32| learner.train(&mut solver));
        trained = lines;
        let wins = (0..games).filter(|&seed| learner.beats_perfect(&mut solver, seed)).count();
        println!("{lines} lines, {} positions: {wins} wins in {games}", learner.shown.len());
        curve.push(wins);
    }
    assert!(curve.first() < curve.last(), "{curve:?}");
}

#[test]
fn the_longest_defence_comes_first_and_most_often_and_every_other_in_time() {
    let at = position("4");
    let (scores, mut met) = (Solver::book_columns(at).unwrap(), HashMap::new());
    let mut played = Vec::new();
    for _ in 0..60 {
        let column = trainer::defence(at, &scores, |next| met.get(&next).copied().unwrap_or(0));
        *met.entry(at.play(column.unwrap()).unwrap()).or_insert(0) += 1;
        played.push(column.unwrap().get());
    }
    let times = |column| played.iter().filter(|&&it| it == column).count();
    assert_eq!(played[0], 4);
    assert!((1..=7).all(|column| times(column) > 0 && times(column) <= times(4)), "{played:?}");
}

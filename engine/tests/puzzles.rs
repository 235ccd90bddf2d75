//! The built-in puzzles, against the solver and a naive checker.

mod common;
#[path = "common/naive.rs"]
mod naive;

use std::collections::HashSet;

use common::{NEVER, is_won, moves};
use cuatro_engine::internal::coach::puzzle::{self, BadLine, Progress, Puzzle, RECORD_BYTES};
use cuatro_engine::internal::coach::{Kind, discs_to_end};
use cuatro_engine::{Column, Position, Solver};
use naive::Grid;

fn numbers(line: &[Column]) -> Vec<i32> {
    line.iter().map(|column| column.get().into()).collect()
}

#[test]
fn the_set_is_large_small_varied_and_without_twins() {
    let all = puzzle::all();
    assert!(all.len() >= 5000 && all.len() * RECORD_BYTES <= 200_000, "{}", all.len());
    for theme in Kind::NAMED {
        assert!(all.iter().filter(|puzzle| puzzle.theme == theme).count() >= 200, "{theme:?}");
    }
    assert!((1..=8).all(|discs| all.iter().any(|it| it.is_win() && it.discs() == discs)));
    let mut seen = HashSet::<Position>::new();
    for puzzle in all {
        let position = puzzle.position();
        assert!(!seen.contains(&position.mirrored()) && seen.insert(position));
        assert_eq!(puzzle::find(puzzle.key()), Some(puzzle));
    }
}

#[test]
fn every_solution_ends_as_its_theme_says() {
    for puzzle in puzzle::all() {
        let grid = Grid::default().after(&numbers(&puzzle.moves));
        let (solution, rival) = (numbers(&puzzle.solution), 1 - grid.mover());
        let wrong = || grid.open().into_iter().filter(|&column| column != solution[0]);
        assert!(wrong().count() > 0);
        match puzzle.theme {
            Kind::MissedFour => assert_eq!(solution.len(), 1),
            Kind::MissedBlock => assert_eq!(grid.winning_spots(rival), [grid.landing(solution[0])]),
            Kind::OpenedDoor => {
                assert!(grid.winning_spots(rival).is_empty());
                assert!(wrong().all(|column| grid.after(&[column]).forces_win(1)));
            }
            theme if puzzle.is_win() => {
                let trap = grid.after(&solution[..solution.len() - 2]).trap().unwrap();
                assert_eq!(format!("{theme:?}"), format!("Missed{trap}"));
            }
            _ => assert!(wrong().any(|column| !grid.after(&[column]).forces_win(1))),
        }
        assert_eq!(grid.after(&solution).winner, puzzle.is_win().then_some(grid.mover()));
    }
}

fn verify(solver: &mut Solver, puzzle: &Puzzle) {
    let mut position = puzzle.position();
    if !puzzle.is_win() {
        for (column, next) in moves(position) {
            let loses = solver.reaches(next, 1, &NEVER).unwrap_or(false);
            assert_eq!(loses, column != puzzle.solution[0], "{puzzle:?}");
        }
        return;
    }
    let score = solver.score(position, &NEVER).unwrap();
    assert!(score > 0 && discs_to_end(position, score) == puzzle.discs(), "{puzzle:?}");
    for turn in puzzle.solution.chunks_exact(2) {
        for (column, next) in moves(position) {
            let slower = solver.reaches(next, 1 - score, &NEVER).unwrap();
            assert_eq!(slower, column != turn[0], "{puzzle:?}");
        }
        position = position.play(turn[0]).unwrap().play(turn[1]).unwrap();
        assert_eq!(solver.score(position, &NEVER), Ok(score), "a longer defence: {puzzle:?}");
    }
}

/// `PUZZLE_STEP=1` verifies them all.
#[test]
fn the_solver_finds_one_right_move_at_each_step_and_the_longest_defence() {
    let step = std::env::var("PUZZLE_STEP").map_or(10, |step| step.parse().unwrap());
    let mut solver = Solver::new(16);
    puzzle::all().iter().step_by(step).for_each(|puzzle| verify(&mut solver, puzzle));
}

#[test]
fn an_attempt_is_judged_step_by_step_and_an_altered_line_is_refused() {
    let three = |puzzle: &&Puzzle| puzzle.discs() == 3 && moves(puzzle.position()).count() < 7;
    let puzzle = puzzle::all().iter().find(three).unwrap();
    let right = &puzzle.solution;
    let at = |ply| right[..ply].iter().fold(puzzle.position(), |at, &it| at.play(it).unwrap());
    let other =
        |ply| moves(at(ply)).find(|&(it, next)| it != right[ply] && !is_won(next)).unwrap().0;
    let full = Column::ALL.into_iter().find(|&column| at(0).height(column) == 6).unwrap();

    assert_eq!(puzzle.judge(&right[..1]), Ok(Progress::Continue(right[1])));
    assert_eq!(puzzle.judge(&right[..3]), Ok(Progress::Continue(right[3])));
    assert_eq!(puzzle.judge(right), Ok(Progress::Solved));
    assert_eq!(puzzle.judge(&[other(0)]), Ok(Progress::Failed));
    assert_eq!(puzzle.judge(&[right[0], right[1], other(2)]), Ok(Progress::Failed));
    assert_eq!(puzzle.judge(&[]), Err(BadLine::NoMove));
    assert_eq!(puzzle.judge(&right[..2]), Err(BadLine::NoMove));
    assert_eq!(puzzle.judge(&[full]), Err(BadLine::ColumnFull(1)));
    assert_eq!(puzzle.judge(&[right[0], other(1), right[2]]), Err(BadLine::OtherDefence(2)));
    assert_eq!(puzzle.judge(&[other(0), right[1]]), Err(BadLine::PastTheEnd(2)));
    assert_eq!(puzzle.judge(&[&right[..], &right[..1]].concat()), Err(BadLine::PastTheEnd(6)));
}

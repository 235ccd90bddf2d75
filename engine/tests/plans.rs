//! Plans, against a naive checker.

mod common;
#[path = "common/naive.rs"]
mod naive;
#[path = "common/players.rs"]
mod players;

use std::collections::HashSet;
use std::time::{Duration, Instant};

use common::{NEVER, alternating, position, seeded};
use cuatro_engine::internal::Board;
use cuatro_engine::internal::coach::{Kind, Plan, Reason, TrapKind, explain, explain_game, plan};
use cuatro_engine::{Column, Outcome, Position, Solver};
use naive::Grid;
use players::Player;

/// With no more empty cells than this, the checker finds the winning moves by brute force.
const BRUTE_FORCE_CELLS: usize = 10;

fn numbers(line: &[Column]) -> Vec<i32> {
    line.iter().map(|column| column.get().into()).collect()
}

fn after(line: &[i32]) -> Position {
    position(&line.iter().map(ToString::to_string).collect::<String>())
}

/// Whether the side that has just moved wins by making four if it can, or else answering on top.
fn following_wins(grid: &Grid, seen: &mut HashSet<Vec<i32>>) -> bool {
    if !seen.insert((1..=7).map(|column| grid.landing(column).1).collect()) {
        return true;
    }
    let survives = |column| {
        let next = grid.after(&[column]);
        !next.is_over()
            && (next.forces_win(1)
                || next.open().contains(&column) && following_wins(&next.after(&[column]), seen))
    };
    !grid.is_over() && grid.open().into_iter().all(survives)
}

/// The columns that win after `line`. Early in the game, only a solver can tell.
fn winning_columns(checker: &mut Solver, line: &[i32]) -> Vec<i32> {
    let (grid, empty) = (Grid::default().after(line), 42 - line.len());
    let mut open = grid.open();
    if empty <= BRUTE_FORCE_CELLS {
        open.retain(|&column| grid.wins_by(column, empty.div_ceil(2) as u8));
    } else {
        let outcomes = checker.column_outcomes(after(line), &NEVER).unwrap();
        let win = Some(Outcome::Win(after(line).side_to_move()));
        open.retain(|&column| outcomes[column as usize - 1] == win);
    }
    open
}

/// Panics unless each claim in the words of the plan for `game[ply]` is true.
fn confirm(checker: &mut Solver, game: &[i32], ply: usize, reason: &Reason, plan: &Plan) {
    let start = usize::from(plan.start);
    assert!(start == ply || start == ply + 1);
    let line = [&game[..start], &numbers(&plan.line)].concat();
    let (grid_at, winner) = (|ply| Grid::default().after(&line[..ply]), (start % 2) as u8);

    // Against every defence: who wins, within how many discs, and which columns were good.
    assert_eq!(grid_at(line.len()).winner, Some(winner));
    assert_eq!(plan.line.len().div_ceil(2), usize::from(reason.discs));
    let score = checker.score(after(&line[..start]), &NEVER).unwrap();
    assert_eq!(score as usize, 22 - line.len().div_ceil(2));

    // On the best line: the ending, its cells and its row.
    let last = grid_at(line.len() - 2);
    assert_eq!(last.trap().unwrap(), format!("{:?}", plan.trap.kind));
    let threats: Vec<_> =
        plan.trap.threats.iter().map(|it| (i32::from(it.column), i32::from(it.row))).collect();
    assert!(threats.iter().all(|&it| last.at(it).is_none() && last.makes_four(it, winner)));
    let four = grid_at(line.len() - 1).landing(line[line.len() - 1]);
    assert!(threats.contains(&four));
    assert_eq!(plan.own_row, (four.1 % 2 == 1) == (winner == 0));
    match (plan.trap.kind, &threats[..]) {
        (TrapKind::DoubleThreat, _) => assert_eq!(threats, last.winning_spots(winner)),
        (TrapKind::StackedThreats, &[low, high]) => assert_eq!((low.0, low.1 + 1), high),
        (TrapKind::Zugzwang, &[at]) => assert_eq!(last.landing(at.0).1 + 1, at.1),
        other => panic!("{other:?}"),
    }

    let turns = (start..line.len()).step_by(2).rev();
    let mut only: Vec<_> =
        turns.filter(|&ply| winning_columns(checker, &line[..ply]) == [line[ply]]).collect();
    only.reverse();
    let plies = |plies: &[u8]| plies.iter().map(|&ply| usize::from(ply)).collect::<Vec<_>>();
    assert_eq!(plies(&plan.key_plies), only);
    only.retain(|&ply| (0..2).all(|side| grid_at(ply).winning_spots(side).is_empty()));
    assert_eq!(plies(&plan.quiet_plies), only);

    if let Some(ply) = plan.follow_up_ply.map(usize::from) {
        assert!(ply >= start && ply % 2 == start % 2);
        assert!(following_wins(&grid_at(ply + 1), &mut HashSet::new()));
    }
}

/// A sparring strength from 8 to 10 against Perfect.
fn game(solver: &mut Solver, seed: u64) -> (Vec<Column>, Vec<Position>) {
    let (mut rng, mut columns) = (seeded(seed), Vec::new());
    let positions = common::game(|at| {
        let column = match at.side_to_move() == alternating(seed) {
            true => Player::Sparring(8 + (seed / 2 % 3) as u8).choose(at, &mut rng),
            false => solver.best_move(at, &mut rng, &NEVER).unwrap().column,
        };
        columns.push(column);
        column
    });
    (columns, positions)
}

/// `PLAN_GAMES=500` gives the figures in docs/players/coach.md.
#[test]
fn every_mistake_that_changes_the_outcome_has_a_named_reason_or_a_plan_that_holds() {
    let games = std::env::var("PLAN_GAMES").map_or(8, |games| games.parse().unwrap());
    let [mut rival, mut solver, mut checker] = [64; 3].map(Solver::new);
    let (mut named, mut rules, mut times, mut reviewing) = (0, 0, Vec::new(), Duration::ZERO);
    for seed in 0..games {
        let (columns, positions) = game(&mut rival, seed);
        let began = Instant::now();
        let before = positions[..columns.len()].iter().rev();
        let mut scores: Vec<_> = before.map(|&at| solver.columns(at, &NEVER).unwrap()).collect();
        scores.reverse();
        let scored: Vec<_> = columns.iter().zip(&scores).map(|(&it, all)| (it, &all[..])).collect();
        let explained = explain_game(&mut solver, Board::CLASSIC, &scored, 0, &NEVER).unwrap();
        reviewing += began.elapsed();

        for (ply, &(played, scores)) in scored.iter().enumerate().rev() {
            let outcome = |column: Column| scores[usize::from(column.get()) - 1].map(i8::signum);
            let best = Column::ALL.map(outcome).into_iter().max().unwrap();
            if outcome(played) == best {
                continue;
            }
            let reason = explained.reasons[ply].as_ref().unwrap();
            if reason.kind != Kind::Deep {
                named += 1;
                continue;
            }
            let began = Instant::now();
            let plan = plan(&mut solver, positions[ply], played, reason, &NEVER).unwrap().unwrap();
            times.push(began.elapsed());
            let good: Vec<_> = Column::ALL.into_iter().filter(|&it| outcome(it) == best).collect();
            assert_eq!(reason.answers, good);
            confirm(&mut checker, &numbers(&columns), ply, reason, &plan);
            rules += usize::from(plan.follow_up_ply.is_some());
        }
    }
    times.sort_unstable();
    let (plans, planning) = (times.len(), times.iter().sum::<Duration>());
    assert!(plans > 0);
    println!("{games} games: {named} named reasons, {plans} plans, {rules} of them with a rule");
    println!("95% of plans within {:?}; the slowest {:?}", times[plans * 95 / 100], times.last());
    println!("plans took {planning:?}, and the rest of the reviews {reviewing:?}");
}

#[test]
fn any_win_puts_right_a_move_that_threw_a_near_win_away() {
    let (game, mut solver) = ("52421633763745375773322", Solver::new(16));
    let mut slower_wins = 0;
    for ply in (0..game.len()).rev() {
        let (at, played) = (position(&game[..ply]), game.as_bytes()[ply] - b'0');
        let scores = solver.columns(at, &NEVER).unwrap();
        let score = |column: Column| scores[usize::from(column.get()) - 1];
        let played = Column::new(played).unwrap();
        let reason = explain(&mut solver, at, &scores, played, &[], &NEVER).unwrap();
        let Some(reason) = reason.filter(|_| score(played) <= Some(0)) else { continue };
        for win in Column::ALL.into_iter().filter(|&column| score(column) > Some(0)) {
            assert!(reason.answers.contains(&win), "column {win} at ply {ply}");
            slower_wins += usize::from(Some(&score(win)) < scores.iter().max());
        }
    }
    assert!(slower_wins > 0);
}

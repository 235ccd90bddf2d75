//! Plans, against a checker that shares no code with the engine.

mod common;
#[path = "common/judge.rs"]
mod judge;
#[path = "common/naive.rs"]
mod naive;
#[path = "common/players.rs"]
mod players;
#[path = "common/search.rs"]
mod search;

use std::collections::HashSet;
use std::time::{Duration, Instant};

use common::{NEVER, alternating, position, seeded};
use cuatro_engine::internal::Board;
use cuatro_engine::internal::coach::{Kind, Plan, Reason, TrapKind, explain, explain_game, plan};
use cuatro_engine::{Column, Position, Solver};
use judge::Judge;
use naive::Grid;
use players::Player;

fn numbers(line: &[Column]) -> Vec<i32> {
    line.iter().map(|column| column.get().into()).collect()
}

/// Whether the side that has just moved wins by the rule as a plan words it, whatever it chooses.
fn rule_wins(grid: &Grid, seen: &mut HashSet<Grid>) -> bool {
    if !seen.insert(grid.clone()) {
        return true;
    }
    let survives = |defence| {
        let next = grid.after(&[defence]);
        if next.is_over() || next.forces_win(1) {
            return !next.is_over();
        }
        let mut answers: Vec<_> = next.winning_spots(grid.mover()).iter().map(|it| it.0).collect();
        if answers.is_empty() && next.open().contains(&defence) {
            answers.push(defence);
        } else if answers.is_empty() {
            answers.extend((1..=7).filter(|&column| (7 - next.landing(column).1) % 2 == 1));
        }
        !answers.is_empty() && answers.iter().all(|&it| rule_wins(&next.after(&[it]), seen))
    };
    !grid.is_over() && grid.open().into_iter().all(survives)
}

/// Panics unless `line` is best play from `start`, and a win in `discs` for the side to move there.
fn confirm_line(judge: &mut Judge, line: &[i32], start: usize, discs: u8) {
    assert_eq!(Grid::default().after(line).winner, Some((start % 2) as u8));
    assert_eq!((line.len() - start).div_ceil(2), usize::from(discs));
    // At no point can the winner win sooner, or the loser hold out longer.
    let score = 22 - line.len().div_ceil(2) as i32;
    for ply in (start..line.len()).rev() {
        let too_good = if (ply - start).is_multiple_of(2) { score + 1 } else { 1 - score };
        assert!(!judge.reaches(&line[..ply], too_good), "{line:?} at {ply}");
    }
}

/// Panics unless each claim in the words of the plan for the last move of `game` is true.
fn confirm(judge: &mut Judge, game: &[i32], reason: &Reason, plan: &Plan) {
    let (ply, start) = (game.len() - 1, usize::from(plan.start));
    let line = [&game[..start], &numbers(&plan.line)].concat();
    let (grid_at, winner) = (|ply| Grid::default().after(&line[..ply]), (start % 2) as u8);

    // Against every defence: who wins, within how many discs, and which columns were good.
    confirm_line(judge, &line, start, reason.discs);
    if start == ply {
        assert_eq!((judge.outcome(game), reason.better[0]), (0, plan.line[0]));
    } else {
        assert_eq!(start, ply + 1);
    }
    let best = judge.outcome(&game[..ply]);
    assert_eq!(numbers(&reason.answers), judge.columns_reaching(&game[..ply], best));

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
        turns.filter(|&ply| judge.columns_reaching(&line[..ply], 1) == [line[ply]]).collect();
    only.reverse();
    let plies = |plies: &[u8]| plies.iter().map(|&ply| usize::from(ply)).collect::<Vec<_>>();
    assert_eq!(plies(&plan.key_plies), only);
    only.retain(|&ply| (0..2).all(|side| grid_at(ply).winning_spots(side).is_empty()));
    only.retain(|&ply| plan.follow_up.is_none_or(|(rule, _)| ply < rule.into()));
    assert_eq!(plies(&plan.quiet_plies), only);

    if let Some((ply, column)) = plan.follow_up.map(|(ply, column)| (usize::from(ply), column)) {
        assert!(ply >= start && ply % 2 == start % 2);
        assert!(rule_wins(&grid_at(ply).after(&numbers(&[column])), &mut HashSet::new()));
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

/// `bench/run plans` gives the figures in docs/players/coach.md.
#[test]
fn every_mistake_that_changes_the_outcome_has_a_named_reason_or_a_plan_that_holds() {
    let games = std::env::var("PLAN_GAMES").map_or(6, |games| games.parse().unwrap());
    let ([mut rival, mut solver], mut judge) =
        ([64; 2].map(Solver::new), Judge::from_environment());
    let (mut named, mut times, mut reviewing) = (0, Vec::new(), Duration::ZERO);
    let (mut confirmed, mut rules, mut turns, mut ruled_turns) = (HashSet::new(), 0, 0, 0);
    for seed in 0..games {
        let (columns, positions) = game(&mut rival, seed);
        let began = Instant::now();
        let before = positions[..columns.len()].iter().rev();
        let mut scores: Vec<_> = before.map(|&at| solver.columns(at, &NEVER).unwrap()).collect();
        scores.reverse();
        let scored: Vec<_> = columns.iter().zip(&scores).map(|(&it, all)| (it, &all[..])).collect();
        let explained = explain_game(&mut solver, Board::CLASSIC, &scored, 0, &NEVER).unwrap();
        reviewing += began.elapsed();

        // The judge finds the mistakes too, so that the coach can pass over none.
        let moves = numbers(&columns);
        let mut later = judge.outcome(&moves);
        for ply in (0..moves.len()).rev() {
            let best = judge.outcome(&moves[..ply]);
            let kept = best == -std::mem::replace(&mut later, best);
            let reason = explained.reasons[ply].as_ref();
            if kept {
                assert!(reason.is_none_or(|it| it.kind != Kind::Deep), "{moves:?} at {ply}");
                continue;
            }
            let reason = reason.unwrap_or_else(|| panic!("no reason in {moves:?} at {ply}"));
            if reason.kind != Kind::Deep {
                let missed = reason.kind.is_missed_win();
                let (start, rest) =
                    if missed { (ply, &reason.better) } else { (ply + 1, &reason.line) };
                let line = [&moves[..start], &numbers(rest)].concat();
                confirm_line(&mut judge, &line, start, reason.discs);
                named += 1;
                continue;
            }
            let began = Instant::now();
            let plan = plan(&mut solver, positions[ply], columns[ply], reason, &NEVER);
            times.push(began.elapsed());
            let plan = plan.unwrap().unwrap();
            // Many games go wrong in the same opening.
            if confirmed.insert(format!("{:?} {reason:?} {plan:?}", &moves[..=ply])) {
                confirm(&mut judge, &moves[..=ply], reason, &plan);
            }
            turns += plan.line.len().div_ceil(2);
            if let Some((rule, _)) = plan.follow_up {
                rules += 1;
                ruled_turns += (plan.line.len() - usize::from(rule - plan.start)) / 2;
            }
        }
    }
    times.sort_unstable();
    let (plans, planning) = (times.len(), times.iter().sum::<Duration>());
    assert!(plans > 0 && ruled_turns * 3 > turns, "{plans} plans: {ruled_turns} of {turns}");
    println!("{games} games: {named} named reasons, {plans} plans, {} different", confirmed.len());
    println!("{rules} have a rule, which spares {ruled_turns} of the winners' {turns} moves");
    println!("95% of plans within {:?}; the slowest {:?}", times[plans * 95 / 100], times.last());
    println!("plans took {planning:?}, and the rest of the reviews {reviewing:?}");
    println!("the judge was asked {:?} early and late questions", judge.asked);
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

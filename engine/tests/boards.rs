//! The rules, the solver, the levels and the coach on all twenty boards.

mod common;

use std::collections::HashSet;
use std::num::NonZero;

use common::{NEVER, estimate, is_won, moves, seeded, wins};
use cuatro_engine::internal::coach::{Kind, discs_to_end, explain_game};
use cuatro_engine::internal::{Board, Strength, nodes, spar, within};
use cuatro_engine::{Cell, Level, Outcome, Position, Side, SolveError, Solver};
use rand::Rng;
use rand::seq::IteratorRandom;

/// The score of a win with the game's `nth` disc.
fn win_score(board: Board, nth: u8) -> i8 {
    ((board.cell_count() + 2 - nth) / 2).cast_signed()
}

/// Every move to the end of the game, with no table and no knowledge of threats.
fn minimax(position: Position, mut alpha: i8, beta: i8) -> i8 {
    match position.outcome() {
        Some(Outcome::Win(_)) => -win_score(position.board(), position.ply()),
        Some(Outcome::Draw) => 0,
        None => {
            for (_, next) in moves(position) {
                alpha = alpha.max(-minimax(next, -beta, -alpha));
                if alpha >= beta {
                    break;
                }
            }
            alpha
        }
    }
}

/// A random unfinished position with `empty` cells left, in which no win was ever on offer.
fn endgame(board: Board, empty: u8, rng: &mut impl Rng) -> Position {
    let mut line = vec![board.empty()];
    while line.len() <= usize::from(board.cell_count() - empty) {
        let next = moves(line[line.len() - 1]).map(|(_, next)| next);
        match next.filter(|&next| next.outcome().is_none() && wins(next).is_empty()).choose(rng) {
            Some(next) => line.push(next),
            None => line.truncate(rng.random_range(1..=line.len())),
        }
    }
    line[line.len() - 1]
}

#[test]
fn a_game_ends_where_a_walk_over_the_cells_finds_four() {
    let mut rng = seeded(1);
    for board in Board::all().cycle().take(2000) {
        let mut position = board.empty();
        while let Some((column, next)) = moves(position).choose(&mut rng) {
            let (x, y, side) = (column.get(), next.height(column), position.side_to_move());
            let run = |dx: i8, dy: i8| {
                let cell = |n| Cell {
                    column: x.wrapping_add_signed(n * dx),
                    row: y.wrapping_add_signed(n * dy),
                };
                (1..).take_while(|&n| next.at(cell(n)) == Some(side)).count()
            };
            let won = [(1, 0), (0, 1), (1, 1), (1, -1)]
                .iter()
                .any(|&(dx, dy)| run(dx, dy) + run(-dx, -dy) >= 3);
            let full = (next.ply() == board.cell_count()).then_some(Outcome::Draw);
            assert_eq!(next.outcome(), won.then_some(Outcome::Win(side)).or(full), "{next:?}");
            assert!(y <= board.rows() && next.winning_runs().is_empty() != won, "{next:?}");
            position = next;
        }
        assert!(position.outcome().is_some(), "{position:?}");
    }
}

/// One solver takes every board in turn, so a table that mixed them up would show.
#[test]
fn endgames_of_every_board_agree_with_plain_minimax() {
    let (mut rng, mut solver) = (seeded(2), Solver::new(1));
    let mut seen = HashSet::new();
    for board in Board::all().cycle().take(Board::all().count() * 60) {
        let position = endgame(board, rng.random_range(5..=15), &mut rng);
        let score = |column| Some(-minimax(position.play(column).ok()?, -99, 99));
        let expected: Vec<_> = board.each_column().map(score).collect();
        assert_eq!(solver.column_scores(position, &NEVER).unwrap(), expected, "{position:?}");
        seen.extend(expected.iter().flatten().map(|score| (board, score.signum())));
    }
    assert_eq!(seen.len(), 3 * Board::all().count());
}

#[test]
fn the_quick_boards_have_their_known_values() {
    let draws = ["4x4", "4x5", "4x6", "4x7", "5x4", "5x5", "5x6", "5x7", "6x5", "7x4"];
    let mut solver = Solver::new(32);
    let mut score = |board: Board| solver.score(board.empty(), &NEVER).unwrap();
    for name in draws {
        assert_eq!(score(name.parse().unwrap()), 0, "{name}");
    }
    for (name, last_disc) in [("6x4", 24), ("8x4", 32)] {
        let board = name.parse().unwrap();
        assert_eq!(score(board), -win_score(board, last_disc), "{name}");
    }
}

#[test]
fn threads_mirrors_and_the_smallest_table_change_no_score_on_the_big_board() {
    let (mut rng, mut large) = (seeded(3), Solver::new(64));
    let mut team = Solver::new(0).with_threads(NonZero::new(2).unwrap());
    for _ in 0..20 {
        let position = endgame(Board::BIG, 30, &mut rng);
        assert_eq!(team.score(position.mirrored(), &NEVER), large.score(position, &NEVER));
    }
}

#[test]
fn a_budget_stops_the_solver_and_ends_with_its_work() {
    let mut solver = Solver::new(8);
    let opening = within(&mut solver, 5000, |solver| solver.score(Board::BIG.empty(), &NEVER));
    assert_eq!((opening, nodes(&solver)), (Err(SolveError::Stopped), 5000));
    assert_eq!(solver.score("5x4".parse::<Board>().unwrap().empty(), &NEVER), Ok(0));
}

#[test]
fn the_levels_and_the_sparring_rival_play_on_every_board() {
    let (mut rng, weak) = (seeded(4), Strength::new(2).unwrap());
    let mut points = 0;
    for board in Board::all().cycle().take(100) {
        let mut position = board.empty();
        while position.outcome().is_none() {
            let column = match position.side_to_move() {
                Side::First => spar(position, weak, &mut rng, || {}).unwrap().column,
                Side::Second => estimate(position, Level::Medium, &mut rng),
            };
            position = position.play(column).unwrap();
        }
        points += i32::from(is_won(position)) * if position.ply() % 2 == 0 { 1 } else { -1 };
    }
    assert!(points > 60, "Medium is only {points} wins ahead");
}

#[test]
fn a_reason_counts_the_discs_of_its_line_on_every_board() {
    let (mut rng, mut solver, mut kinds) = (seeded(5), Solver::new(8), HashSet::new());
    for board in Board::all().cycle().take(200) {
        let (mut positions, mut played) = (vec![board.empty()], Vec::new());
        while let Some(&position) = positions.last().filter(|it| it.outcome().is_none()) {
            let column = estimate(position, Level::Medium, &mut rng);
            positions.push(position.play(column).unwrap());
            played.push(column);
        }
        let first = board.cell_count().saturating_sub(22).min(played.len() as u8);
        let mut judge = |ply: usize| match ply < first.into() {
            true => Vec::new(),
            false => solver.column_scores(positions[ply], &NEVER).unwrap(),
        };
        let scores: Vec<_> = (0..played.len()).map(&mut judge).collect();
        let game: Vec<_> = played.iter().copied().zip(scores.iter().map(Vec::as_slice)).collect();
        let explained = explain_game(&mut solver, board, &game, first, &NEVER).unwrap();
        for (ply, reason) in explained.reasons.iter().enumerate() {
            let Some(reason) = reason else { continue };
            let score = scores[ply][usize::from(played[ply].get() - 1)].unwrap();
            let end = reason.line.iter().fold(positions[ply + 1], |at, &it| at.play(it).unwrap());
            assert_eq!(is_won(end), score != 0, "{board}: {reason:?}");
            if score < 0 {
                assert_eq!(-score, win_score(board, end.ply()));
                assert_eq!(
                    usize::from(discs_to_end(positions[ply], score)),
                    reason.line.len().div_ceil(2)
                );
            }
            kinds.insert(reason.kind);
        }
    }
    assert!(kinds.contains(&Kind::Deep) && kinds.len() > 3, "{kinds:?}");
}

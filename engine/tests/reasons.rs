//! Reasons, lessons and hints, against a naive checker.

mod common;
#[path = "common/naive.rs"]
mod naive;
#[path = "common/players.rs"]
mod players;

use std::collections::BTreeMap;

use common::{NEVER, position};
use cuatro_engine::internal::Board;
use cuatro_engine::internal::coach::{
    Explained, HintKind, Kind, Reason, TrapKind, best_line, discs_to_end, explain_game, hint,
    threats,
};
use cuatro_engine::{Cell, Column, Level, Outcome, Position, Side, Solver};
use naive::{Grid, Spot};
use players::Player;

type Scores = [Option<i8>; 7];

fn columns(moves: &str) -> Vec<Column> {
    moves.bytes().map(|digit| Column::new(digit - b'0').unwrap()).collect()
}

fn numbers(line: &[Column]) -> Vec<i32> {
    line.iter().map(|column| column.get().into()).collect()
}

fn spots(cells: &[Cell]) -> Vec<Spot> {
    cells.iter().map(|cell| (cell.column.into(), cell.row.into())).collect()
}

fn review(solver: &mut Solver, game: &[Column], given: u8) -> (Vec<(Column, Scores)>, Explained) {
    let before = |ply| game[..ply].iter().fold(Position::default(), |at, &it| at.play(it).unwrap());
    let scored = |ply| (game[ply], solver.columns(before(ply), &NEVER).unwrap());
    let mut moves: Vec<_> = (0..game.len()).rev().map(scored).collect();
    moves.reverse();
    let scored: Vec<_> = moves.iter().map(|(column, scores)| (*column, &scores[..])).collect();
    let explained = explain_game(solver, Board::CLASSIC, &scored, given, &NEVER).unwrap();
    (moves, explained)
}

/// The kind that the protocol promises wherever it holds.
fn oversight(grid: &Grid, played: i32) -> Option<Kind> {
    let (after, rival) = (grid.after(&[played]), 1 - grid.mover());
    let (column, row) = grid.landing(played);
    let had_a_way_out = grid.open().into_iter().any(|it| !grid.after(&[it]).forces_win(1));
    if after.winner.is_some() {
        None
    } else if grid.forces_win(1) {
        Some(Kind::MissedFour)
    } else if had_a_way_out && grid.winning_spots(rival).iter().any(|spot| spot.0 != played) {
        Some(Kind::MissedBlock)
    } else {
        (had_a_way_out && grid.makes_four((column, row + 1), rival)).then_some(Kind::OpenedDoor)
    }
}

/// Panics unless the board bears out all that `reason` says.
fn confirm(grid: &Grid, played: i32, scores: &Scores, reason: &Reason) {
    let (after, mover) = (grid.after(&[played]), grid.mover());
    let (line, better) = (numbers(&reason.line), numbers(&reason.better));
    let score = |column: i32| scores[column as usize - 1].unwrap();
    assert!(score(better[0]) > score(played));
    assert_eq!(Some(score(better[0])), scores.iter().flatten().copied().max());
    let answers = numbers(&reason.answers);
    assert!(answers.contains(&better[0]));
    assert!(answers.iter().all(|&it| score(it) > score(played)));
    // A move that lost is put right by any that does not. Otherwise the best outcome must be kept.
    let defends = reason.kind != Kind::Deep && !reason.kind.is_missed_win();
    let needed = if defends { score(better[0]).signum().min(0) } else { score(better[0]).signum() };
    assert!(answers.iter().all(|&it| score(it).signum() >= needed));
    let end = after.after(&line);
    let expected = [Some(1 - mover), None, Some(mover)][(score(played).signum() + 1) as usize];
    assert!(end.is_over() && end.winner == expected);
    if reason.kind == Kind::Deep {
        assert_ne!(score(better[0]).signum(), score(played).signum());
        assert!(reason.discs > 4 && reason.cells.is_empty());
        return;
    }

    let missed = reason.kind.is_missed_win();
    let (start, proof) = if missed { (grid, &better) } else { (&after, &line) };
    let winner = start.mover();
    assert_eq!(start.after(proof).winner, Some(winner));
    assert_eq!(proof.len(), 2 * usize::from(reason.discs) - 1);
    if reason.discs <= 4 {
        assert!(start.wins_by(proof[0], reason.discs) && !start.forces_win(reason.discs - 1));
        let escaped = match missed {
            true => !grid.wins_by(played, reason.discs),
            false => !grid.after(&better[..1]).forces_win(reason.discs),
        };
        assert!(escaped);
    }
    let shown = start.after(&proof[..proof.len().saturating_sub(2)]);
    if reason.discs > 1 {
        let verb = if missed { "Missed" } else { "Allowed" };
        assert_eq!(format!("{:?}", reason.kind), format!("{verb}{}", shown.trap().unwrap()));
    }

    let threats = spots(&reason.threats);
    assert!(threats.iter().all(|&it| shown.at(it).is_none() && shown.makes_four(it, winner)));
    match (reason.kind, &threats[..]) {
        (Kind::MissedFour | Kind::MissedBlock, &[at]) => assert_eq!(grid.landing(at.0), at),
        (Kind::OpenedDoor, &[at]) => assert_eq!(after.landing(played), at),
        (Kind::AllowedDoubleThreat | Kind::MissedDoubleThreat, _) => {
            assert_eq!(threats, shown.winning_spots(winner));
        }
        (Kind::AllowedStackedThreats | Kind::MissedStackedThreats, &[low, high]) => {
            assert_eq!((shown.landing(low.0), (low.0, low.1 + 1)), (low, high));
        }
        (Kind::AllowedZugzwang | Kind::MissedZugzwang, &[at]) => {
            assert_eq!(shown.landing(at.0).1 + 1, at.1);
        }
        other => panic!("{other:?}"),
    }
    let mut cells: Vec<_> = threats.iter().flat_map(|&it| shown.joined(it, winner)).collect();
    cells.sort_unstable();
    cells.dedup();
    assert_eq!(spots(&reason.cells), [threats, cells].concat());
}

/// `REASON_GAMES=200` gives the figures in docs/players/coach.md.
#[test]
fn a_naive_checker_confirms_every_reason_and_most_losses_have_a_near_lesson() {
    let games = std::env::var("REASON_GAMES").map_or(30, |games| games.parse().unwrap());
    let weak = [
        Player::Novice,
        Player::Level(Level::Easy),
        Player::Sparring(2),
        Player::Sparring(4),
        Player::Level(Level::Medium),
    ];
    let (mut solver, mut kinds) = (Solver::new(64), BTreeMap::new());
    let (mut losses, mut taught) = (0, 0);
    for seed in 0..games {
        let (game, outcome) = players::play(weak[seed % 4], weak[seed / 4 % 5], seed as u64);
        let (moves, explained) = review(&mut solver, &game, 0);
        let played = numbers(&game);
        for (ply, reason) in explained.reasons.iter().enumerate() {
            let (grid, scores) = (Grid::default().after(&played[..ply]), &moves[ply].1);
            let kind = reason.as_ref().map(|reason| reason.kind);
            let plain = kind.filter(|&kind| kind <= Kind::OpenedDoor);
            assert_eq!(plain, oversight(&grid, played[ply]), "{played:?} at {ply}");
            let sign = |score: Option<i8>| score.unwrap().signum();
            let kept =
                sign(scores[played[ply] as usize - 1]) == sign(*scores.iter().max().unwrap());
            assert!(kept || reason.is_some(), "{played:?} at {ply}");
            if let Some(reason) = reason {
                confirm(&grid, played[ply], scores, reason);
                *kinds.entry(reason.kind).or_insert(0) += 1;
            }
        }
        if let Outcome::Win(winner) = outcome {
            let lesson = explained.lessons[usize::from(winner == Side::First)];
            let reason = lesson.and_then(|ply| explained.reasons[usize::from(ply)].as_ref());
            let shows = |it: &Reason| it.kind == Kind::MissedFour || !it.kind.is_missed_win();
            losses += 1;
            taught += i32::from(reason.is_some_and(|it| it.discs <= 4 && shows(it)));
        }
    }
    println!("{kinds:?}\n{taught} of {losses} losses in {games} games have a near, named lesson");
    assert!(taught * 10 >= losses * 9);
}

#[test]
fn the_lesson_is_the_missed_block_though_the_game_was_lost_before() {
    let (moves, explained) = review(&mut Solver::new(16), &columns("454415741575"), 0);
    assert!(moves[10].1.iter().flatten().all(|&score| score < 0));
    assert_eq!(explained.lessons[0], Some(10));
    let reason = explained.reasons[10].as_ref().unwrap();
    assert_eq!((reason.kind, &reason.line), (Kind::MissedBlock, &columns("5")));
    assert_eq!(spots(&reason.cells), [(5, 4), (5, 1), (5, 2), (5, 3)]);
}

#[test]
fn a_line_takes_the_most_central_of_the_best_moves() {
    let (mut rng, mut solver) = (common::seeded(1), Solver::new(16));
    let mut choices = 0;
    for ply in 10..30 {
        let mut position = common::quiet_position(&mut rng, ply);
        for played in best_line(&mut solver, position, &[], &NEVER).unwrap() {
            let scores = solver.columns(position, &NEVER).unwrap();
            let top = scores.into_iter().max().unwrap();
            assert_eq!(scores[usize::from(played.get()) - 1], top, "{position:?}");
            let equals: Vec<_> =
                (1..=7_u8).filter(|&it| scores[usize::from(it) - 1] == top).collect();
            // A threat is blocked even when all moves lose as soon.
            if equals.len() > 1 && discs_to_end(position, top.unwrap()) > 1 {
                choices += 1;
                assert!(equals.iter().all(|it| it.abs_diff(4) >= played.get().abs_diff(4)));
            }
            position = position.play(played).unwrap();
        }
    }
    assert!(choices >= 20, "{choices}");
}

#[test]
fn a_move_is_not_blamed_where_all_lose_at_once() {
    let (_, explained) = review(&mut Solver::new(16), &columns("4455376"), 0);
    assert_eq!((&explained.reasons[5], explained.lessons[1]), (&None, Some(3)));
    let reason = explained.reasons[3].as_ref().unwrap();
    assert_eq!(reason.kind, Kind::AllowedDoubleThreat);
    // It keeps to the game's third disc, but shows a block rather than the move that gave up.
    assert!(["326", "362"].map(columns).contains(&reason.line));
}

#[test]
fn given_discs_have_no_reasons() {
    let (_, explained) = review(&mut Solver::new(16), &columns("1212121"), 6);
    assert_eq!(explained, Explained { reasons: vec![None; 7], lessons: [None; 2] });
}

#[test]
fn a_hint_gives_the_plainest_reason() {
    let mut solver = Solver::new(16);
    for (moves, kind, allowed) in [
        ("121212", HintKind::Four, "1"),
        ("12121", HintKind::Block, "1"),
        ("4455", HintKind::Sets(TrapKind::DoubleThreat), "36"),
        ("445", HintKind::Avoids(Kind::AllowedDoubleThreat), "36"),
        ("44553", HintKind::Hopeless, "1234567"),
        ("", HintKind::Deep, "4"),
    ] {
        let hint = hint(&mut solver, position(moves), &NEVER).unwrap();
        assert_eq!(hint.kind, kind, "{moves}");
        assert!(columns(allowed).contains(&hint.column), "{moves}");
    }
}

#[test]
fn threats_are_the_cells_that_would_make_four() {
    let mut rng = common::seeded(1);
    for seed in 0..200 {
        let (game, _) = players::play(Player::Novice, Player::Novice, seed);
        let game = &game[..rand::Rng::random_range(&mut rng, 0..game.len())];
        let grid = Grid::default().after(&numbers(game));
        let at = game.iter().fold(Position::default(), |at, &column| at.play(column).unwrap());
        for (side, number) in [(Side::First, 0), (Side::Second, 1)] {
            let own = threats(at).into_iter().filter(|threat| threat.side == side);
            let all = (1..=7).flat_map(|column| (1..=6).map(move |row| (column, row)));
            let expected = all.filter(|&it| grid.at(it).is_none() && grid.makes_four(it, number));
            let found = spots(&own.map(|threat| threat.cell).collect::<Vec<_>>());
            assert_eq!(found, expected.collect::<Vec<_>>());
        }
    }
}

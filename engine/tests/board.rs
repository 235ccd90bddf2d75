//! The rules, against known counts and a naive grid.

mod common;

use std::collections::{BTreeSet, HashSet};

use common::{moves, position, quiet_position, seeded};
use cuatro_engine::{Cell, Column, MovesErrorKind, Outcome, PlayError, Position, Side};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::Rng;

/// The board as one would first write it: a stack of discs for each column.
#[derive(Default)]
struct Grid([Vec<Side>; 7]);

impl Grid {
    fn at(&self, cell: Cell) -> Option<Side> {
        let stack = self.0.get(usize::from(cell.column).checked_sub(1)?)?;
        stack.get(usize::from(cell.row).checked_sub(1)?).copied()
    }

    fn discs(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    fn winning_cells(&self) -> BTreeSet<Cell> {
        let whole = |line: &[Cell; 4]| {
            line.iter().all(|&cell| self.at(cell).is_some() && self.at(cell) == self.at(line[0]))
        };
        lines().into_iter().filter(whole).flatten().collect()
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.winning_cells().first() {
            Some(&cell) => self.at(cell).map(Outcome::Win),
            None => (self.discs() == 42).then_some(Outcome::Draw),
        }
    }

    fn play(&mut self, column: u8) -> Result<(), PlayError> {
        let side = [Side::First, Side::Second][self.discs() % 2];
        match (self.outcome(), &mut self.0[usize::from(column) - 1]) {
            (Some(_), _) => return Err(PlayError::GameOver),
            (None, stack) if stack.len() == 6 => return Err(PlayError::ColumnFull),
            (None, stack) => stack.push(side),
        }
        Ok(())
    }
}

/// The board's cells and a border around them.
fn cells() -> impl Iterator<Item = Cell> {
    (0..=8).flat_map(|column| (0..=7).map(move |row| Cell { column, row }))
}

fn lines() -> Vec<[Cell; 4]> {
    let from = |start: Cell| {
        [(1, 0), (0, 1), (1, 1), (1, -1)].map(|(across, up)| {
            [0, 1, 2, 3].map(|step| Cell {
                column: start.column.wrapping_add_signed(across * step),
                row: start.row.wrapping_add_signed(up * step),
            })
        })
    };
    let inside = |cell: &Cell| (1..=7).contains(&cell.column) && (1..=6).contains(&cell.row);
    cells().flat_map(from).filter(|line| line.iter().all(inside)).collect()
}

#[test]
fn position_counts_are_the_known_ones() {
    let mut layer = HashSet::from([Position::default()]);
    for count in [7, 49, 238, 1120, 4263, 16422, 54859, 184275, 558186] {
        layer = layer.into_iter().flat_map(moves).map(|(_, next)| next).collect();
        assert_eq!(layer.len(), count);
    }
}

#[test]
fn all_69_lines_win_and_nothing_else_does() {
    let (mut rng, mut seen) = (seeded(1), BTreeSet::new());
    for _ in 0..2000 {
        let ply = rng.random_range(6..36);
        for (_, next) in moves(quiet_position(&mut rng, ply)).flat_map(|(_, next)| moves(next)) {
            for run in next.winning_runs() {
                seen.extend(run.windows(4).map(<[Cell]>::to_vec));
            }
        }
    }
    assert_eq!(seen.len(), 69);
    assert_eq!(seen, lines().into_iter().map(Vec::from).collect());
}

#[test]
fn five_in_a_row_is_one_run() {
    let won = position("112244553");
    assert_eq!(won.outcome(), Some(Outcome::Win(Side::First)));
    assert_eq!(won.winning_runs(), [[1, 2, 3, 4, 5].map(|column| Cell { column, row: 1 })]);
}

#[test]
fn a_line_made_by_the_last_disc_wins() {
    let full = position("211131416572345677654327654322345677654321");
    assert_eq!((full.ply(), full.outcome()), (42, Some(Outcome::Win(Side::Second))));
}

#[test]
fn a_full_board_with_no_line_is_a_draw() {
    let full = quiet_position(&mut seeded(1), 41);
    let (_, full) = moves(full).next().unwrap();
    assert_eq!((full.outcome(), full.winning_runs().len()), (Some(Outcome::Draw), 0));
}

#[test]
fn a_bad_move_string_names_the_move_at_fault() {
    for (moves, kind, message) in [
        ("448", MovesErrorKind::NotAColumn, "move 3: '8' is not a column from 1 to 7"),
        ("0", MovesErrorKind::NotAColumn, "move 1: '0' is not a column from 1 to 7"),
        ("4\x1b", MovesErrorKind::NotAColumn, r"move 2: '\u{1b}' is not a column from 1 to 7"),
        ("4444444", MovesErrorKind::ColumnFull, "move 7: column 4 is full"),
        ("12121212", MovesErrorKind::GameOver, "move 8: the game is already over"),
    ] {
        let error = Position::from_moves(moves).unwrap_err();
        assert_eq!((error.kind(), error.to_string().as_str()), (kind, message));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_bitboard_agrees_with_a_grid(columns in prop::collection::vec(1..=7_u8, 0..90)) {
        let (mut position, mut grid) = (Position::default(), Grid::default());
        for number in columns {
            let column = Column::new(number).unwrap();
            let played = position.play(column);
            prop_assert_eq!(played.err(), grid.play(number).err());
            position = played.unwrap_or(position);
            prop_assert_eq!(position.outcome(), grid.outcome());
            prop_assert_eq!(usize::from(position.ply()), grid.discs());
            let height = grid.0[usize::from(number) - 1].len();
            prop_assert_eq!(usize::from(position.height(column)), height);
        }
        let marked: BTreeSet<Cell> = position.winning_runs().into_iter().flatten().collect();
        prop_assert_eq!(marked, grid.winning_cells());
        for cell in cells() {
            prop_assert_eq!(position.at(cell), grid.at(cell));
            let opposite = Cell { column: 8 - cell.column, ..cell };
            prop_assert_eq!(position.mirrored().at(opposite), grid.at(cell));
        }
    }

    #[test]
    fn any_text_is_read_up_to_its_first_fault(text in "[1-7]{0,50}(.|\\s|[0-9]){0,4}") {
        let mut grid = Grid::default();
        let fault = text.chars().position(|written| {
            !('1'..='7').contains(&written) || grid.play(written as u8 - b'0').is_err()
        });
        match Position::from_moves(&text) {
            Ok(position) => prop_assert_eq!((fault, usize::from(position.ply())), (None, text.len())),
            Err(error) => {
                prop_assert_eq!(fault, Some(error.move_number() - 1));
                prop_assert!(!error.to_string().contains(char::is_control));
            }
        }
    }
}

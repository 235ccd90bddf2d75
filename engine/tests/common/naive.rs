//! A second opinion on reasons and puzzles: a grid of characters and brute force, sharing no code
//! with the engine.

#![allow(dead_code, reason = "each test file uses its own part")]

/// `(column, row)`, both from 1.
pub type Spot = (i32, i32);

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Grid {
    columns: [Vec<u8>; 7],
    discs: usize,
    /// Who has made four.
    pub winner: Option<u8>,
}

impl Grid {
    pub fn after(&self, line: &[i32]) -> Self {
        let mut grid = self.clone();
        for &column in line {
            assert!(grid.winner.is_none() && grid.open().contains(&column), "illegal: {line:?}");
            let (spot, side) = (grid.landing(column), grid.mover());
            grid.winner = grid.makes_four(spot, side).then_some(side);
            grid.columns[column as usize - 1].push(side);
            grid.discs += 1;
        }
        grid
    }

    pub fn mover(&self) -> u8 {
        (self.discs % 2) as u8
    }

    pub fn is_over(&self) -> bool {
        self.winner.is_some() || self.discs == 42
    }

    pub fn at(&self, (column, row): Spot) -> Option<u8> {
        let column = self.columns.get(usize::try_from(column - 1).ok()?)?;
        column.get(usize::try_from(row - 1).ok()?).copied()
    }

    pub fn landing(&self, column: i32) -> Spot {
        (column, self.columns[column as usize - 1].len() as i32 + 1)
    }

    pub fn open(&self) -> Vec<i32> {
        (1..=7).filter(|&column| self.landing(column).1 <= 6).collect()
    }

    /// The discs of `side` that a disc of its own on `spot` would join in lines of four or more.
    pub fn joined(&self, spot: Spot, side: u8) -> Vec<Spot> {
        let ray = |(dx, dy): Spot| {
            let spots = (1..).map(move |step| (spot.0 + step * dx, spot.1 + step * dy));
            spots.take_while(move |&next| self.at(next) == Some(side))
        };
        let run = |(dx, dy): Spot| ray((dx, dy)).chain(ray((-dx, -dy)));
        let directions = [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter();
        directions.filter(|&direction| run(direction).count() >= 3).flat_map(run).collect()
    }

    pub fn makes_four(&self, spot: Spot, side: u8) -> bool {
        spot.1 <= 6 && !self.joined(spot, side).is_empty()
    }

    /// The playable spots where `side` would make four.
    pub fn winning_spots(&self, side: u8) -> Vec<Spot> {
        let spots = self.open().into_iter().map(|column| self.landing(column));
        spots.filter(|&spot| self.makes_four(spot, side)).collect()
    }

    /// Whether the side to move wins within `discs` of its own, whatever the rival does.
    pub fn forces_win(&self, discs: u8) -> bool {
        if self.is_over() || discs == 0 {
            return false;
        }
        !self.winning_spots(self.mover()).is_empty()
            || (discs > 1 && self.open().into_iter().any(|column| self.wins_by(column, discs)))
    }

    /// The same, beginning with `column`.
    pub fn wins_by(&self, column: i32, discs: u8) -> bool {
        let next = self.after(&[column]);
        if next.is_over() {
            return next.winner.is_some();
        }
        next.open().into_iter().all(|reply| next.after(&[reply]).forces_win(discs - 1))
    }

    /// What leaves the side to move with no move that lasts, if anything does.
    pub fn trap(&self) -> Option<&'static str> {
        if self.open().into_iter().any(|column| !self.after(&[column]).forces_win(1)) {
            return None;
        }
        Some(match self.winning_spots(1 - self.mover()).len() {
            0 => "Zugzwang",
            1 => "StackedThreats",
            _ => "DoubleThreat",
        })
    }
}

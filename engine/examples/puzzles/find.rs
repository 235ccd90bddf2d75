//! Whether a position is a puzzle, and how hard.

use cuatro_engine::internal::coach::{Kind, NEAR, Trap, TrapKind, puzzle::Puzzle, threats};
use cuatro_engine::internal::{Search, Stopped};
use cuatro_engine::{Column, Outcome, Position};

pub const MAX_DISCS: u8 = 8;
const CENTRE_FIRST: [usize; 7] = [3, 2, 4, 1, 5, 0, 6];

/// A puzzle and its depth: the discs of the win, or of the rival's after the best wrong move.
type Found = Result<Option<(Puzzle, u8)>, Stopped>;

pub struct Finder<'a, 'table> {
    pub search: &'a dyn Fn() -> Search<'table>,
    /// Whether there is room for a puzzle of this theme and depth.
    pub wanted: &'a dyn Fn(Kind, u8) -> bool,
}

impl Finder<'_, '_> {
    pub fn puzzle(&self, moves: &[Column], position: Position) -> Found {
        // With a single open column there is nothing to find.
        if children(position).count() < 2 {
            return Ok(None);
        }
        match self.discs_to_win(position)? {
            Some(discs) => self.win(moves, position, discs),
            None => self.save(moves, position),
        }
    }

    fn win(&self, moves: &[Column], position: Position, discs: u8) -> Found {
        let Some(solution) = self.line(position, discs, true)? else { return Ok(None) };
        let theme = Trap::ending(position, &solution)
            .map_or(Kind::MissedFour, |trap| Kind::missed(trap.kind));
        let (mut at, mut rating) = (position, 400 + 8 * u16::from(position.ply()));
        for turn in solution.chunks_exact(2) {
            let next = play(at, turn[0]);
            // A block is easy to find, and a threat narrows the choice. A quiet move is the
            // hardest.
            rating += match (must_block(at), must_block(next)) {
                (true, _) => 70,
                (_, true) => 190,
                _ => 100 + 30 * children(at).count() as u16,
            };
            at = play(next, turn[1]);
        }
        let rating = (rating + if discs > 1 { 150 } else { 0 }).min(2500);
        Ok(self.keep(Puzzle { moves: moves.to_vec(), solution, theme, rating }, discs))
    }

    /// One move does not lose, and all the others lose soon enough to be seen.
    fn save(&self, moves: &[Column], position: Position) -> Found {
        let (mut saves, mut slowest) = (Vec::new(), None::<(u8, Position)>);
        for (column, next) in children(position) {
            match self.discs_to_win(next)? {
                Some(discs) if slowest.is_some_and(|(most, _)| most >= discs) => {}
                Some(discs) => slowest = Some((discs, next)),
                None if saves.is_empty() => saves.push(column),
                None => return Ok(None),
            }
        }
        let (&[column], Some((discs, wrong))) = (&saves[..], slowest) else { return Ok(None) };
        let line = self.line(wrong, discs, false)?.unwrap_or_default();
        let (theme, base) = match Trap::ending(wrong, &line).map(|trap| trap.kind) {
            None if must_block(position) => (Kind::MissedBlock, 450),
            None => (Kind::OpenedDoor, 500),
            Some(trap) if discs <= NEAR || trap == TrapKind::Zugzwang => (Kind::allowed(trap), 600),
            Some(_) => return Ok(None),
        };
        let next = play(position, column);
        if !(self.wanted)(theme, discs) || next.outcome().is_some() || self.reaches(next, 1)? {
            return Ok(None);
        }
        let choices = children(position).count() as u16;
        let rating =
            base + 6 * u16::from(position.ply()) + (90 + 30 * choices) * (u16::from(discs) - 1);
        Ok(self.keep(Puzzle { moves: moves.to_vec(), solution: saves, theme, rating }, discs))
    }

    fn keep(&self, mut puzzle: Puzzle, depth: u8) -> Option<(Puzzle, u8)> {
        puzzle.rating = puzzle.rating.min(2500);
        (self.wanted)(puzzle.theme, depth).then_some((puzzle, depth))
    }

    /// The win in `discs` against the longest defence. If it must be `unique`, `None` where a
    /// step before the last has two moves that win as fast.
    fn line(
        &self,
        mut position: Position,
        discs: u8,
        unique: bool,
    ) -> Result<Option<Vec<Column>>, Stopped> {
        let mut line = Vec::new();
        for left in (1..discs).rev() {
            let mut right = Vec::new();
            for (column, next) in children(position) {
                if next.outcome().is_none()
                    && !self.reaches(next, 1 - win_in(position, left + 1))?
                {
                    right.push((column, next));
                }
            }
            if unique && right.len() > 1 {
                return Ok(None);
            }
            let (column, next) = right[0];
            let mut defences = Vec::new();
            for (defence, after) in children(next) {
                if left == 1 || !self.reaches(after, win_in(after, left - 1))? {
                    defences.push((defence, after));
                }
            }
            // If every defence loses at once, prefer a block, since that is what a person would
            // try.
            defences.sort_by_key(|&(defence, _)| !is_block(next, defence));
            line.extend([column, defences[0].0]);
            position = defences[0].1;
        }
        let won = |(_, next): &(Column, Position)| matches!(next.outcome(), Some(Outcome::Win(_)));
        line.extend(children(position).find(won).map(|(column, _)| column));
        Ok(Some(line))
    }

    /// How many discs the side to move needs to win, if it is few enough to make a puzzle.
    fn discs_to_win(&self, position: Position) -> Result<Option<u8>, Stopped> {
        if position.outcome().is_some() {
            return Ok(None);
        }
        // On an open board, a long win is slow to find and has too many branches for a person to
        // follow.
        let most = (position.ply() / 3).clamp(NEAR - 1, MAX_DISCS);
        for discs in (1..=most).take_while(|&discs| win_in(position, discs) > 0) {
            if self.reaches(position, win_in(position, discs))? {
                return Ok(Some(discs));
            }
        }
        Ok(None)
    }

    fn reaches(&self, position: Position, target: i32) -> Result<bool, Stopped> {
        (self.search)().reaches(position, target)
    }
}

/// The score of a win by the side to move with `discs` more discs.
fn win_in(position: Position, discs: u8) -> i32 {
    22 - i32::from(position.ply() / 2 + discs)
}

fn children(position: Position) -> impl Iterator<Item = (Column, Position)> {
    let columns = CENTRE_FIRST.into_iter().map(|index| Column::ALL[index]);
    columns.filter_map(move |column| Some((column, position.play(column).ok()?)))
}

fn play(position: Position, column: Column) -> Position {
    position.play(column).expect("the line is legal")
}

fn is_block(position: Position, column: Column) -> bool {
    let landing = (column.get(), position.height(column) + 1);
    let mut rivals = threats(position).into_iter().filter(|it| it.side != position.side_to_move());
    rivals.any(|threat| (threat.cell.column, threat.cell.row) == landing)
}

fn must_block(position: Position) -> bool {
    Column::ALL.into_iter().any(|column| is_block(position, column))
}

//! A puzzle of either kind, as the routes see it.

use cuatro_engine::{
    self as engine, Position,
    internal::coach::puzzle::{BadLine, Progress, Puzzle},
};
use cuatro_protocol::{Column, ErrorCode, Failure, Mode, Seat, coach, coach::Goal};

use super::{Own, built_in};
use crate::{
    base::board::to_engine,
    coach::{Coach, stored, wire},
    net::Answer,
    rooms::games,
};

pub enum Task {
    BuiltIn(&'static Puzzle),
    Own(Box<Own>),
}

fn bad_line(why: impl std::fmt::Display) -> Failure {
    Failure::new(ErrorCode::BadLine, format!("That is no attempt at this puzzle: {why}."))
}

/// The columns of a line, as typed: spaces and commas between them do not matter.
pub fn parse(line: &str) -> Result<Vec<engine::Column>, Failure> {
    let written = line.chars().filter(|&it| !it.is_whitespace() && it != ',').zip(1..);
    let column = |(digit, number)| {
        let why = || bad_line(format!("move {number} of the line is not a column from 1 to 7"));
        Column::from_digit(digit).map(to_engine).ok_or_else(why)
    };
    written.map(column).collect()
}

impl Task {
    pub async fn find(coach: &Coach, id: &str) -> Answer<Self> {
        let Some((game, ply)) = Own::parse_id(id) else {
            return Ok(Self::BuiltIn(built_in::find(id).ok_or(ErrorCode::NoSuchPuzzle)?));
        };
        // PostgreSQL fails on some strings, such as one with a NUL, so anything unlike our ids is not looked up.
        let ours = game.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let game = if ours { games::queries::game(&coach.db, game).await? } else { None };
        let game = game.filter(|game| !matches!(game.mode, Mode::Local | Mode::Practice));
        let game = game.filter(|game| game.moves.board().is_classic());
        let game = game.ok_or(ErrorCode::NoSuchPuzzle)?;
        let own = stored::one(&coach.db, &game.id).await?.and_then(|stored| {
            Some(Own::new(&game, ply, stored.review.moves.get(usize::from(ply))?.reason.as_ref()?))
        });
        Ok(Self::Own(own.ok_or(ErrorCode::NoSuchPuzzle)?.into()))
    }

    pub fn id(&self) -> String {
        match self {
            Self::BuiltIn(puzzle) => built_in::id(puzzle),
            Self::Own(own) => own.id(),
        }
    }

    pub fn rating(&self) -> Option<u16> {
        match self {
            Self::BuiltIn(puzzle) => Some(puzzle.rating),
            Self::Own(_) => None,
        }
    }

    pub fn is_daily(&self, day: u32) -> bool {
        matches!(self, Self::BuiltIn(puzzle) if *puzzle == built_in::daily(day))
    }

    pub fn is_save(&self) -> bool {
        matches!(self, Self::BuiltIn(puzzle) if !puzzle.is_win())
    }

    pub fn shown(&self, today: u32) -> coach::Puzzle {
        match self {
            Self::BuiltIn(puzzle) => coach::Puzzle {
                id: self.id(),
                moves: wire::line(&puzzle.moves),
                starter: Seat::One,
                goal: if puzzle.is_win() { Goal::Win } else { Goal::Save },
                discs: puzzle.discs(),
                theme: wire::mistake(puzzle.theme),
                rating: Some(puzzle.rating.into()),
                daily: self.is_daily(today),
                game: None,
            },
            Self::Own(own) => coach::Puzzle {
                id: self.id(),
                moves: own.moves.as_str().to_owned(),
                starter: own.starter,
                goal: Goal::Better,
                discs: 1,
                theme: own.reason.kind,
                game: Some(own.game.clone()),
                daily: false,
                rating: None,
            },
        }
    }

    pub fn solution(&self) -> Vec<engine::Column> {
        match self {
            Self::BuiltIn(puzzle) => puzzle.solution.clone(),
            Self::Own(own) => parse(&own.reason.better).unwrap_or_default(),
        }
    }

    /// The right move after `line`, which must be the solution so far.
    pub fn hint(&self, line: &[engine::Column]) -> Result<engine::Column, Failure> {
        let solution = self.solution();
        let next = solution.get(line.len()).filter(|_| line.len().is_multiple_of(2));
        let next = next.filter(|_| solution.starts_with(line));
        next.copied()
            .ok_or_else(|| bad_line("a hint needs the right moves so far, with their replies"))
    }

    pub fn judge(&self, line: &[engine::Column]) -> Result<Progress, Failure> {
        let judged = match (self, line) {
            (Self::BuiltIn(puzzle), _) => puzzle.judge(line),
            (Self::Own(_), []) => Err(BadLine::NoMove),
            (Self::Own(own), &[column]) => match own.moves.position().play(column) {
                Err(_) => Err(BadLine::ColumnFull(1)),
                Ok(_) if own.reason.answers.iter().any(|&it| to_engine(it) == column) => {
                    Ok(Progress::Solved)
                }
                Ok(_) => Ok(Progress::Failed),
            },
            (Self::Own(_), _) => Err(BadLine::PastTheEnd(2)),
        };
        judged.map_err(bad_line)
    }

    /// The position after a line that has been judged.
    pub fn after(&self, line: &[engine::Column]) -> Position {
        let start = match self {
            Self::BuiltIn(puzzle) => puzzle.position(),
            Self::Own(own) => own.moves.position(),
        };
        line.iter().fold(start, |position, &column| position.play(column).unwrap_or(position))
    }
}

//! What a picture, an embed or a link's preview shows: a position, a finished game or a puzzle.
//!
//! It is the same for everyone. A game is read as a visitor with no token would see it.

use cuatro_engine::{
    Position,
    internal::{Board, notation},
};
use cuatro_protocol::{
    ErrorCode, Failure, GameResult, Mode, Seat, api::FinishedGame, coach::Puzzle,
};
use serde::Deserialize;

use super::Pages;
use crate::{
    base::board::Ending,
    net::{Answer, extract::bad_request},
    rooms::games,
};

pub struct Subject {
    pub board: Board,
    pub moves: String,
    pub starter: Seat,
    pub given: u8,
    /// False if `moves` is only one of the orders that give these discs.
    pub order_known: bool,
    pub result: Option<GameResult>,
    pub kind: Kind,
}

pub enum Kind {
    Position,
    Game(Box<FinishedGame>),
    Puzzle(Puzzle),
}

/// A position in a query, as the analysis board's links have it.
#[derive(Deserialize)]
pub struct PositionQuery {
    #[serde(default)]
    pub moves: String,
    pub board: Option<String>,
    pub starter: Option<Seat>,
}

impl Subject {
    /// The moves may be in any notation.
    pub fn position(query: &PositionQuery) -> Answer<Self> {
        let board = match &query.board {
            Some(name) => name.parse().map_err(bad_request)?,
            None => notation::named_board(&query.moves).unwrap_or_default(),
        };
        let reading = notation::read(&query.moves, board).map_err(|why| Failure {
            move_number: why.move_number.and_then(|number| number.try_into().ok()),
            ..Failure::new(ErrorCode::BadMoves, why.to_string())
        })?;
        let read_starter = if reading.seat_two_started { Seat::Two } else { Seat::One };
        let starter = query.starter.unwrap_or(read_starter);
        let result = |position: Position| {
            Ending::on(position, starter).map(|end| end.result(Mode::Practice, position))
        };
        Ok(Self {
            board,
            starter,
            given: 0,
            order_known: reading.order_known,
            result: result(reading.position),
            moves: reading.moves,
            kind: Kind::Position,
        })
    }

    pub async fn game(pages: &Pages, id: &str) -> Answer<Self> {
        let board = games::find(&pages.db, id).await?.moves.position().board();
        let game = games::finished(&pages.db, pages.rooms.directory(), id, None).await?;
        Ok(Self {
            board,
            moves: game.moves.clone(),
            starter: game.starter,
            given: game.given,
            order_known: true,
            result: Some(game.result.clone()),
            kind: Kind::Game(Box::new(game)),
        })
    }

    /// Holds only the puzzle's starting position, so that nothing gives the answer away.
    pub async fn puzzle(pages: &Pages, id: &str) -> Answer<Self> {
        let puzzle = pages.coach.linked_puzzle(id).await?;
        Ok(Self {
            board: Board::CLASSIC,
            moves: puzzle.moves.clone(),
            starter: puzzle.starter,
            given: 0,
            order_known: true,
            result: None,
            kind: Kind::Puzzle(puzzle),
        })
    }

    pub fn to_move(&self) -> Seat {
        if self.moves.len().is_multiple_of(2) { self.starter } else { self.starter.other() }
    }

    /// The query that names its last position.
    pub fn query(&self) -> String {
        let starter = if self.starter == Seat::Two { "&starter=2" } else { "" };
        match self.board {
            Board::CLASSIC => format!("moves={}{starter}", self.moves),
            board => format!("moves={}{starter}&board={board}", self.moves),
        }
    }

    /// Its page in the web client, from the site's root.
    pub fn page(&self) -> String {
        match &self.kind {
            Kind::Position => format!("analysis?{}", self.query()),
            Kind::Game(game) => format!("g/{}", game.id),
            Kind::Puzzle(puzzle) => format!("puzzles/{}", puzzle.id),
        }
    }
}

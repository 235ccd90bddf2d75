//! Positions as people paste them.

use cuatro_engine::internal::notation::{self, Cause};
use cuatro_protocol::{
    Board, BoardName, ErrorCode, Failure, GameResult, Mode, MoveFault, Seat,
    coach::{Reading, Unreadable},
};

use crate::{
    base::board::{self, Ending, Moves, engine_board},
    net::Answer,
    rooms::games,
    store::Db,
};

/// Reads any notation. A link to one of this server's finished games gives that game's moves.
/// With no board `asked` for, it is the one that the text names, or else 7 × 6.
pub async fn read(db: &Db, text: &str, asked: Option<BoardName>) -> Answer<(Moves, Reading)> {
    let named = notation::named_board(text).map(|it| BoardName::from_word(&it.to_string()));
    let board: Board = board::asked(asked.or(named))?;
    let (moves, order_known, starter) = match notation::read(text, engine_board(board)) {
        Ok(reading) => {
            let starter = if reading.seat_two_started { Seat::Two } else { Seat::One };
            (Moves::on(board, reading.moves)?, reading.order_known, starter)
        }
        Err(why) if why.cause == Cause::GameLink => {
            let game = games::find(db, &why.found).await.map_err(|_| refusal(why))?;
            if asked.is_some() && game.moves.board() != board {
                let why = format!("That game is on {}, not on {board}.", game.moves.board());
                return Err(Failure::new(ErrorCode::BadBoard, why).into());
            }
            (game.moves, true, game.starter)
        }
        Err(why) => return Err(refusal(why).into()),
    };
    let result = result(&moves, starter);
    let reading = Reading {
        moves: moves.as_str().to_owned(),
        order_known,
        starter,
        result,
        board: moves.board(),
    };
    Ok((moves, reading))
}

pub fn result(moves: &Moves, starter: Seat) -> Option<GameResult> {
    let position = moves.position();
    Ending::on(position, starter).map(|end| end.result(Mode::Practice, position))
}

fn refusal(why: notation::Unreadable) -> Failure {
    Failure {
        code: ErrorCode::BadMoves,
        message: why.to_string(),
        move_number: why.move_number.and_then(|number| number.try_into().ok()),
        move_fault: match why.cause {
            Cause::NotAColumn | Cause::CountedFromZero => Some(MoveFault::NotAColumn),
            Cause::ColumnFull => Some(MoveFault::ColumnFull),
            Cause::GameOver => Some(MoveFault::GameOver),
            _ => None,
        },
        unreadable: Some(Box::new(Unreadable {
            cause: why.cause.as_str().to_owned(),
            found: why.found,
            readings: why.readings,
        })),
        reference: None,
        cause: None,
    }
}

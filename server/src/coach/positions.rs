//! Positions as people paste them.

use cuatro_engine::internal::{
    Board,
    notation::{self, Cause},
};
use cuatro_protocol::{
    ErrorCode, Failure, GameResult, Mode, MoveFault, Seat,
    coach::{Reading, Unreadable},
};

use crate::{
    base::board::{Ending, Moves},
    net::Answer,
    rooms::games,
    store::Db,
};

/// Reads any notation. A link to one of this server's finished games gives that game's moves.
pub async fn read(db: &Db, text: &str) -> Answer<(Moves, Reading)> {
    let (moves, order_known, starter) = match notation::read(text, Board::CLASSIC) {
        Ok(reading) => {
            let starter = if reading.seat_two_started { Seat::Two } else { Seat::One };
            (Moves::try_from(reading.moves)?, reading.order_known, starter)
        }
        Err(why) if why.cause == Cause::GameLink => {
            let game = games::find(db, &why.found).await.map_err(|_| refusal(why))?;
            (game.moves, true, game.starter)
        }
        Err(why) => return Err(refusal(why).into()),
    };
    let result = result(&moves, starter);
    let reading = Reading { moves: moves.as_str().to_owned(), order_known, starter, result };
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

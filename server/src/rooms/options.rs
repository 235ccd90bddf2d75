//! Reads the body of `POST /api/rooms`: checks what was asked for, and makes an [`Origin`] of it.

use cuatro_protocol::{
    self as wire, Board, Clock, DAYS_PER_MOVE, ErrorCode, Failure, Mode, STRENGTHS, Start,
    api::NewRoom,
};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use super::rules::{First, Machine, Origin, Sparring, SparringChoice, Stakes, Terms, TimeControl};
use crate::{
    base::{
        board::{self, Moves},
        ids::PlayerId,
    },
    net::{Answer, extract::bad_request},
};

pub fn read(body: Value) -> Answer<NewRoom> {
    // Each number is checked by itself, so that a negative one is reported as out of range and not as bad JSON.
    fn fits<T: DeserializeOwned>(value: &Value, in_range: impl Fn(T) -> bool) -> bool {
        Option::<T>::deserialize(value).is_ok_and(|value| value.is_none_or(in_range))
    }
    if !fits(&body["clock"], Clock::in_range) {
        return Err(ErrorCode::BadClock.into());
    }
    if !fits(&body["days_per_move"], |days| DAYS_PER_MOVE.contains(&days)) {
        return Err(Failure::new(ErrorCode::BadClock, "`days_per_move` is 1 to 14.").into());
    }
    if !fits(&body["strength"], |strength| STRENGTHS.contains(&strength)) {
        return Err(ErrorCode::BadStrength.into());
    }
    if !fits(&body["board"], |name: wire::BoardName| name.board().is_some()) {
        return Err(ErrorCode::BadBoard.into());
    }
    let asked = NewRoom::deserialize(body).map_err(bad_request)?;
    if matches!(asked.mode, Mode::Ai | Mode::Exhibition) && !board::asked(asked.board)?.is_classic()
    {
        let why = "The levels and the exhibition are on 7x6. Sparring has every board.";
        return Err(Failure::new(ErrorCode::BadBoard, why).into());
    }
    Ok(asked)
}

pub fn origin(asked: &NewRoom, player: PlayerId) -> Answer<Origin> {
    let machine = asked.level.and_then(Machine::of);
    let machine = machine.ok_or_else(|| bad_request("`level` is easy, medium, hard or perfect"));
    let board = board::asked(asked.board)?;
    let for_two = asked.rated || asked.rival.is_some() || asked.days_per_move.is_some();
    if asked.mode != Mode::Online && (for_two || asked.start == Some(Start::Fair)) {
        return Err(bad_request(
            "`start`, `rated`, `days_per_move` and `rival` are for the mode online",
        ));
    }
    Ok(match asked.mode {
        Mode::Online => {
            let (terms, rival) = (terms(asked, board)?, rival(asked, player)?);
            if asked.rated && rival.into_iter().chain([player]).any(PlayerId::is_bot) {
                return Err(ErrorCode::NoBots.into());
            }
            match rival {
                Some(rival) => Origin::challenge(player, rival, terms),
                None => Origin::invitation(player, terms),
            }
        }
        Mode::Ai => Origin::Level { player, machine: machine? },
        Mode::Local => Origin::OneScreen { player, board },
        Mode::Practice => {
            if asked.level == Some(wire::Level::Perfect) && board == Board::BIG {
                let why = "Nothing plays perfectly on 8x7, since its openings cannot be solved.";
                return Err(Failure::new(ErrorCode::BadBoard, why).into());
            }
            let given = Moves::on(board, asked.moves.clone().unwrap_or_default())?;
            if given.position().outcome().is_some() {
                let why = "That position is the end of a game.";
                return Err(Failure::new(ErrorCode::GameOver, why).into());
            }
            Origin::Practice {
                player,
                seat: asked.seat.unwrap_or_default(),
                machine: machine?,
                given,
            }
        }
        Mode::Sparring => Origin::Sparring {
            player,
            settings: Sparring { board, ..Sparring::default() }.with(sparring(asked)?),
        },
        _ => {
            return Err(bad_request(
                "`mode` is online, ai, local, practice, sparring or exhibition",
            ));
        }
    })
}

pub fn sparring(asked: &NewRoom) -> Answer<SparringChoice> {
    let strength = asked.strength.and_then(|strength| strength.try_into().ok());
    Ok(SparringChoice { strength, adapts: asked.adapts, first: first(asked)? })
}

fn terms(asked: &NewRoom, board: Board) -> Answer<Terms> {
    let time = match (asked.clock, asked.days_per_move) {
        (None, None) if asked.rated => return Err(ErrorCode::RatedNeedsClock.into()),
        (None, None) if asked.early_disc => TimeControl::UnlimitedWithEarlyDisc,
        (None, None) => TimeControl::Unlimited,
        (Some(clock), None) => TimeControl::Clock(clock),
        (None, Some(days)) => TimeControl::DaysPerMove(days),
        (Some(_), Some(_)) => {
            let why = "A room has a `clock` or `days_per_move`, not both.";
            return Err(Failure::new(ErrorCode::BadClock, why).into());
        }
    };
    let fair = match asked.start {
        None | Some(Start::Empty) => false,
        Some(Start::Fair) => board::check_fair_start(board).map(|()| true)?,
        Some(_) => return Err(bad_request("`start` is empty or fair")),
    };
    let (stakes, first) = (Stakes::of(fair, asked.rated), first(asked)?.unwrap_or_default());
    Ok(Terms { time, stakes, first, listed: asked.listed, board })
}

fn first(asked: &NewRoom) -> Answer<Option<First>> {
    Ok(match asked.first {
        None => None,
        Some(wire::First::Me) => Some(First::Me),
        Some(wire::First::Rival) => Some(First::Rival),
        Some(wire::First::Random) => Some(First::Random),
        Some(_) => return Err(bad_request("`first` is me, rival or random")),
    })
}

fn rival(asked: &NewRoom, host: PlayerId) -> Result<Option<PlayerId>, ErrorCode> {
    match asked.rival.as_deref().map(|id| id.trim().parse()) {
        None => Ok(None),
        Some(Err(_)) => Err(ErrorCode::NoSuchPlayer),
        Some(Ok(rival)) if rival == host => Err(ErrorCode::NotYourself),
        Some(Ok(rival)) => Ok(Some(rival)),
    }
}

//! Reads the body of `POST /api/rooms`: the wire's open sets become the rules' closed ones here.

use cuatro_protocol::{
    self as wire, Clock, DAYS_PER_MOVE, ErrorCode, Failure, Mode, STRENGTHS, Start, api::NewRoom,
};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use super::rules::{First, Kind, Machine, SparringChoice, Terms, TimeControl};
use crate::{
    base::{board::Moves, ids::PlayerId},
    net::{Answer, extract::bad_request},
};

pub fn read(body: Value) -> Answer<NewRoom> {
    // Read apart, so that a negative number is out of range like any other.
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
    NewRoom::deserialize(body).map_err(bad_request)
}

pub fn kind(asked: NewRoom, player: PlayerId) -> Answer<Kind> {
    let machine = asked.level.and_then(Machine::of);
    let machine = machine.ok_or_else(|| bad_request("`level` is easy, medium, hard or perfect"));
    let for_two = asked.rated || asked.rival.is_some() || asked.days_per_move.is_some();
    if asked.mode != Mode::Online && (for_two || asked.start == Some(Start::Fair)) {
        return Err(bad_request(
            "`start`, `rated`, `days_per_move` and `rival` are for the mode online",
        ));
    }
    Ok(match asked.mode {
        Mode::Online => {
            let (terms, rival) = (terms(&asked)?, rival(&asked, player)?);
            if terms.rated && rival.into_iter().chain([player]).any(PlayerId::is_bot) {
                return Err(ErrorCode::NoBots.into());
            }
            Kind::Invitation { host: player, rival, terms }
        }
        Mode::Ai => Kind::Ai { player, machine: machine? },
        Mode::Local => Kind::Local { player },
        Mode::Practice => {
            let given = Moves::try_from(asked.moves.unwrap_or_default())?;
            if given.position().outcome().is_some() {
                let why = "That position is the end of a game.";
                return Err(Failure::new(ErrorCode::GameOver, why).into());
            }
            Kind::Practice {
                player,
                seat: asked.seat.unwrap_or_default(),
                machine: machine?,
                given,
            }
        }
        Mode::Sparring => {
            let strength = asked.strength.and_then(|strength| strength.try_into().ok());
            Kind::Sparring { player, choice: SparringChoice { strength, first: first(&asked)? } }
        }
        _ => {
            return Err(bad_request(
                "`mode` is online, ai, local, practice, sparring or exhibition",
            ));
        }
    })
}

fn terms(asked: &NewRoom) -> Answer<Terms> {
    let time = match (asked.clock, asked.days_per_move) {
        (None, None) if asked.rated => return Err(ErrorCode::RatedNeedsClock.into()),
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
        Some(Start::Fair) => true,
        Some(_) => return Err(bad_request("`start` is empty or fair")),
    };
    let (listed, rated, early_disc) = (asked.listed, asked.rated, asked.early_disc);
    Ok(Terms { time, listed, fair, rated, first: first(asked)?.unwrap_or_default(), early_disc })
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

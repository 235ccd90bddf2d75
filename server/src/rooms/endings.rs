//! Tells those who were not there that something has ended, and why. A player finds it in their
//! inbox, and anyone who opens a closed room's link is told. Both are stored with the ending itself.

use cuatro_protocol::{
    Cause, Code, ErrorCode, Failure, Mode, Seat,
    rivals::{InboxEnding, Subject},
};
use serde_json::json;

use super::rules::{Command, Room};
use crate::{
    base::{
        errors::refusal,
        ids::{PlayerId, RoomId},
        time::{self, DAY, Millis},
    },
    store::{Db, Json, Sql, StoreResult, sql},
};

const ENDING_KEPT: Millis = 14 * DAY;
const CLOSED_ROOM_KEPT: Millis = 30 * DAY;

/// An ending that a player has not seen. Its rival's name is filled in when it is shown.
pub struct MissedEnding {
    pub player: PlayerId,
    pub rival: Option<PlayerId>,
    pub ending: InboxEnding,
}

impl MissedEnding {
    /// For a step that ended a game, an offer or a guest's stay.
    pub fn between(before: &Room, after: &Room, command: &Command) -> Vec<Self> {
        let actor = command.player();
        if before.person(Seat::Two).is_some() && after.seats()[Seat::Two.index()].is_none() {
            let cause = match command {
                Command::Forget(_) => Cause::PlayerGone,
                _ if actor == before.person(Seat::One) => Cause::SeatFreed,
                _ => Cause::SeatGivenUp,
            };
            // The room's state gives no cause for a free seat, so even a player who is there is told.
            let ending = ending(Subject::Seat, Some(cause));
            return Self::for_each_player(before, &ending, Some(Seat::One), |it| Some(it) != actor);
        }
        let game_ended = before.game.ending.is_none() && after.game.ending.is_some();
        let (ending, maker) = match after.ended_offer() {
            // When the owner closes a room, its players are told of the closing and not of the game's end.
            _ if after.mode() != Mode::Online || after.game.cause == Some(Cause::OwnerClosed) => {
                return Vec::new();
            }
            _ if game_ended => {
                let (game, result) = (Some(after.game_id()), after.result());
                (InboxEnding { game, result, ..ending(Subject::Game, after.game.cause) }, None)
            }
            Some(offer) if offer.seq == after.seq => {
                let subject = Subject::from_word(offer.kind.as_str());
                (ending(subject, Some(offer.cause)), Some(offer.seat))
            }
            _ => return Vec::new(),
        };
        // In a game of days, a connection may be a tab that nobody has looked at for hours.
        let has_missed = |player| !after.is_present(player) || after.days_per_move().is_some();
        Self::for_each_player(after, &ending, maker, |it| Some(it) != actor && has_missed(it))
    }

    /// Even a player who is connected may be on another screen, with no room to come back to.
    pub fn of_closing(room: &Room, cause: Cause, actor: Option<PlayerId>) -> Vec<Self> {
        let ending = ending(subject_of_closing(room, cause), Some(cause));
        Self::for_each_player(room, &ending, Some(Seat::One), |player| Some(player) != actor)
    }

    fn for_each_player(
        room: &Room,
        ending: &InboxEnding,
        maker: Option<Seat>,
        is_told: impl Fn(PlayerId) -> bool,
    ) -> Vec<Self> {
        let people = room.expected();
        let missed_by = |seat: Seat| {
            let player = people[seat.index()].filter(|&it| !it.is_bot() && is_told(it))?;
            let rival = people[seat.other().index()].filter(|&rival| rival != player);
            let yours = maker == Some(seat) || rival.is_none();
            let ending = InboxEnding { code: room.code, seat, yours, ..ending.clone() };
            Some(Self { player, rival, ending })
        };
        // A tournament tells its entrants itself, under the names that they have there.
        Seat::BOTH
            .into_iter()
            .filter(|_| room.arrangement().is_none())
            .filter_map(missed_by)
            .collect()
    }

    /// Stores the ending, in place of any earlier one of the same kind in that room.
    pub fn store(&self) -> Sql {
        let text = "INSERT INTO endings (player, code, subject, rival, ended_ms, details)
                    SELECT id, $2, $3, $4, $5, $6 FROM players WHERE id = $1
                    ON CONFLICT (player, code, subject)
                    DO UPDATE SET rival = $4, ended_ms = $5, details = $6";
        let Self { player, rival, ending } = self;
        let (subject, details) = (ending.subject.as_str(), json!(ending).to_string());
        sql!(text, *player, ending.code, subject, *rival, ending.ended_ms, details)
    }
}

fn subject_of_closing(room: &Room, cause: Cause) -> Subject {
    let is_challenge = match cause {
        // A challenge that was accepted and never played expires as any other room does.
        Cause::Expired => room.challenge_expires_ms().is_some(),
        _ => room.origin.rival().is_some() && !room.started,
    };
    if is_challenge { Subject::Challenge } else { Subject::Room }
}

fn ending(subject: Subject, cause: Option<Cause>) -> InboxEnding {
    InboxEnding { subject, cause, ended_ms: time::wall(), ..InboxEnding::default() }
}

/// The latest first.
pub async fn missed_by(db: &Db, player: PlayerId, limit: u32) -> StoreResult<Vec<MissedEnding>> {
    let text = "SELECT rival, details FROM endings WHERE player = $1
                ORDER BY ended_ms DESC, code, subject LIMIT $2";
    let rows = db.all(sql!(text, player, limit)).await?.into_iter();
    Ok(rows.map(|(rival, Json(ending))| MissedEnding { player, rival, ending }).collect())
}

pub async fn mark_read(db: &Db, player: PlayerId, code: Code) -> StoreResult<()> {
    db.write(sql!("DELETE FROM endings WHERE player = $1 AND code = $2", player, code)).await
}

/// What a room's connections are told as it closes.
pub fn closing(room: &Room, cause: Cause) -> Failure {
    let code = match (subject_of_closing(room, cause), cause) {
        (Subject::Challenge, Cause::Declined) => ErrorCode::ChallengeDeclined,
        (Subject::Challenge, Cause::Expired) => ErrorCode::ChallengeExpired,
        _ => ErrorCode::RoomClosed,
    };
    explained(code, cause)
}

fn explained(code: ErrorCode, cause: Cause) -> Failure {
    let message = match cause {
        Cause::Declined => "The challenge was declined.",
        Cause::Expired if code == ErrorCode::ChallengeExpired => "The challenge has expired.",
        Cause::Withdrawn => "The challenge was withdrawn.",
        Cause::Expired => "The room has expired.",
        Cause::HostClosed => "The host has closed the room.",
        Cause::OwnerClosed => "The server's owner has closed the room.",
        Cause::PlayerGone => "One of the room's players is no longer on this server.",
        _ => return refusal(code),
    };
    Failure { cause: Some(cause), ..Failure::new(code, message) }
}

/// Notes why these rooms were closed. It must come before the statement that deletes them.
pub fn note_closed(rooms: Vec<RoomId>, cause: Cause, now: Millis) -> Sql {
    let text = "INSERT INTO closed_rooms (code, watch_code, cause, closed_ms)
                SELECT code, watch_code, $1, $2 FROM rooms WHERE id IN ($list)
                ON CONFLICT DO NOTHING";
    sql!(text, cause.as_str(), now).with_list(rooms)
}

/// Like [`note_closed`], for a room whose row may already have been deleted.
pub fn note_closing(room: &Room, cause: Cause) -> Sql {
    let text = "INSERT INTO closed_rooms (code, watch_code, cause, closed_ms)
                VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING";
    sql!(text, room.code, room.watch_code, cause.as_str(), time::wall())
}

/// The refusal for a code that no room has. It says why, if one was closed lately.
pub async fn no_such_room(db: &Db, typed: &str) -> StoreResult<Failure> {
    let select = "SELECT cause FROM closed_rooms WHERE code = $1 OR watch_code = $1";
    let cause: Option<String> = match typed.parse::<Code>() {
        Ok(code) => db.one(sql!(select, code)).await?,
        Err(_) => None,
    };
    Ok(explained(ErrorCode::NoSuchRoom, cause.as_deref().map(Cause::from_word).unwrap_or_default()))
}

pub async fn expire(db: &Db, now: Millis) -> StoreResult<()> {
    let before = |kept| now.saturating_sub(kept);
    db.write(sql!("DELETE FROM endings WHERE ended_ms < $1", before(ENDING_KEPT))).await?;
    db.write(sql!("DELETE FROM closed_rooms WHERE closed_ms < $1", before(CLOSED_ROOM_KEPT))).await
}

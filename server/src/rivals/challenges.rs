//! Who may challenge whom, and how often. The challenge itself is a room with a reserved seat.

use std::time::Duration;

use cuatro_protocol::{Cause, Code, ErrorCode, Failure, bots::BotStatus};
use serde_json::{Value, json};
use tokio::sync::Mutex;

use super::Rivals;
use crate::{
    base::{
        errors::refusal,
        ids::PlayerId,
        tasks::Tasks,
        time::{self, DAY, Millis},
    },
    rooms::{
        queries,
        rules::{Awaited, Origin, Room, Terms},
    },
    store::{Db, StoreResult, sql},
};

/// The most unanswered challenges that one player may have, each to a different rival.
const MAX_OPEN: usize = 10;
/// The most challenges to one rival within a day that the rival may decline or let expire.
const MAX_REFUSED: usize = 3;
/// A higher limit that also counts withdrawn challenges, since each may have rung the rival's phone.
const MAX_UNPLAYED: usize = 10;
/// A game with no clock keeps a bot busy for this long after its last move.
const STILL_PLAYING: Millis = 5 * 60_000;

const SWEEP: Duration = Duration::from_secs(60 * 60);

/// Locks that make a player's challenges take turns. Otherwise two that are sent together could cross, or both pass the
/// limits.
#[derive(Default)]
pub struct Turns([Mutex<()>; 32]);

pub async fn make(
    rivals: &Rivals,
    host: PlayerId,
    rival: PlayerId,
    terms: Terms,
) -> Result<Code, Failure> {
    let (db, Turns(turns)) = (&rivals.db, &rivals.challenging);
    let [one, other] = [host, rival].map(|player| player.0.unsigned_abs() as usize % turns.len());
    let _first = turns[one.min(other)].lock().await;
    let _second = if one == other { None } else { Some(turns[one.max(other)].lock().await) };
    rivals.players.directory.may_challenge(host, rival).await.map_err(refusal)?;

    let rooms = queries::awaiting(db, host).await?;
    // Both have asked for the same game, so both are sent to one room.
    let is_mirror = |room: &Room| {
        room.awaits() == Some((host, Awaited::AnswerToChallenge))
            && room.expected()[0] == Some(rival)
            && room.plays_as(&terms)
    };
    if let Some((_, room)) = rooms.iter().find(|(_, room)| is_mirror(room)) {
        return Ok(room.code);
    }
    let challenged = rooms.iter().filter_map(|(_, room)| match room.awaits()? {
        (player, Awaited::AnswerToChallenge) if player != host => Some(player),
        _ => None,
    });
    let challenged: Vec<_> = challenged.collect();
    let now = time::wall();
    if challenged.contains(&rival) {
        return Err(too_many(Cause::AlreadyChallenged, "You have challenged them already."));
    } else if challenged.len() >= MAX_OPEN {
        return Err(too_many(Cause::TooManyOpen, "You have ten challenges open. Withdraw one."));
    } else if would_pester(db, host, rival, now).await? {
        let why = "They have accepted none of your challenges today. Try again tomorrow.";
        return Err(too_many(Cause::ChallengedTooOften, why));
    }

    let note = "INSERT INTO challenges (host, rival, code, made_ms) VALUES ($1, $2, $3, $4)";
    let origin = Origin::challenge(host, rival, terms);
    let note = |code| vec![sql!(note, host, rival, code, now)];
    rivals.rooms.create_with(origin, note).await.map_err(refusal)
}

fn too_many(cause: Cause, message: &str) -> Failure {
    Failure { cause: Some(cause), ..Failure::new(ErrorCode::TooManyChallenges, message) }
}

/// Whether too many challenges have come to nothing in the last day, counting since the two last played.
async fn would_pester(db: &Db, host: PlayerId, rival: PlayerId, now: Millis) -> StoreResult<bool> {
    let text = "SELECT cause FROM challenges JOIN closed_rooms USING (code)
                WHERE host = $1 AND rival = $2 AND made_ms > $3 AND made_ms > coalesce(
                    (SELECT played_ms FROM rivals WHERE player = $1 AND rivals.rival = $2), 0)";
    let causes: Vec<String> = db.all(sql!(text, host, rival, now - DAY)).await?;
    let is_refusal =
        |cause: &&String| matches!(Cause::from_word(cause), Cause::Declined | Cause::Expired);
    Ok(causes.iter().filter(is_refusal).count() >= MAX_REFUSED || causes.len() >= MAX_UNPLAYED)
}

/// Lets `host` challenge `rival` afresh, when the rival has lifted a block.
pub async fn forgive(db: &Db, host: PlayerId, rival: PlayerId) -> StoreResult<()> {
    db.write(sql!("DELETE FROM challenges WHERE host = $1 AND rival = $2", host, rival)).await
}

/// Why a bot may be slow to accept.
pub async fn bot_status(rivals: &Rivals, bot: PlayerId) -> Result<BotStatus, ErrorCode> {
    let online = !rivals.players.channel.online(Some(&[bot])).await?.is_empty();
    let lately = time::wall().saturating_sub(STILL_PLAYING);
    let is_played = |room: &Room| {
        room.turn().is_some() && (room.ticking().is_some() || room.updated_ms > lately)
    };
    let rooms = queries::open(&rivals.db, bot).await?;
    Ok(BotStatus { online, games: rooms.iter().filter(|(_, room)| is_played(room)).count() as u32 })
}

/// When the player made each of the last day's challenges, which count towards the limits.
pub async fn made_by(db: &Db, player: PlayerId) -> StoreResult<Vec<Value>> {
    let text = "SELECT rival, made_ms FROM challenges WHERE host = $1 ORDER BY made_ms";
    let rows: Vec<(PlayerId, Millis)> = db.all(sql!(text, player)).await?;
    Ok(rows
        .iter()
        .map(|(rival, at)| json!({ "rival": rival.to_string(), "made_ms": at }))
        .collect())
}

pub fn sweep(db: Db, tasks: &Tasks) {
    tasks.every(SWEEP, db, |db| async move {
        Ok(db.write(sql!("DELETE FROM challenges WHERE made_ms < $1", time::wall() - DAY)).await?)
    });
}

//! Who may challenge whom, and how often. The challenge itself is a room with a reserved seat.

use std::time::Duration;

use cuatro_protocol::{Code, ErrorCode};
use serde_json::{Value, json};
use tokio::sync::Mutex;

use super::Rivals;
use crate::{
    base::{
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

/// Unanswered challenges by one player, each to a different rival.
const MAX_OPEN: usize = 10;
/// Challenges to one rival within a day that were declined or withdrawn, or expired.
const MAX_UNWANTED: u32 = 3;

const SWEEP: Duration = Duration::from_secs(60 * 60);

/// Makes a player's challenges take turns, so that two sent together neither cross nor both pass the limits.
#[derive(Default)]
pub struct Turns([Mutex<()>; 32]);

pub async fn make(
    rivals: &Rivals,
    host: PlayerId,
    rival: PlayerId,
    terms: Terms,
) -> Result<Code, ErrorCode> {
    let (db, Turns(turns)) = (&rivals.db, &rivals.challenging);
    let [one, other] = [host, rival].map(|player| player.0.unsigned_abs() as usize % turns.len());
    let _first = turns[one.min(other)].lock().await;
    let _second = if one == other { None } else { Some(turns[one.max(other)].lock().await) };
    rivals.players.directory.may_challenge(host, rival).await?;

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
    // A challenge that is not accepted takes its room with it.
    let unwanted = "SELECT count(*) FROM challenges WHERE host = $1 AND rival = $2 AND made_ms > $3
                        AND NOT EXISTS (SELECT 1 FROM rooms WHERE rooms.code = challenges.code)";
    let now = time::wall();
    let unwanted: Option<u32> = db.one(sql!(unwanted, host, rival, now - DAY)).await?;
    if challenged.len() >= MAX_OPEN || challenged.contains(&rival) || unwanted >= Some(MAX_UNWANTED)
    {
        return Err(ErrorCode::TooManyChallenges);
    }

    let note = "INSERT INTO challenges (host, rival, code, made_ms) VALUES ($1, $2, $3, $4)";
    let origin = Origin::challenge(host, rival, terms);
    rivals.rooms.create_with(origin, |code| vec![sql!(note, host, rival, code, now)]).await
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

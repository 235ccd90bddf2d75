//! Who has blocked whom. A block keeps two players apart, whichever of them made it.

use cuatro_protocol::{
    ErrorCode,
    rivals::BlockedPlayer,
    room::{ClientMessage, OfferKind, OfferRef},
};

use super::Rivals;
use crate::{
    base::{ids::PlayerId, time},
    players,
    rooms::{Request, queries, rules::Awaited},
    store::{Db, StoreResult, sql},
};

/// Past this the oldest block gives way, so that blocking someone always works.
const MAX_BLOCKS: u32 = 1000;

/// Also ends the challenges and requests for a rematch that are open between the two.
pub async fn block(rivals: &Rivals, player: PlayerId, other: PlayerId) -> Result<(), ErrorCode> {
    if player == other {
        return Err(ErrorCode::NotYourself);
    }
    players::queries::by_id(&rivals.db, other).await?.ok_or(ErrorCode::NoSuchPlayer)?;
    add(&rivals.db, player, other).await?;
    for (id, room) in queries::awaiting(&rivals.db, player).await? {
        let rematch = OfferRef { game: room.game.number, kind: OfferKind::Rematch, ply: None };
        let message = match room.awaits() {
            _ if !room.people().any(|person| person == other) => continue,
            Some((_, Awaited::AnswerToChallenge)) => ClientMessage::CloseRoom,
            Some((asked, Awaited::AnswerToRematch)) if asked == player => {
                ClientMessage::Decline(rematch)
            }
            Some((_, Awaited::AnswerToRematch)) => ClientMessage::Withdraw(rematch),
            _ => continue,
        };
        // Any other refusal means that it was answered meanwhile.
        if let Err(ErrorCode::Unavailable) =
            rivals.rooms.request(id, Request::Say(player, message)).await
        {
            return Err(ErrorCode::Unavailable);
        }
    }
    rivals.outdated.add([player, other]);
    Ok(())
}

pub async fn add(db: &Db, player: PlayerId, other: PlayerId) -> StoreResult<()> {
    let insert =
        "INSERT INTO blocks (player, blocked, made_ms) SELECT $1, id, $3 FROM players WHERE id = $2
                  ON CONFLICT DO NOTHING";
    let trim = "DELETE FROM blocks WHERE player = $1 AND made_ms <
                    (SELECT made_ms FROM blocks WHERE player = $1 ORDER BY made_ms DESC LIMIT 1 OFFSET $2)";
    let statements =
        vec![sql!(insert, player, other, time::wall()), sql!(trim, player, MAX_BLOCKS - 1)];
    db.write_all(statements).await.map(drop)
}

pub async fn remove(db: &Db, player: PlayerId, other: PlayerId) -> StoreResult<()> {
    db.write(sql!("DELETE FROM blocks WHERE player = $1 AND blocked = $2", player, other)).await
}

/// Those whom the player blocks, the latest first.
pub async fn made_by(db: &Db, player: PlayerId) -> StoreResult<Vec<BlockedPlayer>> {
    let text = "SELECT id, name FROM blocks JOIN players ON id = blocked WHERE player = $1
                ORDER BY made_ms DESC";
    let rows: Vec<(PlayerId, String)> = db.all(sql!(text, player)).await?;
    Ok(rows.into_iter().map(|(id, name)| BlockedPlayer { id: id.to_string(), name }).collect())
}

/// Those whom the player blocks, and those who block them.
pub async fn either_way(db: &Db, player: PlayerId) -> StoreResult<Vec<PlayerId>> {
    let text = "SELECT blocked FROM blocks WHERE player = $1 UNION SELECT player FROM blocks WHERE blocked = $1";
    db.all(sql!(text, player)).await
}

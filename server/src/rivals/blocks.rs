//! Ends the challenges and the requests for a rematch that a new block forbids.

use std::sync::Arc;

use cuatro_protocol::{
    ErrorCode,
    room::{ClientMessage, OfferKind, OfferRef},
};

use super::{Rivals, challenges};
use crate::{
    actor::Host,
    base::ids::PlayerId,
    players::{Change, PlayerChanged},
    rooms::{Request, queries, rules::Awaited},
};

pub fn follow_players(rivals: &Arc<Rivals>, host: &Host) {
    let consumer = Arc::clone(rivals);
    host.events.subscribe("rivals", move |PlayerChanged { player, change }, _| {
        let rivals = Arc::clone(&consumer);
        async move {
            match change {
                Change::Block(other) => end_requests(&rivals, player, other).await,
                // The player's name appears in the inbox of everyone with whom they have a room.
                Change::Renamed | Change::Marked => {
                    let rooms = queries::awaiting(&rivals.db, player).await?;
                    rivals.outdated.add(rooms.iter().flat_map(|(_, room)| room.people()));
                    Ok(())
                }
                _ => Ok(()),
            }
        }
    });
}

/// It reads the blocks as they are now, so an unblock or a repeated event ends nothing.
async fn end_requests(rivals: &Rivals, player: PlayerId, other: PlayerId) -> Result<(), ErrorCode> {
    let people = rivals.players.directory.people([player]).await?;
    if people.may_approach(other, player).is_ok() {
        challenges::forgive(&rivals.db, other, player).await?;
    }
    for (id, room) in queries::awaiting(&rivals.db, player).await? {
        let Some((asked, awaited)) = room.awaits() else { continue };
        let asker = if asked == player { other } else { player };
        if !room.people().any(|it| it == other) || people.may_approach(asker, asked).is_ok() {
            continue;
        }
        let rematch = OfferRef { game: room.game.number, kind: OfferKind::Rematch, ply: None };
        let message = match awaited {
            Awaited::AnswerToChallenge => ClientMessage::CloseRoom,
            Awaited::AnswerToRematch if asked == player => ClientMessage::Decline(rematch),
            Awaited::AnswerToRematch => ClientMessage::Withdraw(rematch),
            Awaited::Move | Awaited::AnswerToOffer => continue,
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

//! A player's own tournaments: listing and exporting them, and taking the player out of them.

use std::sync::Arc;

use cuatro_protocol::{
    Code, ErrorCode, Seat,
    tournament::{TournamentStatus, TournamentSummary},
};

use super::{
    Tournaments, queries, referee,
    requests::Request,
    rules::{Command, EntrantAction, GameNumber, Page, Tournament},
};
use crate::{
    actor::Durable,
    base::ids::PlayerId,
    net::extract,
    players::{Change, PlayerChanged},
    rooms,
    store::StoreResult,
};

/// Each is a snapshot to read.
const EXPORTED_AT_ONCE: u32 = 20;

pub fn subscribe(tournaments: &Arc<Tournaments>) {
    let (consumer, exporter) = (Arc::clone(tournaments), Arc::clone(tournaments));
    tournaments
        .host
        .events
        .subscribe("tournaments", move |changed, _| follow(Arc::clone(&consumer), changed));
    tournaments.players.export.add_paged("tournaments", move |player, after| {
        let tournaments = Arc::clone(&exporter);
        async move {
            let (page, next) = of_player(&tournaments, player, after, EXPORTED_AT_ONCE).await?;
            Ok((page, next.map(queries::id)))
        }
    });
}

async fn read(tournaments: &Tournaments, code: Code) -> StoreResult<Option<Tournament>> {
    Durable::read(&tournaments.host, queries::id(code)).await
}

/// A page with the player's part in each, and its last one's code if there are more.
pub async fn of_player(
    tournaments: &Tournaments,
    player: PlayerId,
    after: Option<i64>,
    limit: u32,
) -> StoreResult<(Vec<TournamentSummary>, Option<Code>)> {
    let mut rows = queries::of_player(&tournaments.db, player, after, limit + 1).await?;
    let next = extract::Page::cut(&mut rows, limit).map(|last| last.code);
    let mut page = Vec::new();
    for row in rows {
        page.extend(read(tournaments, row.code).await?.map(|it| it.summary(Some(player))));
    }
    Ok((page, next))
}

async fn follow(
    tournaments: Arc<Tournaments>,
    PlayerChanged { player, change }: PlayerChanged,
) -> Result<(), ErrorCode> {
    if !matches!(change, Change::Deleted | Change::Revoked(_) | Change::Banned) {
        return Ok(());
    }
    for TournamentSummary { code, status, .. } in
        queries::of_player(&tournaments.db, player, None, u32::MAX).await?
    {
        let told = match change {
            Change::Revoked(_) | Change::Banned if status == TournamentStatus::Finished => Ok(()),
            Change::Revoked(device) => {
                tournaments.ask(code, Request::Revoke(device)).await.map(drop)
            }
            Change::Banned => match tournaments
                .command(code, Command::Entrant(player, EntrantAction::Leave))
                .await
            {
                // A host need not be an entrant.
                Err(ErrorCode::NotEntered | ErrorCode::Removed | ErrorCode::TournamentFinished) => {
                    Ok(())
                }
                left => left,
            },
            // The rooms first, since afterwards the tournament no longer knows which they were.
            _ => match unname_rooms(&tournaments, code, player).await {
                Ok(()) => tournaments.command(code, Command::Forget(player)).await,
                failed => failed,
            },
        };
        told.or_else(|code| if code == ErrorCode::NoSuchTournament { Ok(()) } else { Err(code) })?;
    }
    Ok(())
}

/// Each game's room holds a copy of its entrants' names.
async fn unname_rooms(
    tournaments: &Tournaments,
    code: Code,
    player: PlayerId,
) -> Result<(), ErrorCode> {
    let Tournaments { db, rooms, .. } = tournaments;
    let Some(tournament) = read(tournaments, code).await? else { return Ok(()) };
    let Some(entrant) = tournament.entrant_of(player) else { return Ok(()) };
    for game in tournament.games(Some(entrant), Page::ALL).games {
        let Some(id) = referee::room_of(db, code, GameNumber(game.number)).await? else { continue };
        let seated = rooms::queries::read(db, id)
            .await?
            .map(|room| Seat::BOTH.map(|seat| room.person(seat)));
        if let Some([Some(one), Some(two)]) = seated {
            let names = game
                .players
                .map(|side| if side.entrant == entrant.0 { String::new() } else { side.name });
            rooms.request(id, rooms::Request::Assign { players: [one, two], names }).await?;
        }
    }
    Ok(())
}

//! A player's own tournaments: listing and exporting them, and taking the player out of them.

use std::sync::Arc;

use cuatro_protocol::{
    Code, ErrorCode,
    tournament::{TournamentStatus, TournamentSummary},
};

use super::{Tournaments, queries, referee, requests::Request, rules::Command};
use crate::{
    base::ids::PlayerId,
    net::extract,
    players::{Change, PlayerChanged, marks},
    store::StoreResult,
};

/// Pages are short, because a whole snapshot is read for each tournament.
const EXPORTED_AT_ONCE: u32 = 20;

pub fn subscribe(tournaments: &Arc<Tournaments>) {
    let (consumer, exporter) = (Arc::clone(tournaments), Arc::clone(tournaments));
    tournaments
        .host
        .events
        .subscribe("tournaments", move |changed, _| follow(Arc::clone(&consumer), changed));
    let takes_part = "EXISTS (SELECT 1 FROM tournament_players WHERE player = $1)";
    tournaments.players.offer_key_when(takes_part);
    tournaments.players.export.add_paged("tournaments", move |player, after| {
        let tournaments = Arc::clone(&exporter);
        async move {
            let (page, next) = of_player(&tournaments, player, after, EXPORTED_AT_ONCE).await?;
            Ok((page, next.map(queries::id)))
        }
    });
}

/// A page of the player's tournaments, with their part in each. If there are more, it also gives the last one's code.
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
        page.extend(tournaments.read(row.code).await?.map(|it| it.summary(Some(player))));
    }
    Ok((page, next))
}

async fn follow(
    tournaments: Arc<Tournaments>,
    PlayerChanged { player, change }: PlayerChanged,
) -> Result<(), ErrorCode> {
    let concerns_us = match change {
        Change::Deleted | Change::Revoked(_) => true,
        // The event may be delivered again after the ban was lifted.
        Change::Banned => marks::is_banned(&tournaments.db, player).await?,
        _ => false,
    };
    if !concerns_us {
        return Ok(());
    }
    for TournamentSummary { code, status, .. } in
        queries::of_player(&tournaments.db, player, None, u32::MAX).await?
    {
        if status == TournamentStatus::Finished && change != Change::Deleted {
            continue;
        }
        let Some(tournament) = tournaments.read(code).await? else { continue };
        let told = match change {
            Change::Revoked(device) => {
                tournaments.ask(code, Request::Revoke(device)).await.map(drop)
            }
            Change::Banned => referee::withdraw(&tournaments, code, player).await,
            _ => {
                // This is done here and not by an event, so that the name is gone by the time that the deletion is
                // answered.
                for entrant in tournament.places_of(player) {
                    referee::name_rooms(&tournaments, &tournament, entrant, true).await?;
                }
                tournaments.hand_over(code, player).await?;
                tournaments.command(code, Command::Forget(player)).await
            }
        };
        referee::unless_gone(told)?;
    }
    Ok(())
}

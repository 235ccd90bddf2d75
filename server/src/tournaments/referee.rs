//! Between tournaments and rooms: makes each game's room as the tournament orders it, and brings
//! its result back. Every step can be repeated, since events come at least once.

use std::sync::Arc;

use cuatro_engine::internal::openings;
use cuatro_protocol::{Code, ErrorCode, Reason, tournament::Contestant};
use futures::{FutureExt, StreamExt, stream};
use rand::{SeedableRng, rngs::SmallRng};
use serde::{Deserialize, Serialize};

use super::{
    Tournaments,
    requests::{Answer, MISMATCH, Request},
    rules::{Command, EntrantId, GameNumber, Outcome, Page, RoomOrder, RoomReport, Tournament},
};
use crate::{
    actor::events,
    base::{
        board::{Ending, Moves},
        ids::{PlayerId, RoomId},
    },
    rooms::{
        self, GameFinished, Rooms,
        queries::Slot,
        rules::{Arrangement, Origin, TournamentGame},
    },
    store::{Db, StoreResult},
};

/// So many share a write of the store, and leave room in it for everyone else's moves.
const ROOMS_AT_ONCE: usize = 64;

#[derive(Serialize, Deserialize)]
pub struct RoomsDue {
    pub tournament: Code,
    pub games: Vec<GameNumber>,
}

impl events::Event for RoomsDue {
    const KIND: &'static str = "tournament_rooms_due";
}

#[derive(Serialize, Deserialize)]
pub struct EntrantRenamed {
    pub tournament: Code,
    pub entrant: EntrantId,
}

impl events::Event for EntrantRenamed {
    const KIND: &'static str = "tournament_entrant_renamed";
}

pub fn subscribe(tournaments: &Arc<Tournaments>) {
    let events = &tournaments.host.events;
    let it = Arc::clone(tournaments);
    events
        .subscribe("tournaments", move |due, _| serve_rooms(Arc::clone(&it), due).map(unless_gone));
    let it = Arc::clone(tournaments);
    events.subscribe("tournaments", move |game, _| report(Arc::clone(&it), game).map(unless_gone));
    let it = Arc::clone(tournaments);
    events.subscribe("tournaments", move |EntrantRenamed { tournament, entrant }, _| {
        let it = Arc::clone(&it);
        async move {
            let Some(tournament) = it.read(tournament).await? else { return Ok(()) };
            name_rooms(&it, &tournament, entrant, false).await
        }
    });
}

pub fn unless_gone(told: Result<(), ErrorCode>) -> Result<(), ErrorCode> {
    told.or_else(|code| if code == ErrorCode::NoSuchTournament { Ok(()) } else { Err(code) })
}

/// Each game's room holds a copy of its entrants' names, which its replay shows.
pub async fn name_rooms(
    Tournaments { db, rooms, .. }: &Tournaments,
    tournament: &Tournament,
    entrant: EntrantId,
    anonymous: bool,
) -> Result<(), ErrorCode> {
    let games = tournament.games(Some(entrant), Page::ALL).games;
    // A game under way follows its orders, which also say who holds each seat.
    for game in games.into_iter().filter(|game| anonymous || game.outcome.is_some()) {
        let Some(id) = room_of(db, tournament.code, GameNumber(game.number)).await? else {
            continue;
        };
        let room = rooms::queries::read_many(db, vec![id]).await?.pop();
        if let Some([Some(one), Some(two)]) = room.map(|room| room.expected()) {
            let is_hidden = |side: &Contestant| anonymous && side.entrant == entrant.0;
            let names =
                game.players.map(|side| if is_hidden(&side) { String::new() } else { side.name });
            rooms.request(id, rooms::Request::Assign { players: [one, two], names }).await?;
        }
    }
    Ok(())
}

async fn serve_rooms(tournaments: Arc<Tournaments>, due: RoomsDue) -> Result<(), ErrorCode> {
    let code = due.tournament;
    let Answer::Orders(orders) = tournaments.ask(code, Request::Orders(due.games)).await? else {
        return Err(MISMATCH);
    };
    let work: Vec<_> = orders
        .into_iter()
        .map(|(game, order)| carry_out(&tournaments, code, game, order))
        .collect();
    let done: Vec<_> = stream::iter(work).buffer_unordered(ROOMS_AT_ONCE).collect().await;
    let reports = done.iter().flatten().flatten().cloned().collect();
    tournaments.command(code, Command::Rooms(reports)).await?;
    done.into_iter().try_for_each(|outcome| outcome.map(drop))
}

async fn carry_out(
    Tournaments { db, rooms, .. }: &Tournaments,
    code: Code,
    game: GameNumber,
    order: RoomOrder,
) -> Result<Option<RoomReport>, ErrorCode> {
    match order {
        RoomOrder::Play { players, names, clock, opening } => {
            let given = opening.map(|lot| openings::pick(&mut SmallRng::seed_from_u64(lot)));
            let given =
                Moves::try_from(given.unwrap_or_default()).map_err(|failure| failure.code)?;
            let arrangement = Arrangement { by: code, game: game.0 };
            let clock = Some(clock);
            let held = TournamentGame { arrangement, players, names: names.clone(), clock, given };
            let room = rooms.create(Origin::Tournament(Box::new(held))).await?;
            // The room may be from an earlier order. Asking it anything also starts its clocks.
            let id = rooms::queries::find(db, room).await?.ok_or(ErrorCode::NoSuchRoom)?;
            rooms.request(id, rooms::Request::Assign { players, names: names.clone() }).await?;
            Ok(Some(RoomReport::Ready { game, room, players, names }))
        }
        RoomOrder::Stop { room, winner } => match rooms::queries::find(db, room).await? {
            Some(id) => {
                rooms.request(id, rooms::Request::Adjudicate { winner }).await.map(|()| None)
            }
            None => Ok(Some(RoomReport::Finished { game, outcome: Outcome::Void, id: None })),
        },
    }
}

async fn report(
    tournaments: Arc<Tournaments>,
    GameFinished { game, .. }: GameFinished,
) -> Result<(), ErrorCode> {
    let Some(Arrangement { by, game: number }) = game.arrangement else { return Ok(()) };
    let outcome = match game.ending {
        Ending { winner: Some(winner), reason: Reason::NoShow | Reason::Forfeit } => {
            Outcome::Absent(winner.other())
        }
        Ending { winner: Some(winner), .. } => Outcome::Won(winner),
        Ending::ABORTED => Outcome::BothAbsent,
        Ending { winner: None, .. } => Outcome::Draw,
    };
    let report = RoomReport::Finished { game: GameNumber(number), outcome, id: Some(game.id) };
    tournaments.command(by, Command::Rooms(vec![report])).await
}

pub async fn room_of(db: &Db, code: Code, game: GameNumber) -> StoreResult<Option<RoomId>> {
    match rooms::queries::in_slot(db, &Slot::arranged(Arrangement { by: code, game: game.0 }))
        .await?
    {
        Some(room) => rooms::queries::find(db, room).await,
        None => Ok(None),
    }
}

/// Whether the player has a socket on that game's room.
pub async fn is_in_room(
    db: &Db,
    rooms: &Rooms,
    code: Code,
    game: GameNumber,
    player: PlayerId,
) -> Result<bool, ErrorCode> {
    let Some(room) = room_of(db, code, game).await? else { return Ok(false) };
    match rooms.request(room, rooms::Request::RequireConnected(player)).await {
        Err(ErrorCode::NotSeated) => Ok(false),
        answer => answer.map(|()| true),
    }
}

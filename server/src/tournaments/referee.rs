//! Connects tournaments and rooms. It makes each game's room as the tournament orders, and brings its result back.
//! Every step can safely be repeated, since events come at least once.

use std::sync::Arc;

use cuatro_engine::internal::openings;
use cuatro_protocol::{Code, ErrorCode, Reason};
use futures::{FutureExt, StreamExt, TryStreamExt, stream};
use rand::{SeedableRng, rngs::SmallRng};
use serde::{Deserialize, Serialize};

use super::{
    Tournaments,
    requests::{Answer, MISMATCH, Request},
    rules::{
        Command, EntrantAction, EntrantId, GameNumber, Outcome, RoomOrder, RoomReport, Tournament,
    },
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

/// This many rooms are made together. They share one write of the store, and leave space in it for everyone else's
/// moves.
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

#[derive(Serialize, Deserialize)]
pub struct TournamentDeleted {
    tournament: Code,
    games: Vec<GameNumber>,
}

impl events::Event for TournamentDeleted {
    const KIND: &'static str = "tournament_deleted";
}

impl TournamentDeleted {
    pub fn of(tournament: &Tournament) -> Self {
        let games = tournament.seatings().map(|(game, _)| game).collect();
        Self { tournament: tournament.code, games }
    }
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
    let it = Arc::clone(tournaments);
    events.subscribe("tournaments", move |deleted, _| {
        let it = Arc::clone(&it);
        async move { clear_rooms(&it, deleted).await }
    });
}

pub fn unless_gone(told: Result<(), ErrorCode>) -> Result<(), ErrorCode> {
    told.or_else(|code| if code == ErrorCode::NoSuchTournament { Ok(()) } else { Err(code) })
}

/// Takes a player out of a tournament, if they are in it.
pub async fn withdraw(
    tournaments: &Tournaments,
    code: Code,
    player: PlayerId,
) -> Result<(), ErrorCode> {
    match tournaments.command(code, Command::Entrant(player, EntrantAction::Leave)).await {
        Err(ErrorCode::NotEntered | ErrorCode::Removed | ErrorCode::TournamentFinished) => Ok(()),
        left => left,
    }
}

/// Each game's room holds a copy of its entrants' names, which its replay shows.
pub async fn name_rooms(
    Tournaments { db, rooms, .. }: &Tournaments,
    tournament: &Tournament,
    entrant: EntrantId,
    anonymous: bool,
) -> Result<(), ErrorCode> {
    let shown = |(id, name): (EntrantId, &str)| {
        if anonymous && id == entrant { String::new() } else { name.to_owned() }
    };
    let own = tournament.seatings().filter(|(_, seated)| seated.iter().any(|it| it.0 == entrant));
    let games: Vec<_> = own.map(|(game, seated)| (game, seated.map(shown))).collect();
    // A game under way gets its new names with its next order.
    for (game, names) in games {
        if (anonymous || !tournament.is_being_played(game))
            && let Some(id) = room_of(db, tournament.code, game).await?
        {
            rooms.request(id, rooms::Request::Rename(names)).await?;
        }
    }
    Ok(())
}

/// Calls a deleted tournament's games off, and takes its names out of their rooms.
pub async fn clear_rooms(
    Tournaments { db, rooms, .. }: &Tournaments,
    TournamentDeleted { tournament, games }: TournamentDeleted,
) -> Result<(), ErrorCode> {
    let clear = |game| async move {
        let Some(id) = room_of(db, tournament, game).await? else { return Ok(()) };
        rooms.request(id, rooms::Request::CallOff).await?;
        rooms.request(id, rooms::Request::Rename(Default::default())).await
    };
    stream::iter(games).map(Ok).try_for_each_concurrent(ROOMS_AT_ONCE, clear).await
}

async fn serve_rooms(tournaments: Arc<Tournaments>, due: RoomsDue) -> Result<(), ErrorCode> {
    let RoomsDue { tournament, games } = due;
    let Answer::Orders(orders) =
        tournaments.ask(tournament, Request::Orders(games.clone())).await?
    else {
        return Err(MISMATCH);
    };
    let work: Vec<_> = orders
        .into_iter()
        .map(|(game, order)| carry_out(&tournaments, tournament, game, order))
        .collect();
    let done: Vec<_> = stream::iter(work).buffer_unordered(ROOMS_AT_ONCE).collect().await;
    let reports = done.iter().flatten().cloned().collect();
    match tournaments.command(tournament, Command::Rooms(reports)).await {
        // The tournament was deleted while these rooms were being made.
        Err(ErrorCode::NoSuchTournament) => {
            clear_rooms(&tournaments, TournamentDeleted { tournament, games }).await
        }
        told => told.and(done.into_iter().try_for_each(|outcome| outcome.map(drop))),
    }
}

async fn carry_out(
    Tournaments { db, rooms, .. }: &Tournaments,
    code: Code,
    game: GameNumber,
    order: RoomOrder,
) -> Result<RoomReport, ErrorCode> {
    let arrangement = Arrangement { by: code, game: game.0 };
    let (room, request) = match order.clone() {
        RoomOrder::Play { players, names, clock, board, opening, paused } => {
            let given = opening.map(|lot| openings::pick(&mut SmallRng::seed_from_u64(lot)));
            let given =
                Moves::on(board, given.unwrap_or_default()).map_err(|failure| failure.code)?;
            // The room may be from an earlier order. Asking it anything also starts its clocks.
            let assign = rooms::Request::Assign { players, names: names.clone(), paused };
            let held =
                TournamentGame { arrangement, players, names, clock, given, paused, ruling: None };
            (rooms.create(Origin::Tournament(Box::new(held))).await?, assign)
        }
        RoomOrder::Settle(outcome) => {
            let Some(room) = rooms::queries::in_slot(db, &Slot::arranged(arrangement)).await?
            else {
                return Ok(RoomReport::Finished { game, outcome, id: None });
            };
            (room, rooms::Request::Adjudicate(ending_of(outcome)))
        }
    };
    let id = rooms::queries::find(db, room).await?.ok_or(ErrorCode::NoSuchRoom)?;
    rooms.request(id, request).await?;
    Ok(RoomReport::Obeyed { game, room, order })
}

fn ending_of(outcome: Outcome) -> Ending {
    match outcome {
        Outcome::Won(seat) => Ending::lost_by(seat.other(), Reason::Ruling),
        Outcome::Draw => Ending { winner: None, reason: Reason::Ruling },
        Outcome::Absent(seat) => Ending::lost_by(seat, Reason::Forfeit),
        Outcome::BothAbsent | Outcome::Void => Ending::ABORTED,
    }
}

async fn report(
    tournaments: Arc<Tournaments>,
    GameFinished { game, .. }: GameFinished,
) -> Result<(), ErrorCode> {
    let Some(Arrangement { by, game: number }) = game.arrangement else { return Ok(()) };
    let outcome = match (game.ending.winner, game.ending.reason) {
        (Some(winner), Reason::NoShow | Reason::Forfeit) => Outcome::Absent(winner.other()),
        // The loser was banned or deleted. They must leave before the result frees them, or they
        // would be paired again at once and forfeit a second game.
        (Some(winner), Reason::Abandonment) => {
            if let Some(loser) = game.people()[winner.other().index()] {
                withdraw(&tournaments, by, loser).await?;
            }
            Outcome::Absent(winner.other())
        }
        (Some(winner), _) => Outcome::Won(winner),
        (None, Reason::Aborted) => Outcome::BothAbsent,
        (None, _) => Outcome::Draw,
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

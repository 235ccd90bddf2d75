//! Rooms: where games are played and watched, and the games that they leave behind.
//!
//! A move's way is socket → [`actor`] → [`rules`] → store → every socket of the room. Other features
//! make rooms through [`Rooms`], and learn of results from [`GameFinished`].

mod actor;
mod cleanup;
mod downtime;
pub mod endings;
pub mod games;
mod news;
mod options;
pub mod queries;
mod requests;
mod routes;
pub mod rules;

#[cfg(test)]
mod store_tests;

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

use async_trait::async_trait;
use cuatro_engine::{Cell, Column, Position};
use cuatro_protocol::{Cause, Code, ErrorCode, Failure, Mode};

pub use self::games::GameFinished;
use self::{
    actor::{Context, RoomActor},
    rules::{Origin, Room, Terms},
};
pub use self::{
    actor::{Live, LiveBoards, Settings},
    news::{GameEndMissed, News, PlayerCalled},
    requests::Request,
    routes::routes,
};
use crate::{
    actor::{Actors, Host, events},
    ai::Ai,
    base::{
        errors::refusal,
        ids::{PlayerId, RoomId},
        tasks::Tasks,
        time,
    },
    net::Caller,
    players::{Directory, People, Players},
    store::{Db, Sql, StoreResult, Table},
};

/// Start-up finds the running clocks. Later sweeps find one whose room's task or node has died.
const CLOCK_SWEEP: Duration = Duration::from_secs(10);

/// A position with this few discs occurs in so many games that it is solved even while it is in play.
const COMMON_PLIES: u8 = 4;

/// Decides whether one player may challenge another, and makes the room if so.
#[async_trait]
pub trait Challenges: Send + Sync {
    async fn challenge(
        &self,
        host: PlayerId,
        rival: PlayerId,
        terms: Terms,
    ) -> Result<Code, Failure>;
}

pub struct Rooms {
    /// The one room where the machine plays itself.
    pub exhibition: Code,
    db: Db,
    players: Arc<Players>,
    actors: Actors<RoomActor>,
    context: Arc<Context>,
    challenges: OnceLock<Arc<dyn Challenges>>,
}

impl Rooms {
    pub async fn new(
        db: Db,
        host: &Arc<Host>,
        players: Arc<Players>,
        ai: Arc<Ai>,
        settings: Settings,
    ) -> StoreResult<Arc<Self>> {
        let context = Arc::new(Context::new(
            db.clone(),
            Arc::clone(host),
            ai,
            Arc::clone(&players.directory),
            settings,
        ));
        let rooms = Arc::new(Self {
            exhibition: queries::create(&db, Origin::Exhibition).await?,
            actors: host.register(Arc::clone(&context)),
            db,
            players,
            context,
            challenges: OnceLock::new(),
        });
        cleanup::follow_players(&rooms);
        routes::add_to_export(&rooms);
        games::add_to_profile_and_export(&rooms.db, &rooms.players);
        Ok(rooms)
    }

    pub fn start(self: &Arc<Self>, tasks: &Tasks) {
        tasks.every(CLOCK_SWEEP, Arc::clone(self), |rooms| async move {
            let ticking =
                rooms.context.host.ownership.ticking(Table::Rooms).await.map_err(refusal)?;
            ticking.into_iter().for_each(|id| rooms.actors.load(id));
            Ok(())
        });
        downtime::keep_noting(self.db.clone(), tasks);
        cleanup::sweep_expired(Arc::clone(self), tasks);
    }

    /// Calls `watch` with the news of this node's rooms. Moves wait for it, so it must not block.
    pub fn watch(&self, watch: impl Fn(News) + Send + Sync + 'static) {
        self.context.watchers.add(Arc::new(watch));
    }

    /// Stores the statements that `rows` gives in the same write as each finished game, and so
    /// exactly once. The game's last move fails if one of them does.
    pub fn store_with_games(
        &self,
        rows: impl Fn(&games::GameRecord, &People) -> Vec<Sql> + Send + Sync + 'static,
    ) {
        self.context.stored_with_games.add(Arc::new(rows));
    }

    pub fn make_challenges_with(&self, challenges: Arc<dyn Challenges>) {
        let _ = self.challenges.set(challenges);
    }

    /// Stores a new room, or finds the one that is already in its [slot](queries::Slot).
    pub async fn create(&self, origin: Origin) -> Result<Code, ErrorCode> {
        self.create_with(origin, |_| Vec::new()).await
    }

    /// The same, with more statements in the write that stores it.
    pub async fn create_with(
        &self,
        origin: Origin,
        extra: impl Fn(Code) -> Vec<Sql>,
    ) -> Result<Code, ErrorCode> {
        let extra = |room: &Room| {
            let mut statements = extra(room.code);
            statements.extend(PlayerCalled::to_new(room).as_ref().map(events::record));
            statements
        };
        let (code, new) = queries::create_with(&self.db, origin, extra).await?;
        let Some(room) = new else { return Ok(code) };
        self.context.announce(None, Some(&room));
        if PlayerCalled::to_new(&room).is_some() {
            self.context.host.events.notify();
        }
        // Its time for a first move counts from now, even if nobody comes.
        if room.arrangement().is_some()
            && let Some(id) = queries::find(&self.db, code).await?
        {
            self.actors.load(id.0);
        }
        Ok(code)
    }

    /// Asks a room, on whichever node it is.
    pub async fn request(&self, id: RoomId, request: Request) -> Result<(), ErrorCode> {
        self.actors.request(id.0, &request).await
    }

    /// How many are in this node's memory.
    pub fn loaded(&self) -> usize {
        self.actors.loaded()
    }

    /// This node's rooms to which a player is connected, with those players by seat.
    pub fn attended(&self) -> Vec<(RoomId, [Option<PlayerId>; 2])> {
        self.context.attended.iter().map(|entry| (*entry.key(), *entry.value())).collect()
    }

    /// For the server's owner: calls a room's game off, and deletes the room.
    pub async fn close(&self, code: Code) -> Result<(), ErrorCode> {
        let id = queries::find(&self.db, code).await?.ok_or(ErrorCode::NoSuchRoom)?;
        match queries::read(&self.db, id).await {
            // It cannot be loaded, so no node has it.
            Err(error) if error.is_damage() => {
                let note = endings::note_closed(vec![id], Cause::OwnerClosed, time::wall());
                Ok(self.db.write_all(vec![note, queries::delete_damaged(id)]).await.map(drop)?)
            }
            Ok(Some(room)) if room.mode() == Mode::Exhibition => Err(ErrorCode::WrongMode),
            _ => self.request(id, Request::Shut).await,
        }
    }

    pub fn directory(&self) -> &Directory {
        &self.players.directory
    }

    pub fn live_boards(&self) -> LiveBoards {
        Arc::clone(&self.context.live)
    }

    /// Looks a code up, and counts it as a guess. Someone who sits in that room is not guessing, so
    /// a neighbour on the same address cannot lock them out of it.
    pub async fn find(&self, caller: &Caller, typed: &str) -> Result<(Code, RoomId), Failure> {
        let found = match typed.parse() {
            Ok(code) => queries::find(&self.db, code).await?.map(|id| (code, id)),
            Err(_) => None,
        };
        if let Err(barred) = caller.net.limits.guess(caller.address, found.is_some()) {
            let seated = match (found, self.players.identify(caller).await?) {
                (Some((_, id)), Some(player)) => {
                    queries::is_seated(&self.db, id, player.id).await?
                }
                _ => false,
            };
            return found.filter(|_| seated).ok_or_else(|| refusal(barred));
        }
        match found {
            Some(found) => Ok(found),
            None => Err(endings::no_such_room(&self.db, typed).await?),
        }
    }

    /// Whether the caller may ask the solver about a position of their choosing.
    pub async fn may_solve(&self, caller: &Caller, position: Position) -> Result<(), ErrorCode> {
        self.may_solve_all(caller, &[position]).await?;
        caller.net.limits.solves.spend(caller.address)
    }

    /// The same for several, without counting the request.
    pub async fn may_solve_all(
        &self,
        caller: &Caller,
        positions: &[Position],
    ) -> Result<(), ErrorCode> {
        if !self.context.settings.analysis {
            return Err(ErrorCode::AnalysisOff);
        }
        let rare = positions.iter().filter(|position| position.ply() > COMMON_PLIES);
        let same: Vec<_> = rare.flat_map(|&position| [position, position.mirrored()]).collect();
        if !same.is_empty()
            && let Some(player) = self.players.identify(caller).await?
        {
            let open = queries::open(&self.db, player.id).await?;
            // A game that gives hints has nothing to hide.
            let mut guarded = open.iter().filter(|(_, room)| !room.rules().hints);
            let gives_away = |room: &Room, &asked: &Position| {
                let live = room.game.moves.position();
                asked == live || room.rated() && follows_from(asked, live)
            };
            if guarded.any(|(_, room)| same.iter().any(|asked| gives_away(room, asked))) {
                return Err(ErrorCode::PositionInPlay);
            }
        }
        Ok(())
    }
}

/// Whether `later` has every disc of `earlier`, which has some.
fn follows_from(later: Position, earlier: Position) -> bool {
    let holds = |column: Column| {
        (1..=earlier.height(column))
            .map(|row| Cell { column: column.get(), row })
            .all(|it| later.at(it) == earlier.at(it))
    };
    earlier.ply() > 0
        && earlier.board() == later.board()
        && earlier.board().each_column().all(holds)
}

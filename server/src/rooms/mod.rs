//! Rooms: where games are played and watched, and the games that they leave behind.
//!
//! A move's way is socket → [`actor`] → [`rules`] → store → every socket of the room. Other features
//! make rooms through [`Rooms`], and learn of results from [`GameFinished`].

mod actor;
mod cleanup;
pub mod games;
pub mod queries;
mod requests;
mod routes;
pub mod rules;

#[cfg(test)]
mod store_tests;

use std::{sync::Arc, time::Duration};

use cuatro_engine::Position;
use cuatro_protocol::{Code, ErrorCode, Failure};

#[allow(unused_imports)] // UNTIL-USED
pub use self::games::GameFinished;
use self::{
    actor::{Context, RoomActor},
    rules::Kind,
};
pub use self::{
    actor::{Live, LiveBoards, Settings},
    requests::Request,
    routes::routes,
};
use crate::{
    actor::{Actors, Host},
    ai::Ai,
    base::{errors::refusal, ids::RoomId, tasks::Tasks},
    net::Caller,
    players::Players,
    store::{Db, StoreResult},
};

/// Start-up finds the running clocks. Later sweeps find one whose room's task or node has died.
const CLOCK_SWEEP: Duration = Duration::from_secs(10);

/// Up to here a position stands in so many games that refusing to solve it would only annoy.
const COMMON_PLIES: u8 = 4;

pub struct Rooms {
    /// The one room where the machine plays itself.
    pub exhibition: Code,
    db: Db,
    players: Arc<Players>,
    actors: Actors<RoomActor>,
    context: Arc<Context>,
}

impl Rooms {
    pub async fn new(
        db: Db,
        host: &Arc<Host>,
        players: Arc<Players>,
        ai: Arc<Ai>,
        settings: Settings,
    ) -> StoreResult<Arc<Self>> {
        let context = Arc::new(Context::new(db.clone(), Arc::clone(host), ai, settings));
        let rooms = Arc::new(Self {
            exhibition: queries::create(&db, Kind::Exhibition).await?,
            actors: host.register(Arc::clone(&context)),
            db,
            players,
            context,
        });
        cleanup::follow_players(&rooms);
        routes::add_to_export(&rooms);
        games::add_to_profile_and_export(&rooms.db, &rooms.players);
        Ok(rooms)
    }

    pub fn start(self: &Arc<Self>, tasks: &Tasks) {
        tasks.every(CLOCK_SWEEP, Arc::clone(self), |rooms| async move {
            let ticking = rooms.context.host.ownership.ticking_rooms().await.map_err(refusal)?;
            ticking.into_iter().for_each(|id| rooms.actors.load(id));
            Ok(())
        });
        cleanup::sweep_expired(self.db.clone(), tasks);
    }

    /// Stores a new room, or finds the lasting one of that kind.
    pub async fn create(&self, kind: Kind) -> StoreResult<Code> {
        queries::create(&self.db, kind).await
    }

    /// Asks a room, on whichever node it is.
    pub async fn request(&self, id: RoomId, request: Request) -> Result<(), ErrorCode> {
        self.actors.request(id.0, &request).await
    }

    /// How many are in this node's memory.
    pub fn loaded(&self) -> usize {
        self.actors.loaded()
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
        found.ok_or_else(|| refusal(ErrorCode::NoSuchRoom))
    }

    /// Whether the caller may have the solver's word on a position of their choosing.
    pub async fn may_solve(&self, caller: &Caller, position: Position) -> Result<(), ErrorCode> {
        if !self.context.settings.analysis {
            return Err(ErrorCode::AnalysisOff);
        }
        caller.net.limits.solves.spend(caller.address)?;
        if position.ply() > COMMON_PLIES
            && let Some(player) = self.players.identify(caller).await?
        {
            let same = [position, position.mirrored()];
            let open = queries::open(&self.db, player.id).await?;
            if open.iter().any(|(_, room)| same.contains(&room.game.moves.position())) {
                return Err(ErrorCode::PositionInPlay);
            }
        }
        Ok(())
    }
}

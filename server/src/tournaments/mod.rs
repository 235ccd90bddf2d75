//! Tournaments: an arena, a Swiss or a knockout, entered by one code.
//!
//! A change passes through route → [`actor`] → [`rules`] → store → every follower. Games are ordinary rooms.
//! [`referee`] makes them and brings their results back, both by stored events.

mod actor;
mod aliases;
mod attendance;
mod changes;
mod clock;
mod followers;
mod for_classes;
mod names;
mod own_data;
mod queries;
mod referee;
mod requests;
mod results;
mod routes;
mod rules;
mod sheet;
mod views;

use std::sync::{Arc, OnceLock};

use cuatro_protocol::{
    Code, ErrorCode, Failure,
    tournament::{NewTournament, TournamentSummary},
};

use self::{
    actor::{Context, TournamentActor},
    referee::TournamentDeleted,
    requests::{Answer, Request},
    rules::{Command, GameNumber, Settings, Tournament, TournamentSeed},
};
pub use self::{
    for_classes::ClassRules,
    names::{key as name_key, numbered as numbered_name, title as clean_title},
    queries::{exists, id as row_id, of_place_code},
    routes::routes,
};
use crate::{
    actor::{Actors, Host, State, snapshot},
    base::{
        errors::refusal,
        ids::{PlayerId, random_code},
        rude, time,
    },
    coach::Coach,
    net::Caller,
    players::Players,
    rooms::{self, Rooms},
    store::{Db, StoreError, StoreResult, unless_damaged},
};

/// For `cuatro check`. The error names the tournament.
pub fn check(id: i64, snapshot: &str) -> Result<(), String> {
    snapshot::decode::<Tournament>(snapshot).map(drop).map_err(|error| fault(id, &error))
}

/// For `cuatro check`: the tournaments whose snapshot is sound and whose pairings are not.
pub async fn check_pairings(db: &Db) -> StoreResult<Vec<String>> {
    let mut faults = Vec::new();
    for id in queries::all_ids(db).await? {
        let json = queries::snapshot(db, id).await?.unwrap_or_default();
        let Ok(mut stored) = snapshot::decode::<Tournament>(&json) else { continue };
        match stored.state.read_rows(db, id).await {
            Err(error) if error.is_damage() => faults.push(fault(id, &error)),
            read => read?,
        }
    }
    Ok(faults)
}

fn fault(id: i64, error: &StoreError) -> String {
    format!("tournament {}: {error}", String::from_utf8_lossy(&id.to_be_bytes()))
}

pub struct Tournaments {
    db: Db,
    host: Arc<Host>,
    players: Arc<Players>,
    rooms: Arc<Rooms>,
    coach: Arc<Coach>,
    actors: Actors<TournamentActor>,
    class_rules: OnceLock<Arc<dyn ClassRules>>,
}

impl Tournaments {
    pub fn new(
        db: Db,
        host: &Arc<Host>,
        players: Arc<Players>,
        rooms: Arc<Rooms>,
        coach: Arc<Coach>,
    ) -> Arc<Self> {
        let context = Context {
            db: db.clone(),
            host: Arc::clone(host),
            rooms: Arc::clone(&rooms),
            directory: Arc::clone(&players.directory),
        };
        let actors = host.register(Arc::new(context));
        let tournaments = Arc::new(Self {
            db,
            host: Arc::clone(host),
            players,
            rooms,
            coach,
            actors,
            class_rules: OnceLock::new(),
        });
        referee::subscribe(&tournaments);
        own_data::subscribe(&tournaments);
        aliases::follow_players(&tournaments);
        tournaments
    }

    /// Those that have finished, or those that have not, for the server's owner.
    pub async fn newest(&self, finished: bool, limit: u32) -> StoreResult<Vec<TournamentSummary>> {
        queries::newest(&self.db, finished, limit).await
    }

    /// Ends a tournament and its games, for the server's owner. A damaged one is deleted.
    pub async fn close(&self, code: Code) -> Result<(), ErrorCode> {
        match self.actors.read(queries::id(code)).await {
            // A damaged tournament cannot be loaded, so no node has it in memory.
            Err(error) if error.is_damage() => {
                Ok(self.db.write_all(queries::delete_damaged(code)).await.map(drop)?)
            }
            _ => self.command(code, Command::Close).await,
        }
    }

    /// Deletes a tournament, for the server's owner.
    pub async fn delete(&self, code: Code) -> Result<(), ErrorCode> {
        match self.actors.read(queries::id(code)).await {
            Err(error) if error.is_damage() => self.close(code).await,
            _ => self.delete_by(code, Command::Delete).await,
        }
    }

    /// The deletion's event also takes the names out of the replays, but later. Doing it here means that they are gone
    /// when the request is answered.
    async fn delete_by(&self, code: Code, command: Command) -> Result<(), ErrorCode> {
        let tournament = self.read(code).await?.ok_or(ErrorCode::NoSuchTournament)?;
        self.command(code, command).await?;
        referee::clear_rooms(self, TournamentDeleted::of(&tournament)).await
    }

    /// Called before the server's owner closes a room. If it holds a tournament's game, that game counts for nobody.
    /// Without this call, the tournament would record that neither player came.
    pub async fn call_off(&self, room: Code) -> Result<(), ErrorCode> {
        let Some(id) = rooms::queries::find(&self.db, room).await? else { return Ok(()) };
        let room = rooms::queries::read_many(&self.db, vec![id]).await?.pop();
        let Some(it) = room.and_then(|room| room.arrangement()) else { return Ok(()) };
        referee::unless_gone(self.command(it.by, Command::CallOff(GameNumber(it.game))).await)
    }

    /// The tournament as it was last stored, read without loading its actor. None if it is gone or damaged.
    async fn read(&self, code: Code) -> StoreResult<Option<Tournament>> {
        match self.actors.read(queries::id(code)).await {
            Err(error) if error.is_damage() => {
                Ok(unless_damaged("tournament", queries::id(code), Err(error)))
            }
            read => read,
        }
    }

    async fn create(
        &self,
        caller: &Caller,
        host: PlayerId,
        asked: &NewTournament,
    ) -> Result<Code, Failure> {
        let now = time::wall();
        let (name, settings) = (names::title(&asked.name)?, Settings::new(asked, now)?);
        if settings.listed && rude::is_rude(&name) {
            return Err(refusal(ErrorCode::RudeName));
        }
        self.players.directory.may_meet_strangers(host).await.map_err(refusal)?;
        caller.net.limits.tournaments.spend(caller.address).map_err(refusal)?;
        loop {
            let seed = TournamentSeed { code: random_code(), secret: rand::random(), now };
            let new = Tournament::new(host, name.clone(), settings, seed);
            let (id, wake_ms) = (queries::id(new.code), new.wake_date(now));
            let mut rows = queries::insert(&new);
            rows.extend(aliases::changes(self.players.directory.alias_key(), None, &new));
            if let Some(class) = &asked.class {
                rows.push(self.class_rules().assign(new.code, class, host).await.map_err(refusal)?);
            }
            let created = self.actors.create(id, &new, wake_ms, rows);
            if created.await.map_err(refusal)? {
                self.class_rules().announce(new.code).await;
                return Ok(new.code);
            }
        }
    }

    /// Looks a code up, and counts it as a guess. Its host and entrants are not guessing, so a
    /// neighbour on the same address cannot lock them out.
    async fn find(
        &self,
        caller: &Caller,
        player: Option<PlayerId>,
        typed: &str,
    ) -> Result<Code, Failure> {
        let found = match typed.parse() {
            Ok(code) => {
                queries::find(&self.db, code, player).await?.map(|takes_part| (code, takes_part))
            }
            Err(_) => None,
        };
        if !found.is_some_and(|(_, takes_part)| takes_part) {
            caller.net.limits.guess(caller.address, found.is_some()).map_err(refusal)?;
        }
        found.map(|(code, _)| code).ok_or_else(|| refusal(ErrorCode::NoSuchTournament))
    }

    /// Asks a tournament, on whichever node it is.
    async fn ask(&self, code: Code, request: Request) -> Result<Answer, ErrorCode> {
        self.actors.request(queries::id(code), &request).await
    }

    /// Returns once the change is stored.
    async fn command(&self, code: Code, command: Command) -> Result<(), ErrorCode> {
        self.ask(code, Request::Command(command, None)).await.map(drop)
    }
}

//! Follows the bot's inbox and its tournament, and opens a task for each room that needs it.

use std::{collections::HashMap, future, num::NonZero, sync::Arc, time::Duration};

use cuatro_client::{
    Client, Error, Event,
    internal::{Feed, is_transient},
    protocol::{
        Code, ErrorCode,
        api::MyRooms,
        me::MeMessage,
        rivals::{InboxItem, InboxKind},
        tournament::{EntrantName, EntrantState, Tournament, TournamentMessage, TournamentStatus},
    },
};
use tokio::{
    sync::watch,
    task::{Id, JoinSet},
    time::{Instant, MissedTickBehavior, interval},
};

use super::{
    log,
    pool::Pools,
    seat::{self, Left},
};

/// The wait before a room is opened again, since the inbox may still show what the bot has just
/// dealt with.
const REOPEN_AFTER: Duration = Duration::from_secs(1);
/// The wait before a room is opened again after a failure that will not pass by itself.
const REFUSED_FOR: Duration = Duration::from_secs(60);
/// How long it sits out of a tournament after its no-shows, so that a broken program spoils few games.
const REST: Duration = Duration::from_secs(30);
/// How many rooms beyond `--games` the bot opens for games already under way. This bounds the
/// sockets of a bot that comes back to a full inbox, since an address has only so many.
const EXTRA_ROOMS: usize = 32;

pub struct Dispatcher {
    client: Client,
    pool: Arc<Pools>,
    most_games: usize,
    tasks: JoinSet<Result<Left, Error>>,
    /// The room of each task.
    open: HashMap<Id, Code>,
    not_before: HashMap<Code, Instant>,
    inbox: Vec<InboxItem>,
    /// Whether a challenge or a rematch is waiting for a place.
    wanted: watch::Sender<bool>,
    /// Games under way with a clock. The bot must be in them even on the rival's turn.
    resumed: Vec<Code>,
    tournament: Option<Feed<TournamentMessage>>,
    tournament_room: Option<Code>,
    /// The tournament that has stopped pairing the bot, and when to ask it to go on.
    resting: Option<(Code, Instant)>,
}

impl Dispatcher {
    pub fn new(client: Client, pool: Arc<Pools>, most_games: NonZero<u8>) -> Self {
        Self {
            client,
            pool,
            most_games: most_games.get().into(),
            tasks: JoinSet::new(),
            open: HashMap::new(),
            not_before: HashMap::new(),
            inbox: Vec::new(),
            wanted: watch::Sender::new(false),
            resumed: Vec::new(),
            tournament: None,
            tournament_room: None,
            resting: None,
        }
    }

    pub async fn enter_tournament(&mut self, code: Code) -> Result<(), Error> {
        let path = format!("/api/tournaments/{code}/join");
        let tournament: Tournament = self.client.post(&path, &EntrantName::default()).await?;
        if tournament.you.is_some_and(|you| you.standing.state == EntrantState::Resting) {
            self.come_back(code).await?;
        }
        self.tournament = Some(Feed::open(&self.client, &format!("t/{code}")).await?);
        log::info(format_args!("entered the tournament {}: {}", tournament.name, tournament.url));
        Ok(())
    }

    async fn come_back(&self, code: Code) -> Result<(), Error> {
        let path = format!("/api/tournaments/{code}/return");
        self.client.post::<Tournament>(&path, &serde_json::Map::new()).await.map(drop)
    }

    pub async fn take_invitation(&mut self, code: Code) -> Result<(), Error> {
        self.client.join(code).await?.sit().await?;
        self.resumed.push(code);
        Ok(())
    }

    /// Returns only if the server no longer accepts the bot.
    pub async fn run(&mut self) -> Result<(), Error> {
        let MyRooms { rooms, .. } = self.client.get("/api/me/rooms").await?;
        self.resumed.extend(rooms.iter().filter(|room| room.clock.is_some()).map(|room| room.code));
        let mut me = Feed::open(&self.client, "me").await?;
        let mut online = false;
        let mut retry = interval(REOPEN_AFTER);
        retry.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let tournament = async {
                match &mut self.tournament {
                    Some(feed) => feed.next().await,
                    None => future::pending().await,
                }
            };
            tokio::select! {
                event = me.next() => match event? {
                    Event::Message(MeMessage::Me(me)) if !online => {
                        online = true;
                        log::info(format_args!("{} is online at {}/bots", me.name, self.client.url()));
                    }
                    Event::Message(MeMessage::Inbox(inbox)) => self.inbox = inbox.items,
                    Event::Message(MeMessage::Error(failure)) if !is_transient(failure.code) => {
                        return Err(Error::Refused(failure));
                    }
                    Event::Disconnected if online => {
                        online = false;
                        self.inbox.clear();
                        log::warn("lost the server; reconnecting");
                    }
                    _ => {}
                },
                event = tournament => self.follow_tournament(event),
                Some(ended) = self.tasks.join_next_with_id() => {
                    let (id, end) = ended.unwrap_or_else(|error| (error.id(), Ok(Left::Stuck)));
                    self.room_closed(id, end);
                }
                _ = retry.tick() => {}
            }
            self.open_rooms();
            if let Some((code, _)) = self.resting.take_if(|(_, until)| *until <= Instant::now())
                && self.come_back(code).await.is_err()
            {
                self.resting = Some((code, Instant::now() + REST));
            }
        }
    }

    fn follow_tournament(&mut self, event: Result<Event<TournamentMessage>, Error>) {
        let end = match event {
            Ok(Event::Message(TournamentMessage::Tournament(tournament))) => {
                let Tournament { code, status, you, entrants, .. } = *tournament;
                if you.as_ref().is_none_or(|you| you.standing.state != EntrantState::Resting) {
                    self.resting = None;
                } else if self.resting.is_none() {
                    log::warn(format_args!("missed two games of the tournament; back in {REST:?}"));
                    self.resting = Some((code, Instant::now() + REST));
                }
                self.tournament_room = you.as_ref().and_then(|you| you.room);
                match you.map(|you| you.standing).filter(|standing| standing.rank > 0) {
                    None => "the bot is no longer in the tournament".into(),
                    Some(it) if status == TournamentStatus::Finished => {
                        let (rank, points) = (it.rank, it.points);
                        format!(
                            "the tournament is over: place {rank} of {entrants}, points {points}"
                        )
                    }
                    Some(_) => return,
                }
            }
            Ok(_) => return,
            Err(error) => format!("the tournament is gone: {error}"),
        };
        log::info(end);
        (self.tournament, self.tournament_room, self.resting) = (None, None, None);
    }

    fn room_closed(&mut self, task: Id, end: Result<Left, Error>) {
        let Some(code) = self.open.remove(&task) else { return };
        let refusal = end.as_ref().err().and_then(Error::code).filter(|&code| !is_transient(code));
        let wait =
            if refusal.is_some() || end == Ok(Left::Stuck) { REFUSED_FOR } else { REOPEN_AFTER };
        self.not_before.insert(code, Instant::now() + wait);
        if end.is_ok() || refusal.is_some() {
            self.resumed.retain(|&other| other != code);
        }
        // A challenge may be withdrawn at any moment, and a lost server is reported once.
        if let Err(error) = end
            && refusal
                .is_some_and(|it| !matches!(it, ErrorCode::RoomClosed | ErrorCode::NoSuchRoom))
        {
            log::warn(format_args!("room {code}: {error}"));
        }
    }

    /// A game under way is always served. A challenge or a rematch waits for a free place.
    fn open_rooms(&mut self) {
        let now = Instant::now();
        self.not_before.retain(|_, at| *at > now);
        let is_new =
            |item: &&InboxItem| matches!(item.kind, InboxKind::Challenge | InboxKind::Rematch);
        let is_due =
            |item: &&InboxItem| matches!(item.kind, InboxKind::YourTurn | InboxKind::Tournament);
        let due = self.inbox.iter().filter(is_due).map(|item| item.code);
        let due = self.tournament_room.into_iter().chain(self.resumed.clone()).chain(due);
        let new = self.inbox.iter().filter(is_new).map(|item| (item.code, self.most_games));
        let most_rooms = self.most_games + EXTRA_ROOMS;
        let mut wanted = false;
        for (code, limit) in due.map(|code| (code, most_rooms)).chain(new) {
            if self.open.values().any(|&open| open == code) || self.not_before.contains_key(&code) {
                continue;
            }
            if self.open.len() >= limit {
                wanted = true;
                break;
            }
            let (client, pool) = (self.client.clone(), self.pool.clone());
            let wanted = self.wanted.subscribe();
            let task = self.tasks.spawn(async move {
                let mut room = client.join(code).await?;
                room.sit().await?;
                // A game may be left over from a run with other `--boards`.
                let Some(pool) = pool.of(room.state().board) else { return Ok(Left::Stuck) };
                seat::play(room, pool, wanted).await
            });
            self.open.insert(task.id(), code);
        }
        self.wanted.send_if_modified(|was| std::mem::replace(was, wanted) != wanted);
    }
}

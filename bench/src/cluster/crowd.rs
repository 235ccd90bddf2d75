//! Players and spectators who each act alone, as people do, and write down all that they are told.
//! They come through a load balancer with health checks, and wait as long as our own clients do.

use std::{
    convert::Infallible,
    net::SocketAddr,
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use cuatro_protocol::{
    Code,
    room::{ClientMessage, Move, ServerMessage, State},
};
use rand::{Rng, rngs::SmallRng, seq::IteratorRandom};
use tokio::{
    sync::mpsc,
    time::{Instant, sleep, sleep_until, timeout},
};

use super::checker::Told;
use crate::{Fault, Target, fault::require, socket::RoomSocket};

/// After this much silence a client pings, and after as much again it gives the socket up.
const SILENCE: Duration = Duration::from_secs(4);
const BEFORE_RECONNECTING_MS: Range<u64> = 50..150;
const THINKING_MS: Range<u64> = 50..250;
/// The share of moves after which a client reloads its page, and so may come by another node.
const RELOADS: f64 = 0.03;

const HEALTH_EVERY: Duration = Duration::from_secs(1);
const HEALTH_PATIENCE: Duration = Duration::from_secs(2);

pub(super) struct Balancer(Vec<(Target, AtomicBool)>);

impl Balancer {
    pub fn new(addresses: Vec<SocketAddr>) -> Self {
        let node = |address| (Target::cuatro(vec![address]), AtomicBool::new(true));
        Self(addresses.into_iter().map(node).collect())
    }

    pub async fn check_health(self: Arc<Self>) {
        let checks = self.0.iter().map(async |(node, healthy)| {
            loop {
                let answer = timeout(HEALTH_PATIENCE, node.http().get_raw("/healthz")).await;
                healthy
                    .store(matches!(answer, Ok(Ok((status, _))) if status.is_success()), Relaxed);
                sleep(HEALTH_EVERY).await;
            }
        });
        futures::future::join_all(checks).await;
    }

    pub fn pick(&self, rng: &mut impl Rng) -> &Target {
        let healthy = self.0.iter().filter(|(_, healthy)| healthy.load(Relaxed)).choose(rng);
        &healthy.unwrap_or_else(|| &self.0[rng.random_range(0..self.0.len())]).0
    }

    /// A node that refuses a connection is out until it passes a check.
    fn refused_by(&self, node: &Target) {
        let found = self.0.iter().find(|(each, _)| std::ptr::eq(each, node));
        found.inspect(|(_, healthy)| healthy.store(false, Relaxed));
    }
}

/// A room as a client was told it.
pub(super) struct Heard {
    pub at: Instant,
    pub told: Told,
    /// Set if it is the first on a new socket.
    pub absence: Option<Absence>,
}

/// A client's time between two sockets.
pub(super) struct Absence {
    /// When it was last told anything.
    pub since: Instant,
    /// Where it was then, and where it has tried since.
    pub nodes: Vec<SocketAddr>,
}

pub(super) struct Person {
    pub client: usize,
    pub code: Code,
    /// A spectator has none.
    pub token: Option<String>,
    pub rng: SmallRng,
    pub balancer: Arc<Balancer>,
    pub history: mpsc::UnboundedSender<Heard>,
    /// What its absence would be, if its socket ended now.
    pub absence: Option<Absence>,
}

impl Person {
    /// Ends only if the server says what it never may on one socket.
    pub async fn attend(mut self) -> Fault {
        loop {
            match self.visit().await {
                Err(wrong @ Fault::Wrong(_)) => return wrong,
                _ => sleep(self.a_while(BEFORE_RECONNECTING_MS)).await,
            }
        }
    }

    async fn visit(&mut self) -> Result<Infallible, Fault> {
        let node = self.balancer.pick(&mut self.rng);
        let address = node.next_node().0;
        if let Some(absence) = &mut self.absence {
            absence.nodes.push(address);
        }
        let opened =
            timeout(SILENCE, RoomSocket::open(node, self.code, self.token.as_deref())).await;
        let opened = opened.unwrap_or_else(|silent| Err(Fault::lost(silent)));
        let mut socket = opened.inspect_err(|_| self.balancer.refused_by(node))?;
        let (mut room, mut acts_at) = (None::<State>, None);
        let (mut quiet_until, mut pinged) = (Instant::now() + SILENCE, false);
        loop {
            let message = tokio::select! {
                biased;
                message = socket.receive() => message?,
                () = sleep_until(acts_at.unwrap_or(quiet_until)) => {
                    match (acts_at.take(), &room) {
                        (Some(_), Some(room)) => self.act(&mut socket, room).await?,
                        _ if pinged => return Err(Fault::lost("silence")),
                        _ => {
                            socket.send(&ClientMessage::Ping).await?;
                            (quiet_until, pinged) = (Instant::now() + SILENCE, true);
                        }
                    }
                    continue;
                }
            };
            (quiet_until, pinged) = (Instant::now() + SILENCE, false);
            let (at, is_first) = (Instant::now(), room.is_none());
            let moved = matches!(message, ServerMessage::Moved(_));
            let state = match (message, &mut room) {
                (ServerMessage::State(state), room) => room.insert(*state),
                (ServerMessage::Moved(moved), Some(room)) => {
                    require!(room.apply(&moved), "{moved:?} does not follow {room:?}");
                    room
                }
                (ServerMessage::Error(failure), _) => return Err(Fault::lost(failure)),
                _ => continue,
            };
            let told = Told { client: self.client, state: state.clone() };
            let absence = self.absence.replace(Absence { since: at, nodes: vec![address] });
            let _ = self.history.send(Heard { at, told, absence: absence.filter(|_| is_first) });
            if moved && self.rng.random_bool(RELOADS) {
                return Err(Fault::lost("a reload"));
            }
            acts_at = Some(Instant::now() + self.a_while(THINKING_MS));
        }
    }

    /// The column is drawn afresh each time, so a move that is lost is seldom played the same again.
    async fn act(&mut self, socket: &mut RoomSocket, room: &State) -> Result<(), Fault> {
        let game = &room.game;
        let asked = || game.offers.iter().any(|offer| room.you.contains(&offer.seat));
        let message = match game.open_columns().choose(&mut self.rng) {
            _ if self.token.is_none() => return Ok(()),
            _ if room.you.is_empty() => ClientMessage::Sit,
            _ if game.result.is_some() && !asked() => ClientMessage::Rematch { game: game.number },
            Some(column) if room.your_turn() => ClientMessage::Move(Move::on(game, column)),
            _ => return Ok(()),
        };
        socket.send(&message).await
    }

    fn a_while(&mut self, milliseconds: Range<u64>) -> Duration {
        Duration::from_millis(self.rng.random_range(milliseconds))
    }
}

//! The rooms of a run, and the crowd that plays in them while the checker reads what it is told.

use std::{net::SocketAddr, sync::Arc, time::Duration};

use anyhow::{Result, bail};
use cuatro_protocol::{
    Clock, Code, Level, Mode, Seat,
    api::{Me, MyGames, NewRoom},
};
use rand::{SeedableRng, rngs::SmallRng};
use tokio::{
    sync::mpsc,
    task::JoinSet,
    time::{Instant, sleep, timeout},
};

use super::{
    checker::{Checker, Records},
    crowd::{Balancer, Heard, Person},
};
use crate::{Client, Fault, Target, fault::TIMEOUT};

/// Play has resumed once every client has seen this many changes. The first may be from before.
const CHANGES: u64 = 3;

/// The longest that any client had to wait.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pauses {
    /// Between two changes of its room. That includes waiting for a rival to reconnect.
    pub in_play: Duration,
    /// From the last word on one socket to the room's state on the next, among the clients who
    /// did not themselves connect to the node that was struck.
    pub at_a_healthy_node: Duration,
}

/// The crowd, with the checker reading over its shoulders.
pub(super) struct Watch {
    people: JoinSet<Fault>,
    _health: JoinSet<()>,
    history: mpsc::UnboundedReceiver<Heard>,
    checker: Checker,
    /// By client: the highest `seq` that it has been told, and when.
    latest: Vec<Option<(u64, Instant)>>,
    pauses: Pauses,
    pub victim: Option<SocketAddr>,
}

impl Watch {
    pub fn over(rooms: &[Room], addresses: Vec<SocketAddr>, rng: &mut SmallRng) -> Self {
        let balancer = Arc::new(Balancer::new(addresses));
        let (writer, history) = mpsc::unbounded_channel();
        let mut people = JoinSet::new();
        for room in rooms {
            for token in room.tokens.iter().cloned().map(Some).chain([None]) {
                let (client, rng) = (people.len(), SmallRng::from_rng(rng));
                let (balancer, history) = (Arc::clone(&balancer), writer.clone());
                let (code, absence) = (room.code, None);
                let person = Person { client, code, token, rng, balancer, history, absence };
                people.spawn(person.attend());
            }
        }
        Self {
            latest: vec![None; people.len()],
            people,
            _health: [balancer.check_health()].into_iter().collect(),
            history,
            checker: Checker::default(),
            pauses: Pauses::default(),
            victim: None,
        }
    }

    /// Since the last call.
    pub fn take_pauses(&mut self) -> Pauses {
        std::mem::take(&mut self.pauses)
    }

    pub async fn play_resumes(&mut self) -> Result<()> {
        let (since, mut changes) = (Instant::now(), vec![0; self.latest.len()]);
        let mut waiting = changes.len();
        while waiting > 0 {
            let Heard { at, told, absence } = tokio::select! {
                biased;
                () = tokio::time::sleep_until(since + TIMEOUT) => {
                    bail!("{waiting} clients saw no play in {TIMEOUT:?}")
                }
                Some(line) = self.history.recv() => line,
                Some(fault) = self.people.join_next() => bail!(fault?),
            };
            if let Some(absence) = absence
                && self.victim.is_none_or(|victim| !absence.nodes.contains(&victim))
            {
                let longest = &mut self.pauses.at_a_healthy_node;
                *longest = (at - absence.since).max(*longest);
            }
            let (client, seq) = (told.client, told.state.seq);
            self.checker.read(told)?;
            let last = self.latest[client];
            if last.is_none_or(|(last, _)| seq > last) {
                let pause = last.map_or(Duration::ZERO, |(_, then)| at - then);
                self.pauses.in_play = self.pauses.in_play.max(pause);
                self.latest[client] = Some((seq, at));
                changes[client] += u64::from(at > since);
                waiting -= usize::from(at > since && changes[client] == CHANGES);
            }
        }
        Ok(())
    }

    pub async fn end(mut self) -> Result<Checker> {
        self.people.abort_all();
        while let Some(ended) = self.people.join_next().await {
            ended.map_or(Ok(()), Err)?;
        }
        while let Some(Heard { told, .. }) = self.history.recv().await {
            self.checker.read(told)?;
        }
        Ok(self.checker)
    }
}

pub(super) struct Room {
    code: Code,
    /// The host's first.
    tokens: Vec<String>,
}

impl Room {
    pub async fn open(target: &Target, place: usize) -> Result<Self, Fault> {
        let room = match place % 4 {
            0 => NewRoom::against(Level::Easy),
            1 => NewRoom {
                mode: Mode::Online,
                clock: Some(Clock::new(10_800, 0)),
                ..Default::default()
            },
            _ => NewRoom { mode: Mode::Online, listed: true, ..Default::default() },
        };
        let mut tokens = vec![target.new_player().await?];
        if room.mode == Mode::Online {
            tokens.push(target.new_player().await?);
        }
        Ok(Self { code: target.new_room(&tokens[0], &room).await?, tokens })
    }

    pub async fn records(target: &Target, room: &Self) -> Result<Records, Fault> {
        let against_machine = room.tokens.len() == 1;
        let look = async || Ok(Client::join(target, room.code, None).await?.state().clone());
        let (state, host) = (look().await?, target.http().as_player(&room.tokens[0]));
        let (mut games, mut next) = (Vec::new(), Some(i64::MAX.to_string()));
        while let Some(after) = next {
            let page: MyGames = host.get(&format!("/api/me/games?after={after}")).await?;
            games.extend(page.games.into_iter().map(|mine| mine.game));
            next = page.next;
        }
        games.reverse();
        let me: Me = host.get("/api/me").await?;
        let stats = against_machine.then(|| me.levels[Level::Easy.as_str()]);
        if look().await?.seq != state.seq || (against_machine && state.game.turn == Some(Seat::Two))
        {
            return Err(Fault::lost("a last move was still on its way"));
        }
        Ok(Records { state, games, stats })
    }
}

/// On a machine that is slow enough, a node loses its lease with no help from us.
pub(super) async fn insisting<A: Copy, T>(
    ask: impl AsyncFn(&Target, A) -> Result<T, Fault>,
    target: &Target,
    about: A,
) -> Result<T> {
    let tries = async {
        loop {
            match ask(target, about).await {
                Err(Fault::Lost(_)) => sleep(Duration::from_millis(100)).await,
                answer => break answer,
            }
        }
    };
    Ok(timeout(TIMEOUT, tries).await??)
}

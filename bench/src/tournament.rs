//! A tournament's host and entrants, who play at random and come back after any outage.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::Duration,
};

use anyhow::{Result, ensure};
use cuatro_protocol::{
    Code, ErrorCode, Failure, Seat,
    api::{FinishedGame, MyGames, MyRooms},
    room::{ClientMessage, Move},
    tournament::{
        EntrantName, GameOutcome, NewTournament, ResultMark, Tournament, TournamentGames,
        TournamentLink, TournamentStatus, You,
    },
};
use rand::{Rng, SeedableRng, rngs::SmallRng, seq::IteratorRandom};
use serde::Deserialize;
use tokio::{sync::watch, task::JoinSet, time::sleep};

use crate::{
    Client, Fault, Target,
    fault::{require, with_timeout},
    many, socket,
};

const RETRY: Duration = Duration::from_millis(50);

/// The latest that any entrant has heard.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Progress {
    /// Rises with each change.
    pub seq: u64,
    /// Where the tournament stands.
    pub status: TournamentStatus,
    /// Its round.
    pub round: u32,
    /// Its pairings under way.
    pub playing: u32,
}

/// The part of a message that an entrant reads. The standings are skipped, to keep the generator fast.
#[derive(Deserialize)]
struct Heard {
    seq: u64,
    status: TournamentStatus,
    round: u32,
    playing: u32,
    you: You,
}

/// A tournament that has been made and entered. Its entrants stop with this value.
pub struct Class {
    /// The tournament's code.
    pub code: Code,
    target: Target,
    host: String,
    tokens: Vec<String>,
    progress: watch::Receiver<Progress>,
    entrants: JoinSet<Fault>,
}

#[derive(Clone)]
struct Entrant {
    target: Target,
    code: Code,
    token: String,
    think: Duration,
    progress: Arc<watch::Sender<Progress>>,
}

impl Class {
    /// Makes the tournament and enters `size` players, each of whom takes about `think` a move.
    pub async fn gather(
        target: &Target,
        asked: &NewTournament,
        size: usize,
        think: Duration,
    ) -> Result<Self, Fault> {
        let host = target.new_player().await?;
        let TournamentLink { code, .. } =
            target.http().as_player(&host).post("/api/tournaments", asked).await?;
        let enter = async |nth| {
            let (token, name) =
                (target.new_player().await?, EntrantName::new(format!("Pupil {nth}")));
            let path = format!("/api/tournaments/{code}/join?limit=1");
            let _: Tournament = target.http().as_player(&token).post(&path, &name).await?;
            let socket =
                socket::connect(target.next_node().0, &format!("/ws/t/{code}"), Some(&token))
                    .await?;
            Ok::<_, Fault>((token, socket))
        };
        let (sender, progress) = watch::channel(Progress::default());
        let (sender, mut entrants, mut tokens) = (Arc::new(sender), JoinSet::new(), Vec::new());
        // A few at a time, so that nobody's socket goes unread for long.
        for few in Vec::from_iter(0..size).chunks(32) {
            for (token, socket) in many(few.len(), |nth| enter(few[nth])).await? {
                tokens.push(token.clone());
                let progress = Arc::clone(&sender);
                entrants.spawn(
                    Entrant { target: target.clone(), code, token, think, progress }
                        .take_part(socket),
                );
            }
        }
        Ok(Self { code, target: target.clone(), host, tokens, progress, entrants })
    }

    /// One of the host's actions: `start`, `pause`, `resume` or `end`.
    pub async fn host(&self, action: &str) -> Result<Tournament, Fault> {
        let path = format!("/api/tournaments/{}/{action}", self.code);
        self.target.http().as_player(&self.host).post(&path, &EntrantName::default()).await
    }

    /// Asks for the results until every game has been reviewed for them.
    pub async fn spreadsheet(&self) -> Result<(), Fault> {
        let (host, path) = (
            self.target.http().as_player(&self.host),
            format!("/api/tournaments/{}/results.xlsx?wait_s=5", self.code),
        );
        while host.header(&path, "games-to-review").await? != "0" {}
        Ok(())
    }

    /// Waits until the tournament is as `wanted`, or over. Fails if an entrant was told something wrong.
    pub async fn until(&mut self, wanted: impl Fn(&Progress) -> bool) -> Result<Progress, Fault> {
        loop {
            let progress = *self.progress.borrow_and_update();
            if wanted(&progress) || progress.status == TournamentStatus::Finished {
                return Ok(progress);
            }
            with_timeout(async {
                tokio::select! {
                    Some(stopped) = self.entrants.join_next() => Err(stopped.unwrap_or_else(Fault::wrong)),
                    changed = self.progress.changed() => changed.map_err(Fault::wrong),
                }
            })
            .await?;
        }
    }

    /// Calls `kill` up to `kills` times, at moments that `seed` decides: as a round is paired,
    /// between two rounds, and in play. Then waits for the end, and gives how many there were.
    pub async fn survive(
        &mut self,
        kills: u32,
        seed: u64,
        mut kill: impl FnMut(),
    ) -> Result<u32, Fault> {
        let mut rng = SmallRng::seed_from_u64(seed);
        let mut last = Progress::default();
        for nth in 0..kills {
            last = match nth % 3 {
                0 => self.until(|now| now.round > last.round).await?,
                1 => self.until(|now| now.seq > last.seq + 3 || now.playing == 0).await?,
                _ => self.until(|now| now.playing == 0 || now.round > last.round).await?,
            };
            if last.status == TournamentStatus::Finished {
                return Ok(nth);
            }
            sleep(Duration::from_millis(60).mul_f64(rng.random::<f64>().powi(3))).await;
            kill();
        }
        self.until(|_| false).await.map(|_| kills)
    }

    /// Checks a finished Swiss of one game a pairing against the games that its rooms stored.
    /// Gives how many games were played.
    pub async fn audit(&self) -> Result<usize> {
        let (http, path) = (self.target.http(), format!("/api/tournaments/{}", self.code));
        let tournament: Tournament = http.get(&format!("{path}?limit=1000")).await?;
        let TournamentGames { games, next, .. } =
            http.get(&format!("{path}/games?limit=1000")).await?;
        ensure!(next.is_none() && tournament.status == TournamentStatus::Finished);
        let (mut points, mut seats, mut met) =
            (HashMap::<u32, f64>::new(), HashSet::new(), HashSet::new());
        for game in &games {
            let [one, two] = [0, 1].map(|seat| game.players[seat].entrant);
            ensure!(
                seats.insert((game.round, one)) && seats.insert((game.round, two)),
                "paired twice: {game:?}"
            );
            ensure!(met.insert((one.min(two), one.max(two))), "a repeat: {game:?}");
            let Some(id) = &game.id else { anyhow::bail!("never played: {game:?}") };
            let stored: FinishedGame = http.get(&format!("/api/games/{id}")).await?;
            let (outcome, first_gets) = match stored.result.winner {
                Some(Seat::One) => (GameOutcome::FirstWon, 1.0),
                Some(Seat::Two) => (GameOutcome::SecondWon, 0.0),
                None => (GameOutcome::Draw, 0.5),
            };
            ensure!(game.outcome == Some(outcome), "{game:?} ended as {stored:?}");
            *points.entry(one).or_default() += first_gets;
            *points.entry(two).or_default() += 1.0 - first_gets;
        }
        for line in &tournament.standings {
            let byes = line.results.iter().filter(|&&mark| mark == ResultMark::Bye).count() as f64;
            let earned = points.get(&line.entrant).unwrap_or(&0.0) + byes;
            ensure!(line.points.get() == earned, "{earned} were earned by {line:?}");
            ensure!(
                line.results.len() == tournament.round as usize,
                "a round is missing: {line:?}"
            );
        }
        // A room that was made twice would show here, as a game or as a room left open.
        let mut sat = 0;
        for token in &self.tokens {
            let own = http.as_player(token);
            sat += own.get::<MyGames>("/api/me/games").await?.games.len();
            sat += own.get::<MyRooms>("/api/me/rooms").await?.rooms.len();
        }
        ensure!(sat == 2 * games.len(), "{sat} seats in {} games", games.len());
        Ok(games.len())
    }
}

impl Entrant {
    /// Gives what the server did wrong. Being lost is not wrong.
    async fn take_part(self, first: socket::Socket) -> Fault {
        let (mut socket, mut games, mut room) = (Ok(first), JoinSet::new(), None);
        loop {
            let heard = tokio::select! {
                heard = async { hear(socket.as_mut().map_err(|_| Fault::lost("no socket"))?).await } => heard,
                Some(Ok(Err(fault))) = games.join_next() => return fault,
            };
            match heard {
                Ok(Heard { seq, status, round, playing, you }) => {
                    self.progress.send_if_modified(|known| {
                        let is_news = seq > known.seq;
                        if is_news {
                            *known = Progress { seq, status, round, playing };
                        }
                        is_news
                    });
                    if let Some(new) = you.room.filter(|&new| room.replace(new) != Some(new)) {
                        games.spawn(self.clone().play(new));
                    }
                }
                Err(Fault::Lost(_)) => {
                    sleep(RETRY).await;
                    let path = format!("/ws/t/{}", self.code);
                    socket =
                        socket::connect(self.target.next_node().0, &path, Some(&self.token)).await;
                }
                Err(wrong) => return wrong,
            }
        }
    }

    async fn play(self, room: Code) -> Result<(), Fault> {
        loop {
            match self.play_until_lost(room).await {
                Err(Fault::Lost(_)) => sleep(RETRY).await,
                ended => return ended,
            }
        }
    }

    async fn play_until_lost(&self, room: Code) -> Result<(), Fault> {
        let mut client = Client::join(&self.target, room, Some(self.token.clone())).await?;
        require!(client.state().you.len() == 1, "no seat in {room}");
        loop {
            client.until(|state| state.your_turn() || state.game.result.is_some()).await?;
            let game = client.state().game.clone();
            let column = game.open_columns().choose(&mut rand::rng());
            let Some(column) = column.filter(|_| game.result.is_none()) else { return Ok(()) };
            sleep(self.think.mul_f64(2.0 * rand::random::<f64>())).await;
            client
                .send(ClientMessage::Move(Move::new(game.number, game.ply().into(), column)))
                .await?;
            client
                .until(|state| state.game.ply() > game.ply() || state.game.result.is_some())
                .await?;
        }
    }
}

async fn hear(socket: &mut socket::Socket) -> Result<Heard, Fault> {
    let text = socket::next_data(socket).await?.into_data();
    serde_json::from_slice(&text).map_err(|error| match serde_json::from_slice::<Failure>(&text) {
        Ok(failure) if failure.code == ErrorCode::Unavailable => Fault::lost(failure),
        _ => Fault::Wrong(format!("{error} in {}", String::from_utf8_lossy(&text))),
    })
}

//! One room with its players' sockets, playing random legal moves game after game.

use std::time::Duration;

use cuatro_protocol::{
    Code, Column, GameResult, Level, Mode, Seat,
    api::{FinishedGame, Me, NewRoom},
    room::{ClientMessage, Move, State},
};
use futures::future::{select_all, try_join_all};
use rand::{SeedableRng, rngs::SmallRng, seq::IteratorRandom};
use tokio::time::{Instant, sleep};

use crate::{
    Client, Fault, Target,
    fault::{TIMEOUT, require, with_timeout},
    many,
};

/// The pause between attempts to reach a server that is away.
const RETRY: Duration = Duration::from_millis(25);

/// Who sits in seat 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    /// A second socket of the generator, in an unlisted room.
    Person,
    /// The same, in a room on the live list.
    ListedPerson,
    /// The server's machine, in a scored game.
    Machine(Level),
}

/// A game whose end the players were told.
#[derive(Clone, Debug)]
pub struct Finished {
    /// The game's id.
    pub id: String,
    /// Its move string.
    pub moves: String,
    /// Its ending.
    pub result: GameResult,
}

/// A room and its people.
pub struct Table {
    target: Target,
    opponent: Opponent,
    /// By seat.
    players: Vec<Client>,
    finished: Vec<Finished>,
    seed: u64,
}

impl Table {
    /// Makes new players and a room, and seats them. `seed` decides their moves.
    pub async fn open(target: &Target, opponent: Opponent, seed: u64) -> Result<Self, Fault> {
        let room = match opponent {
            Opponent::Person => NewRoom::new(Mode::Online),
            Opponent::ListedPerson => {
                NewRoom { mode: Mode::Online, listed: true, ..Default::default() }
            }
            Opponent::Machine(level) => NewRoom::against(level),
        };
        let host = target.new_player().await?;
        let code = target.new_room(&host, &room).await?;
        Self::in_room(target, opponent, code, host, seed).await
    }

    /// The same, in a new room that the holder of the token `host` has made.
    pub async fn in_room(
        target: &Target,
        opponent: Opponent,
        code: Code,
        host: String,
        seed: u64,
    ) -> Result<Self, Fault> {
        let mut players = vec![sit(target, code, host).await?];
        if !matches!(opponent, Opponent::Machine(_)) {
            players.push(sit(target, code, target.new_player().await?).await?);
        }
        let mut table = Self { target: target.clone(), opponent, players, finished: vec![], seed };
        table.all_until(|state| state.game.turn.is_some()).await?;
        Ok(table)
    }

    /// Opens `count` tables, seeded by their place.
    pub async fn open_many(
        target: &Target,
        opponent: Opponent,
        count: usize,
    ) -> Result<Vec<Self>, Fault> {
        many(count, |seed| Self::open(target, opponent, seed as u64)).await
    }

    /// The room, as its host was last told.
    pub fn state(&self) -> &State {
        self.players[0].state()
    }

    /// The token of the player in seat 1.
    pub fn host_token(&self) -> &str {
        self.players[0].token().unwrap_or_default()
    }

    /// The games that have ended and been followed by a rematch.
    pub fn finished(&self) -> &[Finished] {
        &self.finished
    }

    /// Plays until a person is to move: awaits the machine's move, and a rematch after an ending.
    pub async fn ready(&mut self) -> Result<(), Fault> {
        if matches!(self.opponent, Opponent::Machine(_)) {
            self.all_until(|state| state.game.turn != Some(Seat::Two)).await?;
        }
        let game = &self.state().game;
        let Some(result) = game.result.clone() else { return Ok(()) };
        let number = game.number;
        if self.finished.len() < number as usize {
            self.finished.push(Finished { id: game.id.clone(), moves: game.moves.clone(), result });
        }
        for player in &mut self.players {
            player.send(ClientMessage::Rematch { game: number }).await?;
        }
        self.all_until(|state| state.game.number > number).await
    }

    /// Drops a disc on a [ready](Self::ready) table, and waits until every player is told.
    /// Returns when the rival's socket had it, or against the machine the mover's own.
    pub async fn play(&mut self) -> Result<Instant, Fault> {
        let game = &self.players[0].state().game;
        let (Some(seat), ply) = (game.turn, game.moves.len()) else {
            return Err(Fault::Wrong(format!("nobody is to move in {game:?}")));
        };
        // One board always gets one move, so that a move sent again after a break is a repeat.
        let board = u64::from(game.number) << 8 | u64::from(game.ply());
        let mut rng = SmallRng::seed_from_u64(self.seed << 32 | board);
        let column = game.open_columns().choose(&mut rng).unwrap_or(Column::CENTRE);
        let message = ClientMessage::Move(Move::on(game, column));
        self.players[seat.index()].send(message).await?;

        let told = |state: &State| state.game.moves.len() > ply;
        let rival = seat.other().index() % self.players.len();
        // Both are read at once: if only the mover's socket has broken, the rival hears nothing.
        let arrivals = self.players.iter_mut().map(async |player| {
            player.until(told).await?;
            Ok(Instant::now())
        });
        let arrived = with_timeout(try_join_all(arrivals)).await?[rival];
        for player in &self.players {
            let moves = &player.state().game.moves;
            require!(moves[ply..].starts_with(column.digit()), "sent {column}, told {moves}");
        }
        Ok(arrived)
    }

    /// Reads and answers heartbeats until something fails. Safe to cancel.
    pub async fn listen(&mut self) -> Fault {
        let listeners = self.players.iter_mut().map(|player| Box::pin(player.listen()));
        let Err(fault) = select_all(listeners).await.0;
        fault
    }

    /// Reconnects every player, trying each node until one answers. Fails if the room has lost
    /// anything that one of them was told.
    pub async fn rejoin(&mut self) -> Result<(), Fault> {
        let deadline = Instant::now() + TIMEOUT;
        loop {
            match self.rejoin_once().await {
                Err(Fault::Lost(_)) if Instant::now() < deadline => sleep(RETRY).await,
                outcome => return outcome,
            }
        }
    }

    async fn rejoin_once(&mut self) -> Result<(), Fault> {
        for player in &mut self.players {
            player.rejoin(&self.target).await?;
        }
        // A command sent before the break may have been stored between the two connections.
        let seq = self.players.iter().map(|player| player.state().seq).max().unwrap_or_default();
        self.all_until(|state| state.seq >= seq).await
    }

    /// Checks that the server holds every finished game as it was told, and has scored each game
    /// against the machine exactly once. The table must be [ready](Self::ready).
    pub async fn audit(&self) -> Result<(), Fault> {
        for told in &self.finished {
            let path = format!("/api/games/{}", told.id);
            let stored: FinishedGame = self.target.http().get(&path).await?;
            let same = stored.moves == told.moves && stored.result == told.result;
            require!(same, "told {told:?}, stored {stored:?}");
        }
        let games = self.finished.len() as u32;
        let tally = self.state().tally;
        let tallied = tally.wins[0] + tally.wins[1] + tally.draws;
        require!(tallied == games, "{games} games were tallied as {tally:?}");

        let Opponent::Machine(level) = self.opponent else { return Ok(()) };
        let host = self.target.http().as_player(self.host_token());
        let me: Me = host.get("/api/me").await?;
        let stats = me.levels.get(level.as_str()).copied().unwrap_or_default();
        let scores = self.finished.iter().filter_map(|game| game.result.score);
        let earned = (games, tally.wins[0], scores.map(u64::from).sum());
        let scored = (stats.played, stats.wins, stats.total_score);
        require!(scored == earned, "(games, wins, score) {earned:?} were scored as {scored:?}");
        Ok(())
    }

    async fn all_until(&mut self, wanted: impl Fn(&State) -> bool) -> Result<(), Fault> {
        let waits = self.players.iter_mut().map(|player| player.until(&wanted));
        with_timeout(try_join_all(waits)).await.map(drop)
    }
}

async fn sit(target: &Target, code: Code, token: String) -> Result<Client, Fault> {
    let mut client = Client::join(target, code, Some(token)).await?;
    if client.state().you.is_empty() {
        client.send(ClientMessage::Sit).await?;
        with_timeout(client.until(|state| !state.you.is_empty())).await?;
    }
    Ok(client)
}

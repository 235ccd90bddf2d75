//! The floor: the same game on bare tokio-tungstenite, in memory, with no identities, limits,
//! heartbeats or presence. No server on this library can cost much less a move.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use anyhow::{Context, Result, bail, ensure};
use cuatro_engine::{Outcome, Position};
use cuatro_protocol::{
    Code, GameResult, Mode, PROTOCOL, Player, Reason, Seat,
    room::{ClientMessage, Game, Move, Moved, Offer, OfferKind, ServerMessage, State},
};
use futures::{SinkExt, StreamExt};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::mpsc::{UnboundedSender, unbounded_channel},
};
use tokio_tungstenite::{
    accept_hdr_async_with_config,
    tungstenite::{Message, handshake::server::Request, protocol::WebSocketConfig},
};

/// The server's allocator and read buffer, so that neither flatters it.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
const BUFFER_BYTES: usize = 512;

type Rooms = Arc<Mutex<HashMap<Code, Arc<Mutex<Room>>>>>;

struct Room {
    state: State,
    position: Position,
    members: Vec<(Option<Seat>, UnboundedSender<Message>)>,
}

impl Room {
    fn new(code: Code) -> Self {
        let game = new_game(1, Seat::One);
        let state =
            State { protocol: PROTOCOL, code, mode: Mode::Online, game, ..Default::default() };
        Self { state, position: Position::default(), members: Vec::new() }
    }

    fn handle(&mut self, member: usize, message: ClientMessage) -> Result<()> {
        match (message, self.members[member].0) {
            (ClientMessage::Move(disc), Some(seat)) => return self.play(seat, disc),
            (ClientMessage::Rematch { game }, Some(seat)) => self.rematch(seat, game)?,
            (ClientMessage::Sit, None) => self.sit(member)?,
            (other, _) => bail!("refused {other:?}"),
        }
        self.state.seq += 1;
        (0..self.members.len()).try_for_each(|member| self.send_state(member))
    }

    fn sit(&mut self, member: usize) -> Result<()> {
        let free = Seat::BOTH.into_iter().find(|seat| self.state.players[seat.index()].is_none());
        let seat = free.context("no free seat")?;
        self.state.players[seat.index()] =
            Some(Player { name: format!("Guest {seat}"), ..Default::default() });
        self.state.game.turn = (seat == Seat::Two).then_some(Seat::One);
        self.members[member].0 = Some(seat);
        Ok(())
    }

    fn rematch(&mut self, seat: Seat, number: u32) -> Result<()> {
        let game = &mut self.state.game;
        ensure!(game.number == number && game.result.is_some(), "no game to follow");
        if game.offers.iter().any(|offer| offer.seat != seat) {
            *game = new_game(number + 1, game.starter.other());
            game.turn = Some(game.starter);
            self.position = Position::default();
        } else {
            game.offers = vec![Offer::new(OfferKind::Rematch, seat)];
        }
        Ok(())
    }

    fn play(&mut self, seat: Seat, disc: Move) -> Result<()> {
        let (game, ply) = (&self.state.game, self.position.ply());
        ensure!((disc.game, disc.ply) == (game.number, ply.into()), "stale move");
        ensure!(game.turn == Some(seat), "out of turn");
        let column = cuatro_engine::Column::new(disc.column.get()).context("no such column")?;
        self.position = self.position.play(column)?;
        let result = self.position.outcome().map(|outcome| {
            let runs = self.position.winning_runs().into_iter();
            let lines = runs.map(|run| run.iter().map(|at| [at.column, at.row]).collect());
            let won = outcome != Outcome::Draw;
            let reason = if won { Reason::Line } else { Reason::FullBoard };
            GameResult {
                winner: won.then_some(seat),
                reason,
                lines: lines.collect(),
                ..Default::default()
            }
        });
        let moved = Moved {
            seq: self.state.seq + 1,
            game: disc.game,
            ply,
            seat,
            column: disc.column,
            row: self.position.height(column),
            turn: result.is_none().then_some(seat.other()),
            result,
            ..Default::default()
        };
        self.state.apply(&moved);
        let frame = Message::text(serde_json::to_string(&ServerMessage::Moved(moved))?);
        for (_, outbox) in &self.members {
            // Someone who has left is no reason to fail.
            let _ = outbox.send(frame.clone());
        }
        Ok(())
    }

    fn send_state(&self, member: usize) -> Result<()> {
        let (seat, outbox) = &self.members[member];
        let mut state = Box::new(self.state.clone());
        state.you.extend(seat);
        let _ = outbox.send(Message::text(serde_json::to_string(&ServerMessage::State(state))?));
        Ok(())
    }
}

fn new_game(number: u32, starter: Seat) -> Game {
    Game { id: format!("{:016x}", rand::random::<u64>()), number, starter, ..Default::default() }
}

async fn serve(stream: TcpStream, rooms: Rooms) -> Result<()> {
    stream.set_nodelay(true)?;
    let mut path = String::new();
    let read_path = |request: &Request, response| {
        path = request.uri().path().to_owned();
        Ok(response)
    };
    let config = WebSocketConfig::default().read_buffer_size(BUFFER_BYTES).write_buffer_size(0);
    let mut socket = accept_hdr_async_with_config(stream, read_path, Some(config)).await?;
    let code: Code = path.trim_start_matches("/ws/").parse()?;
    let open = || Arc::new(Mutex::new(Room::new(code)));
    let room = rooms.lock().unwrap().entry(code).or_insert_with(open).clone();

    let (outbox, mut frames) = unbounded_channel();
    let member = {
        let mut room = room.lock().unwrap();
        let member = room.members.len();
        room.members.push((None, outbox));
        room.send_state(member)?;
        member
    };
    loop {
        tokio::select! {
            Some(frame) = frames.recv() => socket.send(frame).await?,
            frame = socket.next() => {
                let Some(Ok(Message::Text(text))) = frame else { return Ok(()) };
                room.lock().unwrap().handle(member, serde_json::from_str(&text)?)?;
            }
        }
    }
}

/// The scheduler that the server takes on one core.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("listening on http://{}", listener.local_addr()?);
    let rooms = Rooms::default();
    loop {
        tokio::spawn(serve(listener.accept().await?.0, rooms.clone()));
    }
}

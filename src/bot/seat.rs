//! The bot in one room: it moves, answers offers, and leaves when there is nothing to wait for.

use std::{pin::pin, time::Duration};

use cuatro_client::{
    Error, Event, Room,
    internal::move_pending,
    protocol::{
        Consent, GameResult,
        room::{Action, ClientMessage, OfferKind, OfferRef, ServerMessage, State},
    },
};
use tokio::{
    sync::watch,
    time::{Instant, sleep_until},
};

use super::{
    log,
    pool::{Pool, position},
};

/// The least time between two messages. The server takes 20 a second from a socket.
const MESSAGE_GAP: Duration = Duration::from_millis(60);
/// How long the bot stays in a room when no clock needs it there. The inbox calls it back later.
const STAY: Duration = Duration::from_secs(600);
/// How long it stays while someone else is waiting for its place.
const STAY_IF_WANTED: Duration = Duration::from_secs(60);
/// How long it stays if the rival has closed the page, or if the game is over and its place is
/// wanted.
const LINGER: Duration = Duration::from_secs(10);
/// The wait before repeating a message that has changed nothing, as after a refusal by a busy
/// server.
const REPEAT: Duration = Duration::from_secs(2);

/// Why the bot left a room.
#[derive(Clone, Copy, PartialEq)]
pub enum Left {
    /// There was nothing to wait for.
    Idle,
    /// Its program cannot move, and with no disc played there is no game to resign.
    Stuck,
}

/// Plays in a room where the bot has a seat. `wanted` says whether a challenge is waiting.
pub async fn play(
    room: Room,
    pool: &Pool,
    mut wanted: watch::Receiver<bool>,
) -> Result<Left, Error> {
    let now = Instant::now();
    let mut seat = Seat { room, next_send: now, changed: now, connected: true, announced: None };
    // The `seq` at which the bot last acted, so that it acts once on each state.
    let mut acted: Option<(u64, Instant)> = None;
    loop {
        seat.announce();
        let state = seat.room.state();
        let seq = state.seq;
        acted.take_if(|(on, at)| *on != seq || at.elapsed() >= REPEAT);
        if acted.is_none() && seat.connected {
            if let Some(message) = reply(state) {
                seat.pace().await;
                seat.room.send(message);
                acted = Some((seq, Instant::now()));
            } else if state.your_turn() && !move_pending(&seat.room) {
                if !seat.take_turn(pool).await? {
                    return Ok(Left::Stuck);
                }
                continue;
            }
        }
        let leave_at = seat.leave_at(*wanted.borrow_and_update());
        let wake_at = leave_at.into_iter().chain(acted.map(|(_, at)| at + REPEAT)).min();
        tokio::select! {
            event = seat.next() => event?,
            Ok(()) = wanted.changed() => {}
            () = sleep_until(wake_at.unwrap_or(now)), if wake_at.is_some() => if wake_at == leave_at {
                return Ok(Left::Idle);
            },
        }
    }
}

/// The bot accepts every rematch and claims every abandoned game. It declines draws and takebacks,
/// since a program that only prints columns has no view on them.
fn reply(state: &State) -> Option<ClientMessage> {
    let game = &state.game;
    let offer = game.offers.iter().find(|offer| !state.you.contains(&offer.seat));
    match offer.map(|offer| offer.kind) {
        Some(OfferKind::Rematch) if state.allows(Action::Rematch) => {
            Some(ClientMessage::Rematch { game: game.number })
        }
        Some(kind @ (OfferKind::Draw | OfferKind::Takeback)) if !state.your_turn() => {
            Some(ClientMessage::Decline(OfferRef::on(game, kind)))
        }
        _ => state.allows(Action::Claim).then_some(ClientMessage::Claim { game: game.number }),
    }
}

struct Seat {
    room: Room,
    next_send: Instant,
    /// When the game or the rival's presence last changed.
    changed: Instant,
    connected: bool,
    /// The game that was last logged, and whether as finished.
    announced: Option<(u32, bool)>,
}

impl Seat {
    async fn next(&mut self) -> Result<(), Error> {
        let summary = |room: &Room| (room.state().seq, room.presence().online);
        let before = summary(&self.room);
        match self.room.next().await? {
            Event::Disconnected => self.connected = false,
            Event::Message(ServerMessage::State(_)) if !self.connected => {
                (self.connected, self.changed) = (true, Instant::now());
            }
            _ if summary(&self.room) != before => self.changed = Instant::now(),
            _ => {}
        }
        Ok(())
    }

    async fn pace(&mut self) {
        sleep_until(self.next_send).await;
        self.next_send = Instant::now() + MESSAGE_GAP;
    }

    /// Asks the program and plays its answer, unless the board changes first. Returns false if the
    /// program has failed and there is no game to resign.
    async fn take_turn(&mut self, pool: &Pool) -> Result<bool, Error> {
        let game = self.room.state().game.clone();
        let board = self.room.state().board;
        let Some(position) = position(board, &game.moves) else { return Ok(false) };
        let mut answer = pin!(pool.ask(&game.moves, position));
        let column = loop {
            tokio::select! {
                column = &mut answer => break column,
                event = self.next() => event?,
            }
            let now = &self.room.state().game;
            if (now.number, &now.moves, now.turn) != (game.number, &game.moves, game.turn) {
                return Ok(true);
            }
        };
        self.pace().await;
        if let Some(column) = column.and_then(|column| board.column(column.get())) {
            self.room.play(column);
            return Ok(true);
        }
        let state = self.room.state();
        if !state.allows(Action::Resign) {
            return Ok(false);
        }
        log::warn(format_args!("room {}: the program keeps failing, so it resigns", state.code));
        self.room.send(ClientMessage::Resign { game: game.number });
        let resigned = async {
            while self.room.state().game.result.is_none() {
                self.next().await?;
            }
            Ok(true)
        };
        tokio::time::timeout(LINGER, resigned).await.unwrap_or(Ok(true))
    }

    /// `None` while leaving could lose a game or a move.
    fn leave_at(&self, wanted: bool) -> Option<Instant> {
        let state = self.room.state();
        let Some(seat) = state.you.first() else { return Some(self.changed) };
        let rival_here = self.room.presence().online[seat.other().index()];
        let wait = match state.game.result {
            Some(_) if state.rules.rematch == Consent::Never => Duration::ZERO,
            Some(_) if wanted || !rival_here => LINGER,
            Some(_) => STAY,
            None if state.your_turn() || !self.connected => return None,
            None if state.clock.is_some() && (state.started || rival_here) => return None,
            None if state.days_per_move.is_some() || !rival_here => LINGER,
            None if wanted => STAY_IF_WANTED,
            None => STAY,
        };
        Some(self.changed + wait)
    }

    fn announce(&mut self) {
        let state = self.room.state();
        let (game, Some(&seat)) = (&state.game, state.you.first()) else { return };
        let now = (game.number, game.result.is_some());
        // A game that was over before the bot came back is not logged.
        let before = self.announced.replace(now);
        if before == Some(now) || before.is_none() && now.1 {
            return;
        }
        let rival = state.players[seat.other().index()].as_ref().map_or("nobody", |it| &it.name);
        let heading = format!("room {}, game {} against {rival}", state.code, game.number);
        match &game.result {
            None => log::info(format_args!("{heading}: playing; watch at {}", state.watch_url)),
            Some(result @ GameResult { winner, reason, .. }) => {
                let outcome = match winner {
                    Some(winner) if *winner == seat => "won",
                    Some(_) => "lost",
                    None if result.is_draw() => "drew",
                    None => "called off",
                };
                log::info(format_args!("{heading}: {outcome} ({reason}), moves {}", game.moves));
            }
        }
    }
}

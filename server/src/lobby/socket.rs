//! The lobby's socket: quick match, the live list and TV.

use std::sync::Arc;

use axum::{extract::State, response::Response};
use cuatro_protocol::{
    Clock, ErrorCode, Failure, build, close,
    lobby::{LobbyMessage, LobbyRequest, Seeking},
};

use super::{
    Lobby,
    exchange::{Seek, Ticket},
};
use crate::{
    base::errors::refusal,
    net::{
        Caller,
        socket::{Connection, End, Frame, Outbox, Upgrade, error_frame},
    },
};

struct Session {
    lobby: Arc<Lobby>,
    caller: Caller,
    outbox: Outbox,
    /// Names this connection among the followers.
    id: u64,
    ticket: Option<Ticket>,
}

pub async fn open(State(lobby): State<Arc<Lobby>>, upgrade: Upgrade) -> Response {
    upgrade.accept(|connection, caller| serve(lobby, connection, caller))
}

async fn serve(lobby: Arc<Lobby>, mut connection: Connection, caller: Caller) {
    let (outbox, mut frames) = connection.outbox();
    let stopping = caller.net.tasks.stopping.clone();
    let mut session = Session { lobby, caller, outbox, id: rand::random(), ticket: None };
    let answering = async {
        loop {
            let (request, text) = connection.next_message(&mut frames).await?;
            match Box::pin(session.answer(request)).await {
                Ok(None) => {}
                Ok(Some(answer)) => connection.send(Frame::of(&answer)).await?,
                Err(failure) => connection.send(error_frame(&failure, &text)).await?,
            }
        }
    };
    let ended: Option<Result<(), End>> = stopping.run_until_cancelled(answering).await;
    session.lobby.live.unfollow(session.id);
    let _ = Box::pin(session.leave_queue()).await;
    session.forget_seek();
    match ended {
        None => Box::pin(connection.close(close::RESTARTING)).await,
        Some(Err(End::Close(code))) => Box::pin(connection.close(code)).await,
        Some(_) => {}
    }
}

impl Session {
    async fn answer(&mut self, request: LobbyRequest) -> Result<Option<LobbyMessage>, Failure> {
        Ok(Some(match request {
            LobbyRequest::Seek { clock } => {
                self.seek(clock).await?;
                LobbyMessage::Seeking(build!(Seeking { clock }))
            }
            LobbyRequest::CancelSeek => {
                self.leave_queue().await?;
                LobbyMessage::SeekEnded
            }
            LobbyRequest::Follow => {
                self.lobby.live.follow(self.id, self.outbox.clone(), self.lobby.rooms.exhibition);
                return Ok(None);
            }
            LobbyRequest::Ping => LobbyMessage::Pong,
            _ => return Err(refusal(ErrorCode::BadMessage)),
        }))
    }

    async fn seek(&mut self, clock: Clock) -> Result<(), Failure> {
        // Asked each time, since the token may have been revoked while the socket was open.
        let player = self
            .lobby
            .players
            .identify(&self.caller)
            .await?
            .ok_or_else(|| refusal(ErrorCode::NoIdentity))?
            .id;
        if !clock.in_range() {
            return Err(refusal(ErrorCode::BadClock));
        }
        self.caller.net.limits.rooms.spend(self.caller.address).map_err(refusal)?;
        self.leave_queue().await?;
        if self.ticket.is_some_and(|ticket| self.lobby.seekers.expects(ticket)) {
            // The last seek's room is on its way, and answers this one too.
            return Ok(());
        }
        let ticket = *self.ticket.insert(Ticket(rand::random()));
        self.lobby.seekers.expect(ticket, self.outbox.clone(), self.caller.site());
        let joined = self.lobby.exchange.join_queue(Seek { ticket, player, clock }).await;
        Ok(joined.inspect_err(|_| self.forget_seek())?)
    }

    /// A seek that was paired an instant ago stays known, since its rival is waiting.
    async fn leave_queue(&mut self) -> Result<(), Failure> {
        let Some(ticket) = self.ticket else { return Ok(()) };
        let left = self.lobby.exchange.leave_queue(ticket).await;
        if !matches!(left, Ok(false)) {
            self.forget_seek();
        }
        Ok(left.map(drop)?)
    }

    fn forget_seek(&mut self) {
        if let Some(ticket) = self.ticket.take() {
            self.lobby.seekers.forget(ticket);
        }
    }
}

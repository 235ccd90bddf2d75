//! The lobby's socket: quick match, the live list and TV.

use std::sync::Arc;

use cuatro_protocol::{
    Clock, ErrorCode, Failure, build, close,
    lobby::{LobbyMessage, LobbyRequest, Seeking},
};

use super::wire::{End, Frame, Outbox, Wire, outbox};
use crate::{
    app::App,
    http::Caller,
    limits::Pass,
    refusal::refusal,
    store::{Seek, Ticket},
};

struct Visit {
    app: Arc<App>,
    caller: Caller,
    outbox: Outbox,
    /// Names this connection among the followers.
    id: u64,
    ticket: Option<Ticket>,
}

pub async fn converse(app: Arc<App>, mut wire: Wire, caller: Caller, _pass: Pass) {
    let (outbox, mut frames) = outbox();
    let mut visit =
        Visit { app: Arc::clone(&app), caller, outbox, id: rand::random(), ticket: None };
    let conversation = async {
        loop {
            let answer = match wire.next(&mut frames).await? {
                Ok(request) => Box::pin(visit.answer(request)).await,
                Err(failure) => Err(failure),
            };
            if let Some(answer) =
                answer.unwrap_or_else(|failure| Some(LobbyMessage::Error(failure)))
            {
                wire.send(Frame::of(&answer)).await?;
            }
        }
    };
    let ended: Option<Result<(), End>> = app.stopping.run_until_cancelled(conversation).await;
    app.live.unfollow(visit.id);
    let _ = Box::pin(visit.forget_seek()).await;
    match ended {
        None => Box::pin(wire.close(close::RESTARTING)).await,
        Some(Err(End::Close(code))) => Box::pin(wire.close(code)).await,
        Some(_) => {}
    }
}

impl Visit {
    async fn answer(&mut self, request: LobbyRequest) -> Result<Option<LobbyMessage>, Failure> {
        Ok(Some(match request {
            LobbyRequest::Seek { clock } => {
                self.seek(clock).await?;
                LobbyMessage::Seeking(build!(Seeking { clock }))
            }
            LobbyRequest::CancelSeek => {
                // The ticket stays known: if it was paired an instant ago, a rival is waiting.
                if let Some(ticket) = self.ticket {
                    self.app.store.leave_queue(ticket).await?;
                }
                LobbyMessage::SeekEnded
            }
            LobbyRequest::Follow => {
                self.app.live.follow(self.id, self.outbox.clone(), self.app.exhibition);
                return Ok(None);
            }
            LobbyRequest::Ping => LobbyMessage::Pong,
            _ => return Err(refusal(ErrorCode::BadMessage)),
        }))
    }

    async fn seek(&mut self, clock: Clock) -> Result<(), Failure> {
        // Asked each time, since the token may have been revoked while the socket was open.
        let player =
            self.caller.profile(&self.app).await?.ok_or_else(|| refusal(ErrorCode::NoIdentity))?.id;
        if !clock.in_range() {
            return Err(refusal(ErrorCode::BadClock));
        }
        self.app.limits.rooms.spend(self.caller.address).map_err(refusal)?;
        self.forget_seek().await?;
        let ticket = *self.ticket.insert(Ticket(rand::random()));
        self.app.seekers.expect(ticket, self.outbox.clone(), self.caller.site(&self.app));
        Ok(self.app.store.join_queue(Seek { ticket, player, clock }).await?)
    }

    async fn forget_seek(&mut self) -> Result<(), Failure> {
        let Some(ticket) = self.ticket.take() else { return Ok(()) };
        self.app.seekers.forget(ticket);
        Ok(self.app.store.leave_queue(ticket).await?)
    }
}

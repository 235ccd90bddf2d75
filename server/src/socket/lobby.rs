//! The lobby's socket: quick match, the live list and TV.

use std::sync::Arc;

use cuatro_protocol::{
    Clock, ErrorCode, Failure, build, close,
    lobby::{LobbyMessage, LobbyRequest, Seeking},
};

use super::{
    Frame, Outbox,
    wire::{End, Wire},
};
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
    let (outbox, mut frames) = wire.outbox();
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
    let _ = Box::pin(visit.leave_queue()).await;
    visit.forget_seek();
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
                self.leave_queue().await?;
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
        self.leave_queue().await?;
        if self.ticket.is_some_and(|ticket| self.app.seekers.expects(ticket)) {
            // The last seek's room is on its way, and answers this one too.
            return Ok(());
        }
        let ticket = *self.ticket.insert(Ticket(rand::random()));
        self.app.seekers.expect(ticket, self.outbox.clone(), self.caller.site(&self.app));
        let joined = self.app.store.join_queue(Seek { ticket, player, clock }).await;
        Ok(joined.inspect_err(|_| self.forget_seek())?)
    }

    /// A seek that was paired an instant ago stays known, since its rival is waiting.
    async fn leave_queue(&mut self) -> Result<(), Failure> {
        let Some(ticket) = self.ticket else { return Ok(()) };
        let left = self.app.store.leave_queue(ticket).await;
        if !matches!(left, Ok(false)) {
            self.forget_seek();
        }
        Ok(left.map(drop)?)
    }

    fn forget_seek(&mut self) {
        if let Some(ticket) = self.ticket.take() {
            self.app.seekers.forget(ticket);
        }
    }
}

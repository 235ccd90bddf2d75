//! The lobby's socket: quick match, the live list and TV.

use std::sync::Arc;

use axum::{extract::State, response::Response};
use cuatro_protocol::{
    Cause, Clock, ErrorCode, Failure,
    api::RoomLink,
    close,
    lobby::{LobbyMessage, LobbyRequest, Seeking, Wish},
};

use super::{
    Lobby, Subscriber, quick,
    seek::{Seek, Ticket},
};
use crate::{
    base::{board, errors::refusal, ids::PlayerId, time},
    net::{
        Caller,
        extract::QueryString,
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
    /// Whether the client has said that it takes boards other than 7 × 6.
    all_boards: bool,
    takes_changes: bool,
}

#[derive(serde::Deserialize)]
pub struct Asked {
    #[serde(default)]
    changes: bool,
}

pub async fn open(
    State(lobby): State<Arc<Lobby>>,
    QueryString(asked): QueryString<Asked>,
    upgrade: Upgrade,
) -> Response {
    upgrade.accept(move |connection, caller| serve(lobby, connection, caller, asked.changes))
}

async fn serve(lobby: Arc<Lobby>, mut connection: Connection, caller: Caller, takes_changes: bool) {
    let (outbox, mut frames) = connection.outbox();
    let stopping = caller.net.tasks.stopping.clone();
    let mut session = Session {
        lobby,
        caller,
        outbox,
        id: rand::random(),
        ticket: None,
        all_boards: false,
        takes_changes,
    };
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
    session.lobby.waiting.unfollow(session.id);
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
            LobbyRequest::Seek { clock } => self.find(Wish::new(Some(clock), false)).await?,
            LobbyRequest::Find(wish) => self.find(wish).await?,
            LobbyRequest::TakeSeek { id } => return self.take(&id).await,
            LobbyRequest::FollowSeeks => {
                let player = self.reader_of_lists().await?;
                self.lobby.waiting.follow(self.id, player, self.subscriber());
                return Ok(None);
            }
            LobbyRequest::CancelSeek => {
                self.leave_queue().await?;
                LobbyMessage::SeekEnded { cause: Cause::Withdrawn }
            }
            LobbyRequest::Follow => {
                self.reader_of_lists().await?;
                self.lobby.live.follow(self.id, self.subscriber(), self.lobby.rooms.exhibition);
                return Ok(None);
            }
            LobbyRequest::AllBoards => {
                self.all_boards = true;
                return Ok(None);
            }
            LobbyRequest::Ping => LobbyMessage::Pong,
            _ => return Err(refusal(ErrorCode::BadMessage)),
        }))
    }

    fn subscriber(&self) -> Subscriber {
        let Self { all_boards, takes_changes, .. } = *self;
        Subscriber { outbox: self.outbox.clone(), all_boards, takes_changes }
    }

    /// Anyone may read the lists, except from behind a class's fence.
    async fn reader_of_lists(&self) -> Result<Option<PlayerId>, Failure> {
        let Some(player) = self.lobby.players.identify(&self.caller).await? else {
            return Ok(None);
        };
        self.lobby.players.directory.may_meet_strangers(player.id).await.map_err(refusal)?;
        Ok(Some(player.id))
    }

    /// Asked each time, since the token may have been revoked while the socket was open.
    async fn player(&self) -> Result<PlayerId, ErrorCode> {
        let player = self
            .lobby
            .players
            .identify_or_refuse(&self.caller)
            .await
            .map_err(|failure| failure.code)?;
        let player = player.ok_or(ErrorCode::NoIdentity)?.id;
        if player.is_bot() { Err(ErrorCode::NoBots) } else { Ok(player) }
    }

    async fn find(&mut self, wish: Wish) -> Result<LobbyMessage, Failure> {
        let player = self.player().await.map_err(refusal)?;
        if !wish.clock.is_none_or(Clock::in_range) {
            return Err(refusal(ErrorCode::BadClock));
        }
        let board = board::asked(wish.board).map_err(refusal)?;
        self.caller.net.limits.rooms.spend(self.caller.address).map_err(refusal)?;
        let people = self.lobby.players.directory.people([player]).await?;
        people.may_meet_strangers(player).map_err(refusal)?;
        let seek = Seek {
            ticket: Ticket(rand::random()),
            player,
            wish,
            rating: self.lobby.ratings.of(player).await?,
            avoids: people.kept_apart_from(player),
            joined_ms: time::wall(),
        };
        let seeking = Seeking {
            clock: seek.clock_with(None),
            any_clock: wish.clock.is_none(),
            rated: wish.rated,
            board,
        };
        self.leave_queue().await?;
        // If the last seek's room is on its way, that answers this one too.
        if !self.awaits_news() {
            self.ticket = Some(seek.ticket);
            self.lobby.seekers.expect(seek.ticket, self.outbox.clone(), self.caller.site());
            self.lobby.exchange.join_queue(seek).await.inspect_err(|_| self.forget_seek())?;
            self.lobby.waiting.changed.notify_one();
        }
        Ok(LobbyMessage::Seeking(seeking))
    }

    /// A connection that is seeking hears of the room as its seek's news.
    async fn take(&self, id: &str) -> Result<Option<LobbyMessage>, Failure> {
        let own = self.ticket.filter(|_| self.awaits_news());
        let taken = async {
            let player = self.player().await?;
            self.caller.net.limits.rooms.spend(self.caller.address)?;
            let ticket = u64::from_str_radix(id, 16).map_err(|_| ErrorCode::NoSuchSeek)?;
            quick::take(&self.lobby, player, Ticket(ticket.cast_signed()), own, self.all_boards)
                .await
        };
        let code = taken.await.map_err(refusal)?;
        let link = RoomLink { code, url: self.caller.site().room(code) };
        Ok(own.is_none().then_some(LobbyMessage::Matched(link)))
    }

    fn awaits_news(&self) -> bool {
        self.ticket.is_some_and(|ticket| self.lobby.seekers.expects(ticket))
    }

    /// A seek that was paired an instant ago stays known, since its rival is waiting.
    async fn leave_queue(&mut self) -> Result<(), Failure> {
        let Some(ticket) = self.ticket else { return Ok(()) };
        let left = self.lobby.exchange.leave_queue(ticket).await;
        if !matches!(left, Ok(false)) {
            self.forget_seek();
        }
        self.lobby.waiting.changed.notify_one();
        Ok(left.map(drop)?)
    }

    fn forget_seek(&mut self) {
        if let Some(ticket) = self.ticket.take() {
            self.lobby.seekers.forget(ticket);
        }
    }
}

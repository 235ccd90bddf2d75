//! The room's mail: who comes, what they say, and requests from outside.

use cuatro_protocol::{
    Cause, ErrorCode, Mode, close,
    room::{ClientMessage, Move, Reaction, ServerMessage},
};

use super::RoomActor;
use crate::{
    actor::{Input, MemberId},
    base::{errors::refusal, ids::DeviceId, time},
    net::socket::{Frame, Outbox, error_frame, parse},
    players,
    rooms::{
        queries,
        requests::{Request, Visitor},
        rules::{Author, Command},
    },
};

impl RoomActor {
    pub(super) async fn take_input(&mut self, member: MemberId, input: Input) {
        match input {
            Input::Text(text) => {
                let heard = match parse(&text) {
                    Ok(message) => self.hear(member, message).await.map_err(refusal),
                    Err(failure) => Err(failure),
                };
                if let Err(failure) = heard {
                    // A client's mistake, and no fault of the server's.
                    tracing::debug!(code = %failure.code, "refused");
                    self.audience.send(member, error_frame(&failure, &text));
                }
            }
            Input::Unreadable(failure) => self.audience.send(member, error_frame(&failure, "")),
            Input::RoundTrip(ms) => self.credit_lag(member, ms.into()),
            Input::Left => self.audience.remove(member),
            Input::Stranded => self.strand(member),
        }
    }

    /// Subscribing and taking the snapshot are one step, so no move can fall between them.
    pub(super) async fn admit(
        &mut self,
        visitor: Visitor,
        outbox: Outbox,
    ) -> Result<MemberId, ErrorCode> {
        if self.reload_at.is_some() {
            self.reload().await?;
        }
        // If the store fails here, the room is shown as it stands.
        let _ = self.catch_up().await;
        // The code may have been replaced since it was looked up.
        if self.finished || ![self.room.code, self.room.watch_code].contains(&visitor.code) {
            return Err(ErrorCode::NoSuchRoom);
        }
        let member = self.audience.add(visitor, outbox, &self.room, &self.people);
        if !self.update_presence(&self.moment()) {
            self.show(member);
        }
        self.pacing.greet(&mut self.audience, member);
        let seated = self.audience.member(member).is_some_and(|member| !member.is_spectator());
        if seated && self.room.clock().is_some() {
            self.audience.send(member, Frame::Ping);
        }
        Ok(member)
    }

    async fn hear(&mut self, member: MemberId, message: ClientMessage) -> Result<(), ErrorCode> {
        if message == ClientMessage::Sit {
            Box::pin(self.check_sitter(member)).await?;
        }
        let Some(author) = self.audience.member(member).map(|member| member.author()) else {
            return Ok(());
        };
        match message {
            ClientMessage::Ping => self.audience.tell(member, &ServerMessage::Pong),
            ClientMessage::Unknown => return Err(ErrorCode::BadMessage),
            ClientMessage::Move(Move { column, .. })
            | ClientMessage::Hover { column: Some(column) }
                if !self.room.board().has(column) =>
            {
                return Err(ErrorCode::BadMessage);
            }
            ClientMessage::Hover { column } => {
                self.pacing.note_hover(self.room.voice(author)?, column)
            }
            ClientMessage::React { reaction } => self.react(author, reaction)?,
            message => {
                if !self.step(&Command::Say(author, message)).await? {
                    self.show(member);
                }
            }
        }
        Ok(())
    }

    /// A revocation or a ban reaches only the rooms where its player is seated, so whoever is about
    /// to sit here may have missed one. A fence may also keep them from the host.
    async fn check_sitter(&mut self, member: MemberId) -> Result<(), ErrorCode> {
        let Some((player, _)) = self.audience.member(member).and_then(|member| member.player)
        else {
            return Ok(());
        };
        let asked = time::steady();
        let db = &self.context.db;
        let present: Vec<_> = self.room.people().chain([player]).collect();
        let read = tokio::try_join!(
            players::queries::tokens(db, player),
            players::marks::is_banned(db, player),
            self.context.directory.people(present)
        );
        let takes_board = players::boards::may_seat(db, player, self.room.board()).await;
        self.after_reading(asked);
        let (tokens, false, people) = read? else { return Err(ErrorCode::Banned) };
        if self.room.seats().contains(&None) {
            takes_board?;
            self.room.people().try_for_each(|other| people.may_meet(player, other))?;
        }
        self.audience.forget_revoked(player, |device| {
            !tokens.iter().any(|(token, _)| DeviceId::of(token) == device)
        });
        Ok(())
    }

    fn react(&mut self, author: Author, reaction: Reaction) -> Result<(), ErrorCode> {
        if reaction == Reaction::Unknown {
            return Err(ErrorCode::BadMessage);
        }
        let seat = self.room.voice(author)?;
        if self.context.settings.rate_limits && !self.pacing.may_react(seat, time::steady()) {
            return Err(ErrorCode::RateLimited);
        }
        self.pacing.react(&mut self.audience, seat, reaction, time::steady());
        Ok(())
    }

    pub(super) async fn carry_out(&mut self, request: Request) -> Result<(), ErrorCode> {
        match request {
            Request::RefreshBlocks => {
                self.read_people().await?;
                self.take_attendance();
                self.show_if_changed(&self.moment());
            }
            Request::RefreshPeople => self.refresh_people().await?,
            // Those dismissed reconnect, and are then whoever their token still makes them.
            Request::Revoke(device) => {
                self.audience.dismiss(close::RESTARTING, |member| {
                    member.player.is_some_and(|(_, its)| its == device)
                });
            }
            Request::ReplaceCodes { owner, code, watch_code } => {
                self.step(&Command::ReplaceCodes { owner, code, watch_code }).await?;
            }
            Request::Say(player, message) => {
                let author = Author::Visitor { player: Some(player), watch_only: false };
                self.step(&Command::Say(author, message)).await?;
            }
            Request::RequireConnected(player) => {
                if !self.room.is_present(player) {
                    return Err(ErrorCode::NotSeated);
                }
            }
            Request::Spar(choice) => {
                self.step(&Command::Spar(choice)).await?;
            }
            Request::Hinted { game } => {
                self.step(&Command::Hinted { game }).await?;
            }
            Request::Assign { players, names, paused } => {
                self.step(&Command::Assign { players, names, paused }).await?;
            }
            Request::Rename(names) => {
                self.step(&Command::Rename(names)).await?;
            }
            Request::Adjudicate(ending) => {
                self.step(&Command::Adjudicate(ending)).await?;
            }
            Request::CallOff => {
                self.step(&Command::CallOff).await?;
            }
            Request::Shut => {
                // First, so that a tournament hears how its game ended.
                self.step(&Command::Shut).await?;
                self.delete(Cause::OwnerClosed, None).await?;
            }
            Request::Expire if queries::expires_ms(&self.room).is_none() => {}
            Request::Expire => self.delete(Cause::Expired, None).await?,
            Request::Forget(player) | Request::Expel(player) => {
                if matches!(request, Request::Forget(_)) || self.room.mode() == Mode::Online {
                    self.step(&Command::Forget(player)).await?;
                }
                self.audience.dismiss(close::RESTARTING, |member| {
                    member.player.is_some_and(|(who, _)| who == player)
                });
            }
        }
        Ok(())
    }
}

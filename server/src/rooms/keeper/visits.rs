//! The room's mail: who comes, what they say, and orders from outside.

use cuatro_protocol::{
    ErrorCode, build, close,
    room::{ClientMessage, Reacted, Reaction, ServerMessage},
};

use super::Keeper;
use crate::{
    ids::DeviceId,
    refusal::refusal,
    room::{Author, Command},
    rooms::mail::{Mail, MemberId, Order, Visitor},
    socket::Outbox,
    store::unavailable,
    telemetry::count_refusal,
    time,
};

impl Keeper {
    pub(super) async fn open(&mut self, mail: Mail) {
        // The rare mail is boxed, so that every room's task need not be large enough for it.
        match mail {
            Mail::Said(member, message) => {
                if let Err(code) = self.hear(member, message).await {
                    // A client's mistake, and no fault of the server's.
                    tracing::debug!(%code, "refused");
                    count_refusal(code);
                    self.audience.tell(member, &ServerMessage::Error(refusal(code)));
                }
            }
            Mail::Garbled(member, failure) => {
                count_refusal(failure.code);
                self.audience.tell(member, &ServerMessage::Error(*failure))
            }
            Mail::Join(joining, reply) => drop(reply.send(Box::pin(self.admit(*joining)).await)),
            Mail::Left(member) => {
                self.audience.remove(member);
                self.needed_at = time::steady();
            }
            Mail::Stranded(member) => self.strand(member),
            Mail::Order(order, reply) => drop(reply.send(Box::pin(self.obey(order)).await)),
            Mail::Stop => self.finished = true,
            #[cfg(test)]
            Mail::Panic => panic!("on purpose"),
        }
    }

    /// Subscribing and taking the snapshot are one step, so no move can fall between them.
    async fn admit(&mut self, (visitor, outbox): (Visitor, Outbox)) -> Result<MemberId, ErrorCode> {
        if self.doubt.is_some() {
            self.read_back().await?;
        }
        // The code may have been replaced since it was looked up.
        if ![self.room.code, self.room.watch_code].contains(&visitor.code) {
            return Err(ErrorCode::NoSuchRoom);
        }
        let amended = self.make_amends();
        let member = self.audience.add(visitor, outbox, &self.room);
        self.end_holds();
        let seated = self.audience.member(member).is_some_and(|member| !member.is_spectator());
        if !self.take_attendance(&mut self.moment()) {
            if amended && seated { self.show_all() } else { self.show(member) }
        }
        self.pacing.greet(&mut self.audience, member);
        Ok(member)
    }

    async fn hear(&mut self, member: MemberId, message: ClientMessage) -> Result<(), ErrorCode> {
        if message == ClientMessage::Sit {
            Box::pin(self.check_tokens(member)).await?;
        }
        let Some(author) = self.audience.member(member).map(|member| member.author()) else {
            return Ok(());
        };
        match message {
            ClientMessage::Ping => self.audience.tell(member, &ServerMessage::Pong),
            ClientMessage::Unknown => return Err(ErrorCode::BadMessage),
            ClientMessage::Hover { column } => {
                self.pacing.note_hover(self.room.voice(author)?, column)
            }
            ClientMessage::React { reaction } => self.react(author, reaction)?,
            ClientMessage::Rematch { .. } | ClientMessage::Offer(_) | ClientMessage::Accept(_)
                if self.room.voice(author).is_ok() && self.has_lost_a_player() =>
            {
                return Err(ErrorCode::OfferOutOfPlace);
            }
            message => {
                if !self.step(&Command::Say(author, message)).await? {
                    self.show(member);
                }
            }
        }
        Ok(())
    }

    /// A revocation reaches only the rooms where its player is seated, so whoever is about to sit
    /// here may have missed one.
    async fn check_tokens(&mut self, member: MemberId) -> Result<(), ErrorCode> {
        let Some((player, _)) = self.audience.member(member).and_then(|member| member.player)
        else {
            return Ok(());
        };
        let asked = time::steady();
        let tokens = self.app.store.tokens(player).await;
        self.after_reading(asked);
        let tokens = tokens.map_err(unavailable)?;
        self.audience.unname(player, |device| {
            !tokens.iter().any(|(token, _)| DeviceId::of(token) == device)
        });
        Ok(())
    }

    /// Someone who has deleted their data keeps their seat in the last game, and plays no other.
    fn has_lost_a_player(&self) -> bool {
        self.room.people().any(|person| !self.names.iter().any(|(named, _)| *named == person))
    }

    fn react(&mut self, author: Author, reaction: Reaction) -> Result<(), ErrorCode> {
        if reaction == Reaction::Unknown {
            return Err(ErrorCode::BadMessage);
        }
        let seat = self.room.voice(author)?;
        if self.app.limits.are_on() && !self.pacing.may_react(seat, time::steady()) {
            return Err(ErrorCode::RateLimited);
        }
        self.audience
            .tell_all(&ServerMessage::Reaction(build!(Reacted { seat, reaction })), |_| true);
        Ok(())
    }

    async fn obey(&mut self, order: Order) -> Result<(), ErrorCode> {
        match order {
            Order::RefreshNames => self.refresh_names().await?,
            // Those dismissed reconnect, and are then whoever their token still makes them.
            Order::Revoke(device) => {
                self.audience.dismiss(close::RESTARTING, |member| {
                    member.player.is_some_and(|(_, its)| its == device)
                });
            }
            Order::ReplaceCodes { owner, code, watch_code } => {
                self.step(&Command::ReplaceCodes { owner, code, watch_code }).await?;
            }
            Order::Forget(player) => {
                self.step(&Command::Forget(player)).await?;
                self.audience.dismiss(close::RESTARTING, |member| {
                    member.player.is_some_and(|(who, _)| who == player)
                });
            }
        }
        Ok(())
    }
}

//! A room's socket: messages in to the room's mailbox, frames out from its own outbox.

use std::sync::Arc;

use cuatro_protocol::{Failure, close};
use tokio::sync::mpsc;

use super::{
    Frame,
    wire::{End, Wire},
};
use crate::{
    app::App,
    http::Caller,
    limits::Pass,
    refusal::refusal,
    rooms::{self, Membership, Visitor},
};

pub struct Entered {
    membership: Membership,
    frames: mpsc::Receiver<Frame>,
}

pub async fn enter(
    app: &Arc<App>,
    wire: &Wire,
    caller: &Caller,
    code: &str,
) -> Result<Entered, Failure> {
    let (code, id) = caller.find_room(app, code).await?;
    let player = caller.profile(app).await?.map(|player| player.id).zip(caller.device());
    let (outbox, frames) = wire.outbox();
    let visitor = Visitor { code, player, site: caller.site(app) };
    let membership = rooms::join(app, id, &visitor, &outbox).await.map_err(refusal)?;
    Ok(Entered { membership, frames })
}

pub async fn converse(mut wire: Box<Wire>, mut entered: Entered, _pass: Pass) {
    let end = loop {
        match wire.next(&mut entered.frames).await {
            Ok(message) => entered.membership.say(message).await,
            Err(end) => break end,
        }
    };
    let room_is_there = entered.membership.leave().await;
    let code = match end {
        End::Gone => return,
        End::Close(code) => code,
        End::Dropped if room_is_there => close::TOO_SLOW,
        End::Dropped => close::RESTARTING,
    };
    Box::pin(wire.close(code)).await;
}

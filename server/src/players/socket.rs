//! `GET /ws/me`.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, atomic::Ordering},
};

use axum::{extract::State, response::Response};
use cuatro_protocol::{
    ErrorCode, Failure, close,
    me::{MeMessage, MeRequest},
};
use tokio::sync::mpsc;

use super::{
    Players, Profile,
    channel::{Listener, PROFILE},
};
use crate::{
    base::errors::refusal,
    net::{
        Caller,
        socket::{Connection, End, Frame, Upgrade, error_frame},
    },
};

pub async fn open(State(players): State<Arc<Players>>, upgrade: Upgrade) -> Response {
    upgrade.accept(|connection, caller| serve(players, connection, caller))
}

async fn serve(players: Arc<Players>, mut connection: Connection, caller: Caller) {
    let player = match authenticate(&players, &caller).await {
        Ok(profile) => profile.id,
        Err(failure) => return connection.refuse(failure).await,
    };
    let (outbox, mut frames) = connection.outbox();
    let listener = players.channel.add(player, outbox);
    let ended = tokio::select! {
        Err(end) = answer(&mut connection, &mut frames, &listener) => Ok(end),
        Err(failure) = send_sections(&players, &caller, &listener) => Err(failure),
        () = players.host.interrupted() => Ok(End::Close(close::RESTARTING)),
        () = caller.net.tasks.stopping.cancelled() => Ok(End::Close(close::RESTARTING)),
    };
    players.channel.remove(player, &listener);
    match ended {
        Ok(End::Close(code)) => connection.close(code).await,
        Ok(_) => {}
        Err(failure) => connection.refuse(failure).await,
    }
}

async fn authenticate(players: &Players, caller: &Caller) -> Result<Profile, Failure> {
    players.holder(caller).await?.ok_or_else(|| refusal(ErrorCode::NoIdentity))
}

async fn answer(
    connection: &mut Connection,
    frames: &mut mpsc::Receiver<Frame>,
    listener: &Listener,
) -> Result<(), End> {
    loop {
        let answer = match connection.next_message(frames).await? {
            (MeRequest::Ping, _) => Frame::of(&MeMessage::Pong),
            (MeRequest::Visibility { hidden }, _) => {
                listener.hidden.store(hidden, Ordering::Relaxed);
                continue;
            }
            (_, text) => error_frame(&refusal(ErrorCode::BadMessage), &text),
        };
        connection.send(answer).await?;
    }
}

/// Sections are sent one round at a time, so that an older one never follows a newer one.
async fn send_sections(
    players: &Players,
    caller: &Caller,
    listener: &Listener,
) -> Result<(), Failure> {
    let sections = players.channel.sections.all();
    let names = sections.iter().map(|section| section.name).chain([PROFILE]);
    let mut outdated: HashSet<_> = names.map(String::from).collect();
    let mut sent = HashMap::new();
    let mut send = |name: &'static str, message: MeMessage| {
        if sent.get(name) != Some(&message) {
            listener.outbox.queue(Frame::of(&message)).map_err(|_| refusal(ErrorCode::Busy))?;
            sent.insert(name, message);
        }
        Ok::<_, Failure>(())
    };
    loop {
        // The token is checked at each round, so that a revoked socket is closed before it is told anything more.
        let profile = authenticate(players, caller).await?;
        for section in &sections {
            if outdated.contains(section.name) {
                send(section.name, (section.make)(profile.id).await?)?;
            }
        }
        if outdated.contains(PROFILE) {
            send(PROFILE, MeMessage::Me(players.describe(caller, profile).await?))?;
        }
        outdated = listener.outdated().await;
    }
}

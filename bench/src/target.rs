//! The servers under load, and how each kind makes players and rooms.

use std::{
    net::SocketAddr,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use cuatro_protocol::{
    Code,
    api::{Identity, NewPlayer, NewRoom, RoomLink},
};
use rand::Rng;

use crate::{Fault, Http};

/// How a server is spoken to. The messages are the same in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// The public contract: tokens and rooms over HTTP, then JSON on a socket.
    Cuatro,
    /// The floor, Bun and `ws`: no identities, and a socket to any code makes that room.
    Bare,
}

/// One server, or the nodes of one cluster. Requests and sockets go to each node in turn.
#[derive(Clone, Debug)]
pub struct Target {
    dialect: Dialect,
    nodes: Arc<[(SocketAddr, Http)]>,
    turn: Arc<AtomicUsize>,
}

impl Target {
    /// The servers at `addresses`, of which there must be at least one.
    pub fn new(dialect: Dialect, addresses: Vec<SocketAddr>) -> Self {
        assert!(!addresses.is_empty(), "a target needs an address");
        let nodes = addresses.into_iter().map(|address| (address, Http::new(address))).collect();
        Self { dialect, nodes, turn: Arc::default() }
    }

    /// Our own servers at `addresses`.
    pub fn cuatro(addresses: Vec<SocketAddr>) -> Self {
        Self::new(Dialect::Cuatro, addresses)
    }

    /// An anonymous caller of the next node.
    pub fn http(&self) -> &Http {
        &self.next_node().1
    }

    pub(crate) fn next_node(&self) -> &(SocketAddr, Http) {
        &self.nodes[self.turn.fetch_add(1, Ordering::Relaxed) % self.nodes.len()]
    }

    /// The token of a new player. Peers know no players, and ignore theirs.
    pub async fn new_player(&self) -> Result<String, Fault> {
        if self.dialect != Dialect::Cuatro {
            return Ok(String::new());
        }
        let identity: Identity = self.http().post("/api/players", &NewPlayer::default()).await?;
        Ok(identity.token)
    }

    /// The code of a new room that the holder of `token` hosts.
    pub async fn new_room(&self, token: &str, room: &NewRoom) -> Result<Code, Fault> {
        if self.dialect != Dialect::Cuatro {
            return Ok(Code::draw(|below| rand::rng().random_range(0..below)));
        }
        let link: RoomLink = self.http().as_player(token).post("/api/rooms", room).await?;
        Ok(link.code)
    }
}

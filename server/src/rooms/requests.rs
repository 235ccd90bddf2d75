//! What reaches a room from outside its sockets.

use cuatro_protocol::{Code, room::ClientMessage};
use serde::{Deserialize, Serialize};

use super::rules::SparringChoice;
use crate::{
    base::{
        board::Ending,
        ids::{DeviceId, PlayerId},
    },
    net::address::Site,
};

/// Who is behind a connection, and which code they came with.
#[derive(Clone, Serialize, Deserialize)]
pub struct Visitor {
    pub code: Code,
    pub player: Option<(PlayerId, DeviceId)>,
    pub site: Site,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    /// A player may now be shown under another name.
    RefreshPeople,
    /// A player has blocked or unblocked someone. Nobody is told unless it changes what they may do.
    RefreshBlocks,
    /// This token is no longer good, and neither are the sockets opened with it.
    Revoke(DeviceId),
    ReplaceCodes {
        owner: PlayerId,
        code: Code,
        watch_code: Code,
    },
    /// This player has deleted their data.
    Forget(PlayerId),
    /// This player is banned. They leave a game with others as if they had deleted their data, but keep their games
    /// against the machine.
    Expel(PlayerId),
    /// The server's owner closes the room.
    Shut,
    /// The room is too old to be kept, unless a game has just begun in it.
    Expire,
    /// As if this player had sent this message.
    Say(PlayerId, ClientMessage),
    Spar(SparringChoice),
    /// The player has been given a hint in the game with this number.
    Hinted {
        game: u32,
    },
    /// Fails with `NotSeated` unless this player has a connection here.
    RequireConnected(PlayerId),
    /// For a tournament's game: who holds its seats, under what names, and whether it is paused.
    Assign {
        players: [PlayerId; 2],
        names: [String; 2],
        paused: bool,
    },
    /// For a tournament's game: only the names.
    Rename([String; 2]),
    /// For a tournament's game: gives it this ending, or overrules the one that it has.
    Adjudicate(Ending),
    /// A game under way ends, and counts for nobody.
    CallOff,
}

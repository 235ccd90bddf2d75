//! The ids of players, rooms and devices, and the secrets behind them.

use std::{fmt, num::ParseIntError, str::FromStr};

use cuatro_protocol::Code;
use rand::Rng;
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

/// A player's permanent id. Random, so that nodes need not agree on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub i64);

impl PlayerId {
    pub fn random() -> Self {
        Self(rand::rng().random_range(1..i64::MAX))
    }

    /// A bot's id is negative. So a room, a finished game or a seek can tell a bot by its id, without reading the
    /// store.
    pub fn random_bot() -> Self {
        Self(-Self::random().0)
    }

    pub fn is_bot(self) -> bool {
        self.0 < 0
    }
}

impl FromStr for PlayerId {
    type Err = ParseIntError;

    /// Reads the id as clients are given it.
    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        u64::from_str_radix(text, 16).map(|bits| Self(bits.cast_signed()))
    }
}

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// A room's permanent id: its codes are only aliases. The store never gives one out twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RoomId(pub i64);

pub fn random_code() -> Code {
    let mut rng = rand::rng();
    Code::draw(|below| rng.random_range(0..below))
}

/// What the store keeps in place of a secret.
pub type Digest = [u8; 32];

/// Hashes `parts` together with their `purpose`, so that a digest made for one purpose is useless for another.
pub fn digest(purpose: &str, parts: &[&[u8]]) -> Digest {
    let mut hash = Sha256::new_with_prefix(purpose);
    for part in parts {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part);
    }
    hash.finalize().into()
}

/// The secret by which one device is known. It has no `Debug`, so it cannot reach a log.
#[derive(Clone)]
pub struct Token(String);

impl Token {
    const BYTES: usize = 20;

    pub fn random() -> Self {
        Self(hex::encode(rand::random::<[u8; Self::BYTES]>()))
    }

    /// A token that is derived from `once`. Repeated requests then get the same token, and the server need not keep it.
    pub fn shared(once: &str, player: PlayerId) -> Self {
        let bytes = digest("shared token", &[once.as_bytes(), &player.0.to_le_bytes()]);
        Self(hex::encode(&bytes[..Self::BYTES]))
    }

    /// None if the text does not have the form of a token.
    pub fn parse(text: &str) -> Option<Self> {
        let ours = text.len() == 2 * Self::BYTES && text.bytes().all(|b| b.is_ascii_hexdigit());
        ours.then(|| Self(text.to_owned()))
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    pub fn digest(&self) -> Digest {
        digest("token", &[self.0.as_bytes()])
    }
}

/// Names a token without revealing it: the start of its digest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DeviceId(u64);

impl DeviceId {
    pub fn of(token: &Digest) -> Self {
        Self(u64::from_be_bytes(std::array::from_fn(|i| token[i])))
    }
}

impl fmt::Display for DeviceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

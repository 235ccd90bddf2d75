//! A mistake of a reviewed game, as a puzzle of one move.

use cuatro_protocol::{Seat, coach::MoveReason};

use crate::{base::board::Moves, rooms::games::GameRecord};

pub struct Own {
    pub game: String,
    pub starter: Seat,
    /// The position before the mistake.
    pub moves: Moves,
    pub reason: MoveReason,
}

impl Own {
    pub fn new(game: &GameRecord, ply: u8, reason: &MoveReason) -> Self {
        Self {
            game: game.id.clone(),
            starter: game.starter,
            moves: game.moves.up_to(ply),
            reason: reason.clone(),
        }
    }

    pub fn id(&self) -> String {
        format!("{}-{}", self.game, self.moves.ply())
    }

    /// The game and the ply that an id names.
    pub fn parse_id(id: &str) -> Option<(&str, u8)> {
        let (game, ply) = id.split_once('-')?;
        Some((game, ply.parse().ok()?))
    }
}

//! A finished game, as it is stored and announced.

use cuatro_protocol::{Cause, Clock, GameResult, Level, Mode, Seat, api::FinishedGame};
use serde::{Deserialize, Serialize};

use crate::{
    actor::events,
    base::{
        board::{Ending, Moves},
        ids::{PlayerId, RoomId},
        time::Millis,
    },
    players::{People, Place},
    rooms::rules::{self, Arrangement, Event, Room, Sitter},
};

/// Stored with the step that ended a rated game or a tournament's, an aborted one too. What every
/// game adds to a table goes in that step's own write: see `Rooms::store_with_games`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameFinished {
    pub room: RoomId,
    pub game: GameRecord,
    /// Whether the two players' score against each other was stored with the game. Format 2 left
    /// that to a consumer of this event.
    #[serde(default)]
    pub counted: bool,
}

impl events::Event for GameFinished {
    const KIND: &'static str = "game_finished";
}

/// A finished game. Its JSON is stored: give a new field a default, and rename nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameRecord {
    pub id: String,
    pub mode: Mode,
    pub sitters: [Sitter; 2],
    pub starter: Seat,
    pub moves: Moves,
    /// The discs that the game started with, which nobody played in it.
    #[serde(default, skip_serializing_if = "rules::is_default")]
    pub given: u8,
    /// It went on from an earlier game's end, after an undo, and so repeats most of its moves.
    #[serde(default, skip_serializing_if = "rules::is_default")]
    pub resumed: bool,
    /// A sparring game in which the player was given a hint.
    #[serde(default, skip_serializing_if = "rules::is_default")]
    pub hinted: bool,
    /// A disc was taken back.
    #[serde(default, skip_serializing_if = "rules::is_default")]
    pub undone: bool,
    /// In sparring, the lowest strength that was in force before a change during the game.
    #[serde(default, skip_serializing_if = "rules::is_default")]
    pub earlier_strength: Option<u8>,
    pub ending: Ending,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<Clock>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub days_per_move: Option<u32>,
    #[serde(default, skip_serializing_if = "rules::is_default")]
    pub rated: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub arrangement: Option<Arrangement>,
    pub ended_ms: Millis,
}

/// What a game adds to a player's statistics.
pub struct Scored {
    pub player: PlayerId,
    pub level: Level,
    pub won: bool,
    pub drew: bool,
    pub score: u32,
}

impl GameRecord {
    /// The game that a step of a room has ended, if it has.
    pub fn finished_between(before: &Room, after: &Room, event: Event) -> Option<Self> {
        match (before.game.ending, after.game.ending) {
            _ if event == Event::Restarted => Self::of(before, Ending::ABORTED, after.updated_ms)
                .map(|game| Self { cause: Some(Cause::Restarted), ..game }),
            (None, Some(ending)) => Self::of(after, ending, after.updated_ms),
            _ => None,
        }
    }

    fn of(room: &Room, ending: Ending, ended_ms: Millis) -> Option<Self> {
        Some(Self {
            id: room.game_id(),
            mode: room.mode(),
            sitters: [room.seats()[0]?, room.seats()[1]?],
            starter: room.game.starter,
            moves: room.game.moves.clone(),
            given: room.game.given,
            resumed: room.game.resumed,
            hinted: room.game.hinted,
            undone: room.game.undone,
            earlier_strength: room.game.earlier_strength,
            ending,
            cause: room.game.cause,
            clock: room.clock(),
            days_per_move: room.days_per_move(),
            rated: room.rated(),
            arrangement: room.arrangement(),
            ended_ms,
        })
    }

    pub fn people(&self) -> [Option<PlayerId>; 2] {
        self.sitters.map(Sitter::person)
    }

    pub fn is_aborted(&self) -> bool {
        self.ending == Ending::ABORTED
    }

    pub fn scored(&self) -> Option<Scored> {
        let score =
            self.ending.score(self.mode, self.moves.position()).filter(|_| !self.is_aborted())?;
        Some(Scored {
            player: self.sitters[0].person()?,
            level: self.sitters[1].machine()?.level(),
            won: self.ending.winner == Some(Seat::One),
            drew: self.ending.winner.is_none(),
            score,
        })
    }

    /// A tournament's game is shown under the names in its `room`, and under none if that has gone.
    pub fn shown(
        &self,
        people: &People,
        viewer: Option<PlayerId>,
        room: Option<&Room>,
    ) -> FinishedGame {
        let place = |seat| match (self.arrangement, room) {
            (None, _) => Place::Game,
            (Some(_), Some(room)) => room.place(seat),
            (Some(arrangement), None) => Place::Tournament(arrangement.by, ""),
        };
        let has_played = viewer.is_some() && self.people().contains(&viewer);
        FinishedGame {
            id: self.id.clone(),
            starter: self.starter,
            moves: self.moves.as_str().to_owned(),
            result: (room.and_then(Room::ruling)).unwrap_or_else(|| GameResult {
                cause: self.cause,
                ..self.ending.result(self.mode, self.moves.position())
            }),
            players: Seat::BOTH
                .map(|seat| rules::player(self.sitters[seat.index()], people, viewer, place(seat))),
            mode: self.mode,
            board: self.moves.board(),
            clock: self.clock,
            ended_ms: self.ended_ms,
            given: self.given,
            rated: self.rated,
            days_per_move: self.days_per_move,
            tournament: self.arrangement.filter(|_| has_played).map(|arrangement| arrangement.by),
        }
    }
}

//! The machine in its seat. Its turn follows from the room, so a reload restarts it, and its move
//! passes the same guards as anyone's.

use std::future::pending;

use cuatro_protocol::{Column, Mode, Seat, room::ClientMessage};

use super::Keeper;
use crate::{
    machine::Job,
    room::{Author, Command, MachineTurn},
    time::{self, Millis, millis},
};

/// An exhibition's last board stays up for this many moves' time.
const ENCORE_PACES: Millis = 5;
/// A search that failed is not repeated in a tight loop.
const AFTER_FAILURE: Millis = 1000;

#[derive(Default)]
pub struct Mind {
    thinking: Option<(MachineTurn, Job<Column>)>,
    rests_until: Millis,
}

impl Mind {
    pub fn is_thinking(&self) -> bool {
        self.thinking.is_some()
    }

    pub async fn choice(&mut self) -> Option<Column> {
        match &mut self.thinking {
            Some((_, job)) => job.await,
            None => pending().await,
        }
    }
}

impl Keeper {
    /// Starts or stops the search as the room requires, and says when the machine's rest ends.
    pub(super) fn prompt_machine(&mut self, now: Millis) -> Option<Millis> {
        let exhibition = self.room.mode == Mode::Exhibition;
        // A saved game gets its reply regardless; the others are only for whoever is there.
        let awake =
            self.doubt.is_none() && (self.room.mode == Mode::Ai || !self.audience.is_empty());
        let turn = self.room.machine_turn().filter(|_| awake);
        self.mind.thinking.take_if(|(begun, _)| Some(*begun) != turn);
        match turn {
            Some(_) if self.mind.is_thinking() => None,
            Some(turn) if now >= self.mind.rests_until => {
                self.mind.thinking = Some((turn, self.app.machine.choose(turn, self.room.mode)));
                None
            }
            Some(_) => Some(self.mind.rests_until),
            None => (exhibition && awake).then_some(self.mind.rests_until),
        }
    }

    pub(super) async fn play_machine(&mut self, choice: Option<Column>) {
        let Some((turn, _)) = self.mind.thinking.take() else { return };
        let Some(column) = choice else {
            tracing::error!("the machine's search failed");
            self.mind.rests_until = time::steady() + AFTER_FAILURE;
            return;
        };
        self.speak_for(turn.seat, ClientMessage::Move(turn.dropping(column))).await;
    }

    pub(super) async fn continue_exhibition(&mut self, now: Millis) {
        let watched = self.room.mode == Mode::Exhibition && !self.audience.is_empty();
        if watched && self.room.game.ending.is_some() && now >= self.mind.rests_until {
            self.speak_for(Seat::One, ClientMessage::Rematch { game: self.room.game.number }).await;
        }
    }

    async fn speak_for(&mut self, seat: Seat, message: ClientMessage) {
        // If it is refused, the room as it then stands says what to do next.
        let _ = self.step(&Command::Say(Author::Machine(seat), message)).await;
        if self.room.mode == Mode::Exhibition {
            let paces = if self.room.game.ending.is_some() { ENCORE_PACES } else { 1 };
            self.mind.rests_until =
                time::steady() + paces * millis(self.app.config.timing.exhibition_pace);
        }
    }
}

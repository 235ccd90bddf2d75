//! The machine in its seat. Its turn follows from the room, so a reload restarts it, and its move
//! passes the same guards as anyone's.

use std::future::pending;

use cuatro_protocol::{Column, Mode, Seat, room::ClientMessage};

use super::RoomActor;
use crate::{
    ai::{Job, Priority},
    base::time::{self, Millis},
    rooms::rules::{Author, Command, MachineTurn},
};

/// An exhibition's last board stays up for this many moves' time.
const LAST_BOARD_PACES: Millis = 5;
/// A search that failed is not repeated in a tight loop.
const AFTER_FAILURE: Millis = 1000;

#[derive(Default)]
pub struct PendingSearch {
    running: Option<(MachineTurn, Job<Column>)>,
    /// What the search gave, until it is played. The inner None is a failure.
    choice: Option<Option<Column>>,
    rests_until: Millis,
}

impl PendingSearch {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub async fn until_chosen(&mut self) {
        let Some((_, job)) = &mut self.running else { return pending().await };
        self.choice = Some(job.await);
    }

    pub fn take_choice(&mut self) -> Option<Option<Column>> {
        self.choice.take()
    }
}

impl RoomActor {
    /// Starts or stops the search as the room requires, and says when the machine's rest ends.
    pub(super) fn prompt_machine(&mut self, now: Millis) -> Option<Millis> {
        let exhibition = self.room.mode() == Mode::Exhibition;
        // A saved game gets its reply regardless; the others are only for whoever is there.
        let awake =
            self.reload_at.is_none() && (self.room.mode() == Mode::Ai || !self.audience.is_empty());
        let turn = self.room.machine_turn().filter(|_| awake);
        self.search.running.take_if(|(begun, _)| Some(*begun) != turn);
        match turn {
            Some(_) if self.search.is_running() => None,
            Some(turn) if now >= self.search.rests_until => {
                // One player can have hundreds of practice rooms, but only one saved game a level.
                let practice = self.room.mode() == Mode::Practice;
                let priority = if practice { Priority::Later } else { Priority::First };
                let job = self.context.ai.choose(turn.position, turn.machine, turn.seed, priority);
                self.search.running = Some((turn, job));
                None
            }
            Some(_) => Some(self.search.rests_until),
            None => (exhibition && awake).then_some(self.search.rests_until),
        }
    }

    pub(super) async fn play_machine(&mut self, choice: Option<Column>) {
        let Some((turn, _)) = self.search.running.take() else { return };
        let Some(column) = choice else {
            tracing::error!("the machine's search failed");
            self.search.rests_until = time::steady() + AFTER_FAILURE;
            return;
        };
        self.speak_for(turn.seat, ClientMessage::Move(turn.dropping(column))).await;
    }

    pub(super) async fn continue_exhibition(&mut self, now: Millis) {
        let watched = self.room.mode() == Mode::Exhibition && !self.audience.is_empty();
        if watched && self.room.game.ending.is_some() && now >= self.search.rests_until {
            self.speak_for(Seat::One, ClientMessage::Rematch { game: self.room.game.number }).await;
        }
    }

    async fn speak_for(&mut self, seat: Seat, message: ClientMessage) {
        // If it is refused, the room as it then stands says what to do next.
        let _ = self.step(&Command::Say(Author::Machine(seat), message)).await;
        if self.room.mode() == Mode::Exhibition {
            let paces = if self.room.game.ending.is_some() { LAST_BOARD_PACES } else { 1 };
            self.search.rests_until =
                time::steady() + paces * self.context.settings.exhibition_pace;
        }
    }
}

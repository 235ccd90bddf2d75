//! A command's way: decide, store, adopt, tell.

use cuatro_protocol::{ErrorCode, close, room::ServerMessage};

use super::{RoomActor, audience::Member};
use crate::{
    actor::{MemberId, events, snapshot},
    base::{
        errors::refusal,
        ids::PlayerId,
        metrics::ACTIVITY,
        names::Names,
        time::{self, Millis},
    },
    players,
    rooms::{
        PlayerCalled, queries,
        rules::{Command, Event, Gap, Moment, Outcome, Room},
    },
    store::StoreError,
};

/// Between tries at a store that has failed.
const RETRY: Millis = 1000;

impl RoomActor {
    /// Gives whether the room changed, in which case everyone has been told.
    pub(super) async fn step(&mut self, command: &Command) -> Result<bool, ErrorCode> {
        if self.reload_at.is_some() {
            Box::pin(self.reload()).await?;
        }
        let mut moment = self.moment();
        // A flag that has fallen comes first, even if its alarm has not rung yet.
        if self.room.is_due(&moment) {
            Box::pin(self.catch_up()).await?;
            moment = self.moment();
        }
        if self.finished {
            return Err(ErrorCode::NoSuchRoom);
        }
        self.run(command, moment).await
    }

    /// Does all that has fallen due.
    pub(super) async fn catch_up(&mut self) -> Result<(), ErrorCode> {
        while !self.finished && self.room.is_due(&self.moment()) {
            if self.room.game.due_ms.is_some() {
                self.credit_downtime().await?;
            }
            self.run(&Command::Tick, self.moment()).await?;
        }
        Ok(())
    }

    pub(super) async fn run(
        &mut self,
        command: &Command,
        moment: Moment,
    ) -> Result<bool, ErrorCode> {
        match self.room.apply(command, &moment)? {
            Outcome::Same => return Ok(false),
            Outcome::Next(next, event) => self.advance(next, event, moment.steady).await?,
            Outcome::Retimed(stopwatch) => self.room.retime(stopwatch),
            Outcome::Closed(why) => Box::pin(self.delete(why)).await?,
        }
        Ok(true)
    }

    async fn advance(&mut self, next: Room, event: Event, began: Millis) -> Result<(), ErrorCode> {
        if next.seats != self.room.seats {
            let named = |person| self.names.iter().any(|(id, _)| *id == person);
            let newcomers = next.people().filter(|&person| !named(person)).collect();
            let names = Box::pin(self.follow(newcomers)).await?;
            self.names.extend(names);
        }
        let (mut save, finished) = queries::step(self.id, &self.room, &next, event);
        let ended = finished.map(|game| game.ending.reason);
        let called = PlayerCalled::between(&self.room, &next, event);
        save.extra.extend(called.as_ref().map(events::record));
        self.context.db.save(save).await.map_err(|error| self.write_failed(error))?;
        self.context.announce(Some(&self.room), Some(&next));

        if let Event::Moved { seat, column, row } = event {
            self.room = next;
            self.credit(Gap::Store { from: began });
            let moment = self.moment();
            let moved = self.room.moved((seat, column, row), &mut self.told, &moment);
            self.audience.tell_all(&ServerMessage::Moved(moved), |_| true);
            self.context.moves.increment(1);
            ACTIVITY.moves.add();
        } else {
            let reseated = next.seats != self.room.seats;
            self.take(next);
            self.credit(Gap::Store { from: began });
            self.take_attendance();
            self.show_all();
            if reseated {
                self.measure_lag();
            }
        }
        if called.is_some() {
            self.context.host.events.notify();
        }
        if let Some(reason) = ended {
            self.context.host.events.notify();
            tracing::debug!(%reason, "a game ended");
            ACTIVITY.games.add();
            metrics::counter!("cuatro_games_total", "reason" => reason.as_str()).increment(1);
        }
        Ok(())
    }

    /// Takes a room that differs by more than a move.
    fn take(&mut self, next: Room) {
        if next.code != self.room.code {
            self.send_away(ErrorCode::NoSuchRoom, close::NO_SUCH_ROOM, true);
            tracing::Span::current().record("code", next.code.as_str());
        }
        self.room = next;
        self.names.retain(|(id, _)| self.room.people().any(|person| person == *id));
        self.audience.reseat(&self.room);
    }

    pub(super) async fn delete(&mut self, why: ErrorCode) -> Result<(), ErrorCode> {
        let deleted = self.context.db.delete(queries::key(self.id), Vec::new()).await;
        deleted.map_err(|error| self.write_failed(error))?;
        self.context.announce(Some(&self.room), None);
        self.send_away(why, close::ROOM_CLOSED, false);
        self.finished = true;
        Ok(())
    }

    fn send_away(&mut self, why: ErrorCode, close: u16, spectators_only: bool) {
        let meant = |member: &Member| !spectators_only || member.is_spectator();
        self.audience.tell_all(&ServerMessage::Error(refusal(why)), meant);
        self.audience.dismiss(close, meant);
    }

    /// The write may have happened or not, so nothing can be built on what is in memory.
    pub(super) fn write_failed(&mut self, error: StoreError) -> ErrorCode {
        self.reload_at = Some(time::steady() + RETRY);
        self.leave_if_lost();
        error.into()
    }

    /// Its sockets come back through whichever node has the room now.
    fn leave_if_lost(&mut self) {
        self.finished |= !self.context.host.ownership.holds(queries::key(self.id));
    }

    /// Reads these players' names, and has the room told of changes to them. It subscribes first, so
    /// that no change falls between the two.
    pub(super) async fn follow(&mut self, people: Vec<PlayerId>) -> Result<Names, ErrorCode> {
        for &player in &people {
            if !self.followed.contains(&player) {
                self.followed.push(player);
                self.context.seated.add(player, self.id);
            }
        }
        Ok(players::queries::names(&self.context.db, people).await?)
    }

    /// A failed read is an error, and never an empty room.
    async fn read(&mut self) -> Result<(Room, Names), ErrorCode> {
        let claimed = self.context.host.ownership.claim(queries::key(self.id)).await?;
        let room: Room = snapshot::decode(&claimed.ok_or(ErrorCode::NoSuchRoom)?)?;
        let names = self.follow(room.people().collect()).await?;
        Ok((room, names))
    }

    /// Replaces the room with what the store holds. Nobody is charged for the store's absence.
    pub(super) async fn reload(&mut self) -> Result<(), ErrorCode> {
        self.reload_at = Some(time::steady() + RETRY);
        let (stored, names) = self.read().await.inspect_err(|&code| {
            if code == ErrorCode::NoSuchRoom {
                self.send_away(code, close::NO_SUCH_ROOM, false);
                self.finished = true;
            }
            self.leave_if_lost();
        })?;
        (self.reload_at, self.names) = (None, names);
        let differs = stored.seq != self.room.seq || stored.clock.is_some();
        self.context.announce(Some(&self.room), Some(&stored));
        self.take(stored);
        self.credit(Gap::CutOff([true; 2]));
        self.take_attendance();
        if differs {
            self.show_all();
            self.measure_lag();
        }
        Ok(())
    }

    /// A node of release 1 can play a room on and leave its stored deadline standing, which would
    /// then wake it for ever.
    pub(super) async fn clear_stale_wake(&mut self) {
        let expects_none =
            self.room.wake_ms().is_none() && self.room.deadline(&self.moment()).is_none();
        let shared = self.context.host.ownership.lease().is_some();
        if shared && expects_none && self.room.clock.is_some() && self.audience.is_empty() {
            let _ = self.context.db.write(queries::clear_wake(self.id, self.room.seq)).await;
        }
    }

    pub(super) async fn refresh_names(&mut self) -> Result<(), ErrorCode> {
        let asked = time::steady();
        let names = self.follow(self.room.people().collect()).await;
        self.after_reading(asked);
        self.names = names?;
        self.published = None;
        self.take_attendance();
        self.show_all();
        Ok(())
    }

    pub(super) fn show_all(&mut self) {
        let (moment, build) = (self.moment(), &self.context.settings.build);
        self.told = self.room.derived_state(&moment);
        self.audience.show_all(|from| {
            ServerMessage::State(Box::new(self.room.state(&self.names, from, build, &moment)))
        });
    }

    pub(super) fn show(&mut self, id: MemberId) {
        if let Some(member) = self.audience.member(id) {
            let state = self.room.state(
                &self.names,
                &member.from,
                &self.context.settings.build,
                &self.moment(),
            );
            self.audience.tell(id, &ServerMessage::State(Box::new(state)));
        }
    }
}

//! Carries out a command: the rules decide, the result is stored, and then everyone is told.

use cuatro_protocol::{Cause, ErrorCode, Failure, Reason, Seat, close, room::ServerMessage};

use super::{RoomActor, audience::Member};
use crate::{
    actor::{Durable, MemberId, events},
    base::{
        errors::refusal,
        ids::PlayerId,
        metrics::ACTIVITY,
        time::{self, Millis},
    },
    players::People,
    rooms::{
        GameEndMissed, PlayerCalled,
        endings::{self, MissedEnding},
        queries,
        rules::{Command, Event, Gap, Moment, Room, Transition},
    },
    store::Sql,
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
        match &mut self.room.apply(command, &moment)? {
            Transition::Same => return Ok(false),
            Transition::Next(next, event) => {
                self.advance(next, *event, command, moment.steady).await?
            }
            Transition::Retimed(stopwatch) => self.room.unstored_mut().retime(*stopwatch),
            Transition::Closed(cause) => Box::pin(self.delete(*cause, command.player())).await?,
        }
        Ok(true)
    }

    /// The room is borrowed, since each `async fn` that owned it would keep a copy while it waits.
    async fn advance(
        &mut self,
        next: &mut Room,
        event: Event,
        command: &Command,
        began: Millis,
    ) -> Result<(), ErrorCode> {
        if next.seats() != self.room.seats() {
            let newcomers = next.people().filter(|&person| !self.people.contains(person)).collect();
            let people = Box::pin(self.follow(newcomers)).await?;
            self.people.extend(people);
        }
        let missed = MissedEnding::between(&self.room, next, command);
        let (extra, ended) = self.stored_beside(next, event, &missed);
        let wake_ms = next.wake_ms();
        self.room.save(next, wake_ms, extra).await.inspect_err(|_| self.write_failed())?;
        let before = &*next;
        self.context.announce(Some(before), Some(&self.room));
        self.context.announce_endings(&missed);

        if let Event::Moved { seat, column, row } = event {
            self.credit(Gap::Store { from: began });
            let moment = self.moment();
            let moved = self.room.moved((seat, column, row), &mut self.told, &moment);
            self.audience.tell_all(&ServerMessage::Moved(moved), |_| true);
            self.context.moves.increment(1);
            ACTIVITY.moves.add();
        } else {
            self.adjust_to_change(before);
            self.credit(Gap::Store { from: began });
            self.take_attendance();
            self.show_all();
            if before.seats() != self.room.seats() {
                self.measure_lag();
            }
        }
        if let Some(reason) = ended {
            tracing::debug!(%reason, "a game ended");
            ACTIVITY.games.add();
            metrics::counter!("cuatro_games_total", "reason" => reason.as_str()).increment(1);
        }
        Ok(())
    }

    /// The rows and events that are written with a step, and why its game ended, if it did.
    fn stored_beside(
        &self,
        next: &Room,
        event: Event,
        missed: &[MissedEnding],
    ) -> (Vec<Sql>, Option<Reason>) {
        let (mut extra, finished) = queries::step(self.id, &self.room, next, event);
        extra.extend(PlayerCalled::between(&self.room, next, event).as_ref().map(events::record));
        extra.extend(missed.iter().map(MissedEnding::store));
        let Some(game) = finished else { return (extra, None) };
        self.context.stored_with_games.each(|rows| extra.extend(rows(&game, &self.people)));
        if next.clock().is_none() {
            extra.extend(missed.iter().map(|&MissedEnding { player, .. }| {
                let (code, present) = (next.code, next.is_present(player));
                events::record(&GameEndMissed { player, code, present })
            }));
        }
        (extra, Some(game.ending.reason))
    }

    /// Brings the names and the connections in line with a room that has changed by more than a move.
    fn adjust_to_change(&mut self, before: &Room) {
        if before.code != self.room.code {
            self.send_away(refusal(ErrorCode::NoSuchRoom), close::NO_SUCH_ROOM, true);
            tracing::Span::current().record("code", self.room.code.as_str());
        }
        self.people.retain(|player| self.room.people().any(|person| person == player));
        self.audience.reseat(&self.room, &self.people);
        self.audience
            .forget_leaving(Seat::BOTH.map(|it| before.person(it) != self.room.person(it)));
    }

    pub(super) async fn delete(
        &mut self,
        cause: Cause,
        actor: Option<PlayerId>,
    ) -> Result<(), ErrorCode> {
        let missed = MissedEnding::of_closing(&self.room, cause, actor);
        let mut extra = vec![endings::note_closing(&self.room, cause)];
        extra.extend(missed.iter().map(MissedEnding::store));
        self.room.delete(extra).await.inspect_err(|_| self.write_failed())?;
        self.context.announce(Some(&self.room), None);
        self.context.announce_endings(&missed);
        self.send_away(endings::closing(&self.room, cause), close::ROOM_CLOSED, false);
        self.finished = true;
        Ok(())
    }

    fn send_away(&mut self, why: Failure, close: u16, spectators_only: bool) {
        let meant = |member: &Member| !spectators_only || member.is_spectator();
        self.audience.tell_all(&ServerMessage::Error(why), meant);
        self.audience.dismiss(close, meant);
    }

    /// The write may have happened or not, so nothing can be built on what is in memory.
    pub(super) fn write_failed(&mut self) {
        self.reload_at = Some(time::steady() + RETRY);
        self.leave_if_lost();
    }

    /// Its sockets come back through whichever node has the room now.
    fn leave_if_lost(&mut self) {
        self.finished |= !self.room.is_owned();
    }

    /// Reads these players, and has the room told of changes to them. It subscribes first, so
    /// that no change falls between the two.
    pub(super) async fn follow(&mut self, people: Vec<PlayerId>) -> Result<People, ErrorCode> {
        for &player in &people {
            if !self.followed.contains(&player) {
                self.followed.push(player);
                self.context.seated.add(player, self.id);
            }
        }
        Ok(self.context.directory.people(people).await?)
    }

    /// A failed read is an error, and never an empty room.
    async fn read(&mut self) -> Result<(Durable<Room>, People), ErrorCode> {
        let room = self.room.reread().await?.ok_or(ErrorCode::NoSuchRoom)?;
        let people = self.follow(room.people().collect()).await?;
        Ok((room, people))
    }

    /// Replaces the room with what the store holds. Nobody is charged for the store's absence.
    pub(super) async fn reload(&mut self) -> Result<(), ErrorCode> {
        self.reload_at = Some(time::steady() + RETRY);
        let (stored, people) = self.read().await.inspect_err(|&code| {
            if code == ErrorCode::NoSuchRoom {
                self.send_away(refusal(code), close::NO_SUCH_ROOM, false);
                self.finished = true;
            }
            self.leave_if_lost();
        })?;
        (self.reload_at, self.people) = (None, people);
        let differs = stored.seq != self.room.seq || stored.clock().is_some();
        self.context.announce(Some(&self.room), Some(&stored));
        let before = std::mem::replace(&mut self.room, stored);
        self.adjust_to_change(&before);
        self.credit(Gap::CutOff([true; 2]));
        self.take_attendance();
        if differs {
            self.show_all();
            self.measure_lag();
        }
        Ok(())
    }

    pub(super) async fn read_people(&mut self) -> Result<(), ErrorCode> {
        let asked = time::steady();
        let people = self.follow(self.room.people().collect()).await;
        self.after_reading(asked);
        self.people = people?;
        Ok(())
    }

    pub(super) async fn refresh_people(&mut self) -> Result<(), ErrorCode> {
        self.read_people().await?;
        self.audience.reseat(&self.room, &self.people);
        self.published = None;
        self.take_attendance();
        self.show_all();
        Ok(())
    }

    pub(super) fn show_all(&mut self) {
        let (moment, build) = (self.moment(), &self.context.settings.build);
        self.told = self.room.derived_state(&moment);
        self.audience.show_all(|from| {
            ServerMessage::State(Box::new(self.room.state(&self.people, from, build, &moment)))
        });
    }

    pub(super) fn show(&mut self, id: MemberId) {
        if let Some(member) = self.audience.member(id) {
            let state = self.room.state(
                &self.people,
                &member.from,
                &self.context.settings.build,
                &self.moment(),
            );
            self.audience.tell(id, &ServerMessage::State(Box::new(state)));
        }
    }
}

//! A command's way: decide, store, adopt, tell.

use cuatro_protocol::{ErrorCode, close, room::ServerMessage};

use super::Keeper;
use crate::{
    app::App,
    ids::RoomId,
    refusal::refusal,
    room::{Command, Event, Names, Outcome, Room},
    rooms::mail::MemberId,
    store::{Save, StoreError, unavailable},
    time::{self, Millis},
};

/// Between tries at a store that has failed.
const RETRY: Millis = 1000;

/// A failed read is an error, and never an empty room.
pub async fn read(app: &App, id: RoomId) -> Result<(Room, Names), ErrorCode> {
    let room = match &app.cluster {
        None => app.store.load_room(id).await.map_err(unavailable)?.ok_or(ErrorCode::NoSuchRoom)?,
        Some(cluster) => cluster.claim(id).await?,
    };
    let names = app.store.names(room.people().collect()).await.map_err(unavailable)?;
    Ok((room, names))
}

impl Keeper {
    /// Gives whether the room changed, in which case everyone has been told.
    pub(super) async fn step(&mut self, command: &Command) -> Result<bool, ErrorCode> {
        if self.doubt.is_some() {
            Box::pin(self.read_back()).await?;
        }
        let mut moment = self.moment();
        if self.make_amends() {
            self.show_all();
            moment = self.moment();
        }
        // A flag that has fallen comes first, even if its alarm has not rung yet.
        if self.room.is_overdue(&moment) && !matches!(command, Command::Tick) {
            Box::pin(self.step(&Command::Tick)).await?;
            moment = self.moment();
        }
        match self.room.apply(command, &moment)? {
            Outcome::Same => return Ok(false),
            Outcome::Next(next, event) => self.advance(next, event, moment.steady).await?,
            Outcome::Retimed(next) => self.adopt(next),
            Outcome::Closed => Box::pin(self.delete()).await?,
        }
        Ok(true)
    }

    async fn advance(&mut self, next: Room, event: Event, began: Millis) -> Result<(), ErrorCode> {
        if next.seats != self.room.seats {
            let named = |person| self.names.iter().any(|(id, _)| *id == person);
            let newcomers = next.people().filter(|&person| !named(person)).collect();
            self.names.extend(self.app.store.names(newcomers).await.map_err(unavailable)?);
        }
        let save = Save::between(self.id, &self.room, &next, event).map_err(unavailable)?;
        let ended = save.finished.as_ref().map(|game| game.ending.reason);
        self.app.store.save_room(save).await.map_err(|error| self.doubted(error))?;

        if let Event::Moved { seat, column, row } = event {
            self.room = next;
            self.forgive_wait(began);
            let moved = self.room.moved(seat, column, row, &self.moment());
            self.audience.tell_all(&ServerMessage::Moved(moved), |_| true);
            self.app.rooms.moves.increment(1);
        } else {
            self.take(next);
            self.forgive_wait(began);
            self.show_all();
        }
        if let Some(reason) = ended {
            tracing::debug!(%reason, "a game ended");
            metrics::counter!("cuatro_games_total", "reason" => reason.as_str()).increment(1);
        }
        Ok(())
    }

    /// Takes a room that differs by more than a move, and shows it to everyone.
    fn adopt(&mut self, next: Room) {
        self.take(next);
        self.show_all();
    }

    fn take(&mut self, next: Room) {
        if next.code != self.room.code {
            self.send_away(ErrorCode::NoSuchRoom, close::NO_SUCH_ROOM, true);
            tracing::Span::current().record("code", next.code.as_str());
        }
        self.room = next;
        self.names.retain(|(id, _)| self.room.people().any(|person| person == *id));
        self.audience.reseat(&self.room);
        self.attendance.update(self.audience.online(&self.room), time::steady());
    }

    async fn delete(&mut self) -> Result<(), ErrorCode> {
        self.app.store.delete_room(self.id).await.map_err(|error| self.doubted(error))?;
        self.send_away(ErrorCode::RoomClosed, close::ROOM_CLOSED, false);
        self.finished = true;
        Ok(())
    }

    fn send_away(&mut self, why: ErrorCode, close: u16, spectators_only: bool) {
        let meant =
            |member: &crate::rooms::audience::Member| !spectators_only || member.is_spectator();
        self.audience.tell_all(&ServerMessage::Error(refusal(why)), meant);
        self.audience.dismiss(close, meant);
    }

    /// The write may have happened or not, so what is in memory can no longer be built on.
    fn doubted(&mut self, error: StoreError) -> ErrorCode {
        self.doubt = Some(time::steady() + RETRY);
        self.leave_if_lost();
        unavailable(error)
    }

    /// Its sockets come back through whichever node has the room now.
    fn leave_if_lost(&mut self) {
        self.finished |=
            self.app.cluster.as_ref().is_some_and(|cluster| !cluster.store.holds(self.id));
    }

    /// Replaces the room with what the store holds. Nobody is charged for the store's absence.
    pub(super) async fn read_back(&mut self) -> Result<(), ErrorCode> {
        self.doubt = Some(time::steady() + RETRY);
        let (stored, names) = read(&self.app, self.id).await.inspect_err(|&code| {
            if code == ErrorCode::NoSuchRoom {
                self.send_away(code, close::NO_SUCH_ROOM, false);
                self.finished = true;
            }
            self.leave_if_lost();
        })?;
        (self.doubt, self.names) = (None, names);
        let stored = self.resumed(stored);
        if stored != self.room {
            self.adopt(stored);
        }
        Ok(())
    }

    pub(super) fn resumed(&self, room: Room) -> Room {
        match room.apply(&Command::Resumed, &self.moment()) {
            Ok(Outcome::Retimed(resumed)) => resumed,
            _ => room,
        }
    }

    pub(super) async fn refresh_names(&mut self) -> Result<(), ErrorCode> {
        let asked = time::steady();
        let names = self.app.store.names(self.room.people().collect()).await;
        self.after_reading(asked);
        self.names = names.map_err(unavailable)?;
        self.published = None;
        self.show_all();
        Ok(())
    }

    pub(super) fn show_all(&mut self) {
        let (moment, build) = (self.moment(), &self.app.assets.build);
        self.audience.show_all(|from| {
            ServerMessage::State(Box::new(self.room.state(&self.names, from, build, &moment)))
        });
    }

    pub(super) fn show(&mut self, id: MemberId) {
        if let Some(member) = self.audience.member(id) {
            let state =
                self.room.state(&self.names, &member.from, &self.app.assets.build, &self.moment());
            self.audience.tell(id, &ServerMessage::State(Box::new(state)));
        }
    }
}

//! A room in memory: its rules' state, its connections, and the machine if it has a seat.

mod audience;
mod clock_credit;
mod context;
mod machine;
mod mail;
mod pacing;
mod steps;

use std::sync::Arc;

use cuatro_protocol::{ErrorCode, Seat, close, room::Presence};

pub use self::context::{Context, Live, LiveBoards, Settings};
use self::{audience::Audience, machine::PendingSearch, pacing::Pacing};
use super::{
    requests::{Request, Visitor},
    rules::{Attendance, Command, DerivedState, Gap, Moment, Room},
};
use crate::{
    actor::{Actor, Durable, Input, MemberId, Reply, Status},
    base::{
        ids::{PlayerId, RoomId},
        time::{self, Millis},
    },
    net::socket::Outbox,
    players::People,
};

pub struct RoomActor {
    context: Arc<Context>,
    id: RoomId,
    room: Durable<Room>,
    people: People,
    /// The players under whom this room is in `Context::seated`.
    followed: Vec<PlayerId>,
    audience: Audience,
    /// What the connections were last told.
    told: DerivedState,
    pacing: Pacing,
    search: PendingSearch,
    /// The pauses of this process up to here have been credited.
    credited_until: Millis,
    /// Set after a write whose outcome is unknown: when to next try reading the room back.
    reload_at: Option<Millis>,
    /// What its line on the live list was made from.
    published: Option<(u64, bool, u32)>,
    /// Its entry in `Context::attended`.
    connected: [Option<PlayerId>; 2],
    finished: bool,
}

impl Actor for RoomActor {
    const KIND: &'static str = "room";
    const MISSING: ErrorCode = ErrorCode::NoSuchRoom;

    type State = Room;
    type Context = Context;
    type Visitor = Visitor;
    type Request = Request;
    type Answer = ();

    async fn load(context: Arc<Context>, room: Durable<Room>) -> Result<Self, ErrorCode> {
        tracing::Span::current().record("code", room.code.as_str());
        let now = time::steady();
        let mut actor = Self {
            credited_until: now,
            context,
            id: RoomId(room.id()),
            room,
            people: People::default(),
            followed: Vec::new(),
            audience: Audience::default(),
            told: DerivedState::default(),
            pacing: Pacing::default(),
            search: PendingSearch::default(),
            reload_at: None,
            published: None,
            connected: [None; 2],
            finished: false,
        };
        actor.people = actor.follow(actor.room.people().collect()).await?;
        // A running clock keeps its room in memory, so if one is found here its owner has gone.
        actor.credit(Gap::CutOff([true; 2]));
        actor.take_attendance();
        actor.told = actor.room.derived_state(&actor.moment());
        Ok(actor)
    }

    async fn join(&mut self, visitor: Visitor, outbox: Outbox) -> Result<MemberId, ErrorCode> {
        self.credit_pauses();
        self.admit(visitor, outbox).await
    }

    async fn receive(&mut self, member: MemberId, input: Input) {
        self.credit_pauses();
        self.take_input(member, input).await;
    }

    async fn request(&mut self, request: Request, reply: Reply<()>) {
        self.credit_pauses();
        reply.send(self.carry_out(request).await);
    }

    fn refresh(&mut self) -> Status {
        if self.finished {
            return Status::Finished;
        }
        let moment = self.moment();
        // Sending can drop a slow reader, which changes the presence in turn.
        loop {
            let told = (self.audience.online(&self.room), self.audience.spectators());
            self.update_presence(&moment);
            self.pacing.flush(&mut self.audience, moment.steady);
            if told == (self.audience.online(&self.room), self.audience.spectators()) {
                break;
            }
        }
        self.publish();
        self.note_connected();
        let machine_due = self.prompt_machine(moment.steady);
        let game_due = self.reload_at.or_else(|| self.room.next_change(&moment));
        Status::Alive {
            alarm: [game_due, machine_due, self.pacing.due()].into_iter().flatten().min(),
            needed: !self.audience.is_empty()
                || self.room.deadline(&moment).is_some()
                || self.search.is_running(),
        }
    }

    async fn wake(&mut self) {
        self.credit_pauses();
        let now = time::steady();
        if let Some(choice) = self.search.take_choice() {
            self.play_machine(choice).await;
        } else if self.reload_at.is_none_or(|retry| now >= retry) {
            let _ = self.step(&Command::Tick).await;
            self.continue_exhibition(now).await;
        }
    }

    async fn background(&mut self) {
        self.search.until_chosen().await;
    }
}

impl Drop for RoomActor {
    fn drop(&mut self) {
        self.audience.dismiss(close::RESTARTING, |_| true);
        self.context.live.remove(&self.id);
        self.context.attended.remove(&self.id);
        self.followed.iter().for_each(|&player| self.context.seated.remove(player, self.id));
    }
}

impl RoomActor {
    fn moment(&self) -> Moment {
        Moment {
            wall: time::wall(),
            steady: time::steady(),
            timeouts: self.context.settings.timeouts,
        }
    }

    /// Tells the rules who is here. Gives whether that has changed.
    fn take_attendance(&mut self) -> bool {
        let is_blocked = |seat: Seat| {
            let pair = self.room.person(seat).zip(self.room.person(seat.other()));
            pair.is_some_and(|(own, rival)| self.people.may_approach(own, rival).is_err())
        };
        let attendance = Attendance {
            online: self.audience.online(&self.room),
            deleted: !self.room.people().all(|player| self.people.contains(player)),
            blocked: Seat::BOTH.map(is_blocked),
        };
        let changed = attendance != self.room.attendance();
        if changed {
            self.retime(&Command::Attend(attendance));
        }
        changed
    }

    /// Gives whether everyone was sent the state, because of who is here or of the time.
    fn update_presence(&mut self, moment: &Moment) -> bool {
        let came_or_went = self.audience.online(&self.room) != self.room.attendance().online;
        let may_differ = came_or_went && self.take_attendance() || self.room.clock().is_some();
        let blocked = self.room.attendance().blocked;
        // During a game a player must know whether their rival is there, in order to claim it. In a
        // tournament, hiding the rival would tell the blocker who is behind an entrant's name.
        let may_hide = self.room.turn().is_none() && self.room.arrangement().is_none();
        self.pacing.note_blocks(blocked, blocked.map(|it| it && may_hide));
        self.pacing.note_presence(Presence {
            online: self.room.attendance().online,
            left: self.audience.left(),
            spectators: self.audience.spectators(),
            claim_in_ms: self.room.claim_in_ms(moment),
        });
        may_differ && self.show_if_changed(moment)
    }

    /// Sends everyone the state if what they may do has changed. Gives whether it has.
    fn show_if_changed(&mut self, moment: &Moment) -> bool {
        let differs = self.room.derived_state(moment) != self.told;
        if differs {
            self.show_all();
        }
        differs
    }

    fn note_connected(&mut self) {
        let connected = Seat::BOTH
            .map(|seat| self.room.person(seat).filter(|&player| self.room.is_present(player)));
        if connected != self.connected {
            self.connected = connected;
            if connected == [None; 2] {
                self.context.attended.remove(&self.id);
            } else {
                self.context.attended.insert(self.id, connected);
            }
        }
    }

    fn publish(&mut self) {
        let (attended, spectators) =
            (self.room.attendance().online.contains(&true), self.audience.spectators());
        let source = Some((self.room.seq, attended, spectators));
        if !self.room.listed() || self.published == source {
            return;
        }
        self.published = source;
        let live = &self.context.live;
        match self.room.live(&self.people, spectators).filter(|_| attended) {
            Some(room) => {
                drop(live.insert(self.id, Live { room, moved_ms: self.room.game.moved_ms }))
            }
            None => drop(live.remove(&self.id)),
        }
    }
}

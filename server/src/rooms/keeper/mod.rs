//! The task that owns a room. It waits for mail, for the machine or for an alarm, and handles one
//! thing at a time, so nothing in a room ever races.

mod amends;
mod machine;
mod steps;
mod visits;

use std::{future::pending, pin::pin, sync::Arc};

use cuatro_protocol::{ErrorCode, build, close, room::Presence};
use tokio::{sync::mpsc, time::sleep_until};

use self::{amends::Amends, machine::Mind};
use super::{audience::Audience, mail::Mail, pacing::Pacing};
use crate::{
    app::App,
    cluster::Tenure,
    ids::RoomId,
    room::{Attendance, Command, Moment, Names, Patience, Room},
    store::Live,
    time::{self, Millis, millis},
};

const EXPECTING_MAIL: Millis = 10;

struct Keeper {
    app: Arc<App>,
    id: RoomId,
    room: Room,
    names: Names,
    audience: Audience,
    attendance: Attendance,
    pacing: Pacing,
    mind: Mind,
    amends: Amends,
    /// Set when a write's outcome is unknown: when to next try reading the room back.
    doubt: Option<Millis>,
    /// When the room last had a reason to stay in memory.
    needed_at: Millis,
    /// What its line on the live list was made from.
    published: Option<(u64, bool, u32)>,
    finished: bool,
}

/// Takes the room out of the map when its task ends, by a panic too.
struct Tenancy {
    app: Arc<App>,
    id: RoomId,
    mail: mpsc::Receiver<Mail>,
}

impl Drop for Tenancy {
    fn drop(&mut self) {
        self.app.live.withdraw(self.id);
        self.mail.close();
        self.app.rooms.forget(self.id);
    }
}

pub async fn keep(app: Arc<App>, id: RoomId, mail: mpsc::Receiver<Mail>) {
    // Mail still unread at the end is dropped, which makes its senders ask again.
    let mut tenancy = Tenancy { app: Arc::clone(&app), id, mail };
    // Ends before the mailbox closes, and so before another task can claim the room.
    let tenure = Tenure::of(&app, id);
    match Box::pin(steps::read(&app, id)).await {
        Ok((room, names)) => Keeper::new(app, id, room, names).serve(&mut tenancy.mail).await,
        Err(code) => {
            drop(tenure);
            turn_away(&mut tenancy.mail, code).await;
        }
    }
}

async fn turn_away(mail: &mut mpsc::Receiver<Mail>, code: ErrorCode) {
    mail.close();
    while let Some(mail) = mail.recv().await {
        match mail {
            Mail::Join(_, reply) => drop(reply.send(Err(code))),
            Mail::Order(_, reply) => drop(reply.send(Err(code))),
            _ => {}
        }
    }
}

impl Keeper {
    fn new(app: Arc<App>, id: RoomId, room: Room, names: Names) -> Self {
        tracing::Span::current().record("code", room.code.as_str());
        tracing::debug!("loaded");
        let now = time::steady();
        let mut keeper = Self {
            finished: app.stopping.is_cancelled(),
            amends: Amends::new(now, &room),
            app,
            id,
            room,
            names,
            audience: Audience::default(),
            attendance: Attendance::nobody(now),
            pacing: Pacing::default(),
            mind: Mind::default(),
            doubt: None,
            needed_at: now,
            published: None,
        };
        // A running clock keeps its room in memory, so if one is found here its owner has gone.
        keeper.room = keeper.resumed(keeper.room.clone());
        keeper
    }

    async fn serve(&mut self, mail: &mut mpsc::Receiver<Mail>) {
        let mut alarm = pin!(sleep_until(time::instant(0)));
        let mut alarm_at = None;
        while !self.finished {
            // An alarm that rings early does no harm, so most moves leave the timer alone.
            if let Some(due) = self.settle()
                && alarm_at.is_none_or(|set| due < set)
            {
                alarm.as_mut().reset(time::instant(due));
                alarm_at = Some(due);
            }
            tokio::select! {
                Some(mail) = mail.recv() => self.open(mail).await,
                choice = self.mind.choice() => Box::pin(self.play_machine(choice)).await,
                () = async { if alarm_at.is_some() { alarm.as_mut().await } else { pending().await } } => {
                    alarm_at = None;
                    // Anyone else who holds the mailbox is about to write to it.
                    if !mail.is_empty() || mail.sender_strong_count() > 1 {
                        self.needed_at = time::steady() + EXPECTING_MAIL;
                    }
                    Box::pin(self.ring()).await;
                }
            }
        }
        self.audience.dismiss(close::RESTARTING, |_| true);
        tracing::debug!("left memory");
    }

    fn moment(&self) -> Moment {
        let timing = &self.app.config.timing;
        Moment {
            wall: time::wall(),
            steady: time::steady(),
            attendance: self.attendance,
            patience: Patience {
                first_move: millis(timing.first_move),
                absence: millis(timing.absence),
            },
        }
    }

    /// Does what follows from how things stand now, and says when to look again.
    fn settle(&mut self) -> Option<Millis> {
        let mut moment = self.moment();
        // Telling can drop a slow reader, which is news in turn.
        loop {
            let told = (self.audience.online(&self.room), self.audience.spectators());
            self.take_attendance(&mut moment);
            self.pacing.flush(&mut self.audience, moment.steady);
            if told == (self.audience.online(&self.room), self.audience.spectators()) {
                break;
            }
        }
        self.publish();
        let machine_due = self.prompt_machine(moment.steady);
        if self.is_needed() {
            self.needed_at = moment.steady;
        }
        let idle_due = (!self.is_needed()).then(|| self.leaves_at());
        let game_due = self.doubt.or_else(|| self.room.deadline(&moment));
        [game_due, machine_due, idle_due, self.pacing.due()].into_iter().flatten().min()
    }

    /// Gives whether everyone was sent the state, because the first move's countdown changed.
    fn take_attendance(&mut self, moment: &mut Moment) -> bool {
        let counted_down = self.room.deadline(moment).is_some();
        let online = self.audience.online(&self.room);
        self.attendance.update(online, moment.steady);
        moment.attendance = self.attendance;
        self.pacing.note_presence(build!(Presence {
            online,
            spectators: self.audience.spectators(),
            claim_in_ms: self.room.claim_in_ms(moment),
        }));
        let changed = counted_down != self.room.deadline(moment).is_some();
        if changed {
            self.show_all();
        }
        changed
    }

    fn publish(&mut self) {
        let (attended, spectators) =
            (self.attendance.online.contains(&true), self.audience.spectators());
        let source = Some((self.room.seq, attended, spectators));
        if !self.room.listed || self.published == source {
            return;
        }
        self.published = source;
        match self.room.live(&self.names, spectators).filter(|_| attended) {
            Some(room) => {
                self.app.live.post(self.id, Live { room, moved_ms: self.room.game.moved_ms })
            }
            None => self.app.live.withdraw(self.id),
        }
    }

    fn is_needed(&self) -> bool {
        !self.audience.is_empty() || self.room.ticking().is_some() || self.mind.is_thinking()
    }

    fn leaves_at(&self) -> Millis {
        self.needed_at + millis(self.app.config.timing.idle_room)
    }

    async fn ring(&mut self) {
        let now = time::steady();
        if !self.is_needed() && now >= self.leaves_at() {
            self.finished = true;
        } else if self.doubt.is_none_or(|retry| now >= retry) {
            let _ = self.step(&Command::Tick).await;
            self.continue_exhibition(now).await;
        }
    }
}

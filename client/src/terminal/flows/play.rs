//! Ways into a game, and the stay in its room.

use std::{mem, pin::pin, time::Duration};

use cuatro_protocol::{
    Clock, ErrorCode, Level, Mode,
    api::{NewRoom, ServerInfo},
    build,
};
use tokio::{sync::watch, time::sleep};

use super::{App, records::review};
use crate::terminal::{
    face::{Aside, Face, Flow, Item, Menu, Sheet, Stop},
    read_room,
    text::{clock_label, parse_clock},
    visit::Visit,
};

/// After this long in the queue, the machine is offered.
const LONG_WAIT: Duration = Duration::from_secs(20);

impl<F: Face> App<F> {
    pub(super) async fn stay(&mut self, mut visit: Visit) -> Flow {
        let end = self.attend(&mut visit).await;
        visit.leave().await;
        end
    }

    pub(super) async fn attend(&mut self, visit: &mut Visit) -> Flow {
        loop {
            let aside = self.face.table(visit).await?;
            let (session, id) = (visit.session.clone(), visit.scene.state.game.id.clone());
            let share = visit.scene.share_sheet();
            let open = async {
                match aside {
                    Aside::Review => review(&mut self.face, &session, &id).await,
                    Aside::Share => self.face.show(&share).await,
                    Aside::Help => self.face.show(&self.lang.help(F::REDRAWS)).await,
                }
            };
            // Plain lines leave the room's events unread meanwhile, to tell each one afterwards.
            let step = tokio::select! {
                step = open => step,
                gone = visit.keep_up(), if F::REDRAWS => return gone,
            };
            self.back_from(step)?;
        }
    }

    pub(super) async fn host(&mut self, room: NewRoom) -> Flow {
        let (visit, last_game) = self.face.busy(self.session.host(room)).await?;
        last_game.into_iter().for_each(|line| self.face.notify(line));
        self.stay(visit).await
    }

    pub(super) async fn invite(&mut self, clock: Option<Clock>, listed: bool) -> Flow {
        self.host(build!(NewRoom { mode: Mode::Online, clock, listed })).await
    }

    pub(super) async fn set_up_invitation(&mut self) -> Flow {
        let lang = self.lang;
        let clock = self.pick_clock(lang.invite(), true).await?;
        let items = vec![
            Item::new(lang.unlisted(), lang.about_unlisted()).under(lang.who_may_watch()),
            Item::new(lang.listed(), lang.about_listed()),
        ];
        let listed = self.face.choose(&mut Menu::new(lang.invite(), items)).await? == 1;
        self.invite(clock, listed).await
    }

    pub(super) async fn set_up_quick_match(&mut self) -> Flow {
        let clock = self.pick_clock(self.lang.quick_match(), false).await?;
        self.quick_match(clock.ok_or(Stop::Back)?).await
    }

    async fn pick_clock(&mut self, title: String, optional: bool) -> Flow<Option<Clock>> {
        let lang = self.lang;
        let info: ServerInfo = self.face.busy(self.session.get("/api/server")).await?;
        let presets = info.clocks.into_iter().map(Some);
        let clocks: Vec<_> = optional.then_some(None).into_iter().chain(presets).collect();
        let item = |clock: &Option<Clock>| match *clock {
            Some(clock) => Item::new(clock_label(clock), lang.about_clock(clock.increment_s)),
            None => Item::new(lang.no_clock(), lang.about_no_clock()),
        };
        let mut items: Vec<Item> = clocks.iter().map(item).collect();
        items.push(Item::new(lang.other_clock(), lang.ask_clock()));
        items[0].heading = Some(lang.clock());
        match clocks.get(self.face.choose(&mut Menu::new(title.clone(), items)).await?) {
            Some(&clock) => Ok(clock),
            None => {
                let read = |text: &str| parse_clock(text).ok_or_else(|| lang.bad_clock());
                self.ask_for(title, lang.ask_clock(), read).await.map(Some)
            }
        }
    }

    /// Opens a room without sitting, so that the user sees who invites them before choosing.
    pub(super) async fn join(&mut self) -> Flow {
        let lang = self.lang;
        let (server, code) =
            self.ask_for(lang.join(), lang.ask_room(), |text| read_room(lang, text)).await?;
        let mut session = self.session.clone();
        if let Some(other) = session.elsewhere(server) {
            session = other;
            if let Some(line) = self.face.busy(session.sign_in(None)).await? {
                self.face.notify(line);
            }
        }
        let visit = self.face.busy(session.visit(code)).await?;
        if visit.scene.watching() && !visit.scene.seat_free() {
            self.face.notify(lang.watching_instead());
        }
        self.stay(visit).await
    }

    pub(super) async fn quick_match(&mut self, clock: Clock) -> Flow {
        match self.find_rival(clock).await? {
            Some(visit) => self.stay(visit).await,
            None => self.host(NewRoom::against(Level::Medium)).await,
        }
    }

    /// `None` if the user takes the machine instead.
    async fn find_rival(&mut self, clock: Clock) -> Flow<Option<Visit>> {
        let (lang, session) = (self.lang, self.session.clone());
        let (connection, mut connected) = watch::channel(true);
        let note = |now| {
            connection.send_if_modified(|was| mem::replace(was, now) != now);
        };
        let mut search = pin!(session.client.seek(clock, note));
        let patience = if self.face.attended() { LONG_WAIT } else { Duration::MAX };
        let mut long_wait = pin!(sleep(patience));
        let found = loop {
            let lost = (!*connected.borrow_and_update()).then(|| lang.reconnecting());
            let waited_long = long_wait.is_elapsed();
            let news = async {
                tokio::select! {
                    found = &mut search => Ok(Some(found)),
                    _ = connected.changed() => Ok(None),
                    () = &mut long_wait, if !waited_long => Ok(None),
                }
            };
            let found = if waited_long {
                let machine = Item::new(lang.machine_instead(), lang.about_machine_instead());
                let machine = machine.under(lost.unwrap_or_else(|| lang.still_seeking()));
                let mut offer = Menu::new(lang.quick_match(), vec![machine]);
                tokio::select! {
                    found = news => found?,
                    choice = self.face.choose(&mut offer) => return choice.map(|_| None),
                }
            } else {
                let status = lost.unwrap_or_else(|| lang.seeking(clock_label(clock)));
                self.face.wait(&Sheet::saying(lang.quick_match(), status), news).await?
            };
            if let Some(found) = found {
                break found;
            }
        };
        let room = found.map_err(|error| match error.code() {
            Some(ErrorCode::WaitingForRival) => Stop::Failed(lang.seeking_elsewhere()),
            _ => session.failed(error),
        })?;
        Ok(Some(Visit::new(session.clone(), room)))
    }
}

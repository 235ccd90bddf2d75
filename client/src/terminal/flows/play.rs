//! Starting or joining a game, and running its room.

use std::{mem, pin::pin, time::Duration};

use cuatro_protocol::{
    Board, Clock, Code, Level, Mode,
    api::{NewRoom, ServerInfo},
};
use tokio::{sync::watch, time::sleep};

use super::{App, coach, records::review};
use crate::terminal::{
    content::{Item, Menu, Overlay, Page},
    flow::{Flow, Stop},
    grid::Grid,
    room_session::RoomSession,
    session::{Entry, Session, read_entry},
    text::{clock_label, parse_clock},
    ui::Ui,
};

/// After this long in the queue, the machine is offered.
const LONG_WAIT: Duration = Duration::from_secs(20);

impl<F: Ui> App<F> {
    pub(super) async fn run_room(&mut self, mut room: RoomSession) -> Flow {
        let end = self.show_room(&mut room).await;
        self.leave_room(room, end).await
    }

    pub(super) async fn leave_room(&mut self, room: RoomSession, end: Flow) -> Flow {
        match (room.leave().await, end) {
            // After a quit there is no screen left for a notice.
            (Some(unconfirmed), Err(Stop::Quit)) => Err(Stop::Quitting(unconfirmed)),
            (Some(unconfirmed), Err(Stop::Back)) => {
                self.ui.notify(unconfirmed);
                Err(Stop::Back)
            }
            (_, end) => end,
        }
    }

    pub(super) async fn show_room(&mut self, room: &mut RoomSession) -> Flow {
        loop {
            let overlay = self.ui.room(room).await?;
            room.browsing.send_replace(true);
            let (session, state) = (room.session.clone(), room.model.state.clone());
            let share = room.model.share_page();
            let open = async {
                match overlay {
                    Overlay::Review => review(&mut self.ui, &session, &state.game.id).await,
                    Overlay::Hint => coach::hint(&mut self.ui, &session, &state).await,
                    Overlay::Threats => coach::threats(&mut self.ui, &session, &state).await,
                    Overlay::Share => self.ui.show(&share).await,
                    Overlay::Help => self.ui.show(&self.lang.help(F::REDRAWS)).await,
                }
            };
            // In plain lines the room's events are left unread meanwhile, so that each can be told
            // afterwards.
            let step = tokio::select! {
                step = open => step,
                gone = room.follow_silently(), if F::REDRAWS => return gone,
            };
            room.browsing.send_replace(false);
            self.recover(step)?;
        }
    }

    pub(super) async fn host(&mut self, mut new: NewRoom) -> Flow {
        new.board = (new.mode != Mode::Ai).then(|| self.board.name());
        let (room, last_game) = self.ui.busy(RoomSession::host(&self.session, new)).await?;
        last_game.into_iter().for_each(|line| self.ui.notify(line));
        self.run_room(room).await
    }

    pub(super) async fn invite(&mut self, clock: Option<Clock>, listed: bool) -> Flow {
        self.host(NewRoom { mode: Mode::Online, clock, listed, ..Default::default() }).await
    }

    pub(super) async fn set_up_invitation(&mut self) -> Flow {
        let lang = self.lang;
        let clock = self
            .pick_clock(lang.invite(), Item::new(lang.no_clock(), lang.about_no_clock()))
            .await?;
        let items = vec![
            Item::new(lang.unlisted(), lang.about_unlisted()).under(lang.who_may_watch()),
            Item::new(lang.listed(), lang.about_listed()),
        ];
        let listed = self.ui.choose(&mut Menu::new(lang.invite(), items)).await? == 1;
        self.invite(clock, listed).await
    }

    pub(super) async fn set_up_quick_match(&mut self) -> Flow {
        let any = Item::new(self.lang.any_clock(), self.lang.about_any_clock());
        let clock = self.pick_clock(self.lang.quick_match(), any).await?;
        self.quick_match(clock).await
    }

    pub(super) async fn pick_board(&mut self) -> Flow {
        let item = |&board: &Board| Item {
            board: Some(Grid::new(board, Default::default(), "")),
            ..Item::new(self.lang.board_name(board), self.lang.about_board())
        };
        let mut menu = Menu::new(self.lang.board_title(), Board::ALL.iter().map(item).collect());
        menu.cursor = Board::ALL.iter().position(|&board| board == self.board).unwrap_or_default();
        self.board = Board::ALL[self.ui.choose(&mut menu).await?];
        Ok(())
    }

    /// `first` is the item that stands for `None`.
    async fn pick_clock(&mut self, title: String, first: Item) -> Flow<Option<Clock>> {
        let lang = self.lang;
        let info: ServerInfo = self.ui.busy(self.session.get("/api/server")).await?;
        let item =
            |&clock: &Clock| Item::new(clock_label(clock), lang.about_clock(clock.increment_s));
        let mut items: Vec<Item> =
            [first].into_iter().chain(info.clocks.iter().map(item)).collect();
        let clocks: Vec<_> = [None].into_iter().chain(info.clocks.into_iter().map(Some)).collect();
        items.push(Item::new(lang.other_clock(), lang.ask_clock()));
        items[0].heading = Some(lang.clock());
        match clocks.get(self.ui.choose(&mut Menu::new(title.clone(), items)).await?) {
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
        let read = |text: &str| read_entry(lang, text);
        let (server, code) = match self.ask_for(lang.join(), lang.ask_room(), read).await? {
            (server, Entry::Key(key)) => return self.use_key(server, key).await,
            (server, Entry::Code(code)) => (server, code),
        };
        let mut session = self.session.clone();
        if let Some(other) = session.elsewhere(server) {
            session = other;
            if let Some(line) = self.ui.busy(session.sign_in(None)).await? {
                self.ui.notify(line);
            }
        }
        self.enter_code(&session, code, false).await
    }

    /// Opens the room that has this code, or else enters the tournament that has it.
    pub(super) async fn enter_code(&mut self, session: &Session, code: Code, sit: bool) -> Flow {
        // Rooms are tried first, because they are the usual case and a miss counts as a wrong code.
        let Some(room) = self.ui.busy(RoomSession::find(session, code, sit)).await? else {
            return self.tournament(session, code).await;
        };
        if room.model.watching() && !room.model.seat_free() {
            self.ui.notify(self.lang.watching_instead());
        }
        self.run_room(room).await
    }

    pub(super) async fn quick_match(&mut self, clock: Option<Clock>) -> Flow {
        match self.find_rival(clock).await? {
            Some(room) => self.run_room(room).await,
            None => self.host(NewRoom::against(Level::Medium)).await,
        }
    }

    /// `None` if the user takes the machine instead.
    async fn find_rival(&mut self, clock: Option<Clock>) -> Flow<Option<RoomSession>> {
        let (lang, session) = (self.lang, self.session.clone());
        let (connection, mut connected) = watch::channel(true);
        let note = |now| {
            connection.send_if_modified(|was| mem::replace(was, now) != now);
        };
        let mut search = pin!(session.client.seek(clock, self.board, note));
        let limit = if self.ui.interactive() { LONG_WAIT } else { Duration::MAX };
        let mut long_wait = pin!(sleep(limit));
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
                    choice = self.ui.choose(&mut offer) => return choice.map(|_| None),
                }
            } else {
                let wanted = clock.map(|clock| lang.seeking(clock_label(clock)));
                let status = lost.or(wanted).unwrap_or_else(|| lang.seeking_any());
                self.ui.wait(&Page::saying(lang.quick_match(), status), news).await?
            };
            if let Some(found) = found {
                break found;
            }
        };
        let room = found.map_err(|error| session.failed(error))?;
        Ok(Some(RoomSession::new(session.clone(), room)))
    }
}

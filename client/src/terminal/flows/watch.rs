//! Watching: one room, the live list and TV.

use std::time::Duration;

use cuatro_protocol::{
    Code,
    api::{LiveRoom, LiveRooms},
    lobby::{LobbyMessage, LobbyRequest},
};

use super::App;
use crate::{
    Event, Lobby,
    terminal::{
        Lang,
        content::{Item, Menu},
        flow::Flow,
        grid::Grid,
        room_session::RoomSession,
        session::Session,
        text,
        ui::Ui,
    },
};

/// TV stays this long on a game that it is about to leave, so that its ending is seen.
const LINGER: Duration = Duration::from_secs(3);

/// The live list and TV's choice, from the lobby's socket.
struct LobbyFeed {
    session: Session,
    lobby: Lobby,
}

impl LobbyFeed {
    async fn open(session: &Session) -> Flow<Self> {
        let session = session.anonymous();
        let mut lobby = session.client.lobby().await.map_err(|error| session.failed(error))?;
        lobby.send(LobbyRequest::AllBoards);
        lobby.send(LobbyRequest::Follow);
        Ok(Self { session, lobby })
    }

    /// The next message that `pick` takes. Cancel safe.
    async fn next<T>(&mut self, pick: impl Fn(LobbyMessage) -> Option<T>) -> Flow<T> {
        loop {
            let event = self.lobby.next().await.map_err(|error| self.session.failed(error))?;
            if let Event::Message(message) = event
                && let Some(wanted) = pick(message)
            {
                return Ok(wanted);
            }
        }
    }

    async fn live(&mut self) -> Flow<LiveRooms> {
        self.next(|message| if let LobbyMessage::Live(live) = message { Some(live) } else { None })
            .await
    }

    async fn tv_other_than(&mut self, current: Option<Code>) -> Flow<Code> {
        self.next(|message| match message {
            LobbyMessage::Tv(tv) if Some(tv.code) != current => Some(tv.code),
            _ => None,
        })
        .await
    }
}

impl<F: Ui> App<F> {
    pub(super) async fn watch(&mut self, code: Code) -> Flow {
        let room = self.ui.busy(RoomSession::open(&self.session.anonymous(), code)).await?;
        self.run_room(room).await
    }

    pub(super) async fn live_list(&mut self, outermost: bool) -> Flow {
        loop {
            let step = match self.pick_live_game(outermost).await? {
                Some(code) => self.watch(code).await,
                None => self.tv().await,
            };
            self.recover(step)?;
        }
    }

    /// Gives the chosen game's code, or `None` if the user chose TV.
    async fn pick_live_game(&mut self, outermost: bool) -> Flow<Option<Code>> {
        let mut feed = self.ui.busy(LobbyFeed::open(&self.session)).await?;
        let mut rooms = self.ui.busy(feed.live()).await?.rooms;
        let mut chosen = None;
        loop {
            let mut menu = Menu { outermost, ..live_menu(self.lang, &rooms) };
            // The cursor stays on its game when the list is reordered.
            menu.cursor = rooms.iter().position(|r| Some(r.code) == chosen).map_or(0, |at| at + 1);
            let fresh = tokio::select! {
                choice = self.ui.choose(&mut menu) => choice.map(|_| None)?,
                live = feed.live(), if F::REDRAWS => Some(live?.rooms),
            };
            chosen = menu.cursor.checked_sub(1).map(|index| rooms[index].code);
            match fresh {
                Some(fresh) => rooms = fresh,
                None => return Ok(chosen),
            }
        }
    }

    pub(super) async fn tv(&mut self) -> Flow {
        let mut feed = self.ui.busy(LobbyFeed::open(&self.session)).await?;
        let mut code = self.ui.busy(feed.tv_other_than(None)).await?;
        loop {
            let mut room = self.ui.busy(RoomSession::open(&feed.session, code)).await?;
            let mut browsing = room.browsing.subscribe();
            let switch = async {
                let next = feed.tv_other_than(Some(code)).await;
                // TV stays on this game while the viewer has stepped back or opened the review.
                loop {
                    tokio::time::sleep(LINGER).await;
                    if !*browsing.borrow() {
                        break next;
                    }
                    let _ = browsing.wait_for(|browsing| !browsing).await;
                }
            };
            code = tokio::select! {
                end = self.show_room(&mut room) => return end,
                next = switch => next?,
            };
        }
    }
}

pub fn live_menu(lang: Lang, rooms: &[LiveRoom]) -> Menu {
    let game = |room: &LiveRoom| {
        let [one, two] = room.players.each_ref().map(|player| lang.player(player));
        let clock = room.clock.map_or_else(|| lang.no_clock(), text::clock_label);
        Item {
            detail: lang.spectators(room.spectators),
            board: Some(Grid::new(room.board, room.starter, &room.moves)),
            ..Item::new(lang.versus(one, two), format!("{} · {clock}", text::spaced(room.code)))
        }
    };
    let mut items = vec![Item::new(lang.tv(), lang.about_tv())];
    items.extend(rooms.iter().map(game));
    if let Some(first) = items.get_mut(1) {
        first.heading = Some(lang.live_games());
    }
    let subtitle = if rooms.is_empty() { lang.nothing_live() } else { String::new() };
    Menu { subtitle, ..Menu::new(lang.watch(), items) }
}

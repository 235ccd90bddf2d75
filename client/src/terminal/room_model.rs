//! A room's state as the user sees it, and the sentences that describe it.

use std::time::{Duration, Instant};

use cuatro_protocol::{
    Column, GameResult, Mode, NoShow, Reason, Seat,
    bots::BotStatus,
    room::{Action, Offer, OfferKind, Presence, ServerMessage, State},
};

use super::{
    Lang,
    content::{Block, Page},
    text,
};
use crate::Event;

/// An offer that replaces another cannot be accepted for this long, since the yes was probably
/// meant for the earlier one.
const OFFER_GUARD: Duration = Duration::from_millis(800);

pub struct RoomModel {
    pub lang: Lang,
    pub state: State,
    pub presence: Option<Presence>,
    /// How the bot that the user has challenged is occupied.
    pub bot_status: Option<BotStatus>,
    pub connected: bool,
    /// Whether the user's move is on its way.
    pub move_pending: bool,
    /// Each seat's waiting disc, as its player last showed it.
    pub hover: [Option<Column>; 2],
    pub muted: bool,
    /// False for `cuatro watch`, which cannot sit.
    pub has_identity: bool,
    /// When the clocks and the presence were last received.
    time_at: Instant,
    presence_at: Instant,
    /// The rival's offer that was last withdrawn or replaced, and when.
    gone_offer: Option<(OfferKind, Instant)>,
    /// The seats whose players have left and not come back.
    has_left: [bool; 2],
}

/// Something that has just happened, to tell the user.
#[derive(Debug, PartialEq)]
pub enum Announcement {
    /// The full screen shows it anyway, so only plain lines say it.
    Visible(String),
    /// Both user interfaces say it.
    Notice(String),
}

impl RoomModel {
    pub fn new(lang: Lang, state: State, now: Instant) -> Self {
        Self {
            lang,
            state,
            presence: None,
            bot_status: None,
            connected: true,
            move_pending: false,
            hover: [None; 2],
            muted: false,
            has_identity: true,
            time_at: now,
            presence_at: now,
            gone_offer: None,
            has_left: [false; 2],
        }
    }

    pub fn follow(&mut self, event: Event<ServerMessage>, now: Instant) -> Vec<Announcement> {
        let lang = self.lang;
        let message = match event {
            Event::Message(message) => message,
            Event::Disconnected => {
                // The clocks stop at the times shown, until the server says what it has charged.
                let elapsed = self.elapsed(now).as_millis() as u32;
                if let Some(time) = &mut self.state.game.time {
                    let running = time.running.map(|seat| &mut time.remaining_ms[seat.index()]);
                    for ms in running.into_iter().chain(&mut time.first_move_ms) {
                        *ms = ms.saturating_sub(elapsed);
                    }
                    time.held_ms = None;
                }
                self.connected = false;
                return Vec::new();
            }
            Event::Reconnected => return Vec::new(),
        };
        match message {
            ServerMessage::State(state) => {
                let offered = self.rival_offer();
                let before = std::mem::replace(&mut self.state, *state);
                if let Some(kind) = offered.filter(|_| offered != self.rival_offer()) {
                    self.gone_offer = Some((kind, now));
                }
                let back = !std::mem::replace(&mut self.connected, true);
                self.time_at = now;
                let mut news =
                    Vec::from_iter(back.then(|| Announcement::Notice(lang.reconnected())));
                news.extend(self.changes_since(&before));
                news
            }
            ServerMessage::Moved(moved) => {
                self.state.apply(&moved);
                self.time_at = now;
                vec![Announcement::Visible(lang.played(
                    self.name(moved.seat),
                    moved.column,
                    moved.row,
                ))]
            }
            ServerMessage::Presence(presence) => {
                self.presence_at = now;
                self.presence = Some(presence);
                Seat::BOTH
                    .into_iter()
                    .filter_map(|seat| self.follow_presence(seat, presence))
                    .collect()
            }
            ServerMessage::Hover(hover) => {
                self.hover[hover.seat.index()] = hover.column;
                Vec::new()
            }
            ServerMessage::Reaction(said) if !self.muted => {
                Vec::from_iter(lang.reaction(said.reaction).map(|words| {
                    Announcement::Notice(format!("{}: {words}", self.name(said.seat)))
                }))
            }
            // While disconnected, an error only means that one reconnection failed.
            ServerMessage::Error(failure) if self.connected => {
                vec![Announcement::Notice(lang.refusal(&failure))]
            }
            _ => Vec::new(),
        }
    }

    /// A player who has not yet reconnected after a restart has neither gone nor come back.
    fn follow_presence(&mut self, seat: Seat, presence: Presence) -> Option<Announcement> {
        let had_left = self.has_left[seat.index()];
        let has_left = presence.left[seat.index()] || had_left && !presence.online[seat.index()];
        self.has_left[seat.index()] = has_left;
        let is_news = has_left != had_left && self.state.started && !self.state.you.contains(&seat);
        let (lang, name) = (self.lang, self.name(seat));
        let line = if has_left { lang.has_left(name) } else { lang.is_back(name) };
        is_news.then_some(Announcement::Visible(line))
    }

    fn changes_since(&self, before: &State) -> Vec<Announcement> {
        let (lang, state) = (self.lang, &self.state);
        let (old, game) = (&before.game, &state.game);
        let mut news = Vec::new();
        for seat in Seat::BOTH {
            match (&before.players[seat.index()], &state.players[seat.index()]) {
                (None, Some(_)) => news.push(Announcement::Notice(lang.sat_down(self.name(seat)))),
                (Some(gone), None) if !before.you.contains(&seat) => {
                    news.push(Announcement::Notice(lang.unseated(lang.player(gone))))
                }
                _ => {}
            }
        }
        if let Some(own) = before.you.first().filter(|_| self.watching()) {
            let sitter = |state: &State| state.players[own.index()].clone().map(|it| it.id);
            news.push(Announcement::Notice(match sitter(state) {
                None => lang.seat_lost(),
                now if now == sitter(before) => lang.seat_forgotten(),
                Some(_) => lang.seat_passed_on(),
            }));
        }
        if old.id != game.id {
            news.push(Announcement::Visible(lang.game_begins(game.number)));
            if game.given > 0 {
                news.push(Announcement::Visible(lang.moves_so_far(&game.moves)));
                news.extend(self.given_line().map(Announcement::Visible));
            }
        } else if old.takebacks != game.takebacks {
            news.push(Announcement::Notice(lang.taken_back()));
        } else if old.moves != game.moves {
            // These moves were played while the connection was down.
            news.push(Announcement::Visible(lang.moves_so_far(&game.moves)));
        }
        if let Some(ended) = game.ended_offer.filter(|ended| ended.seq > before.seq) {
            let line = lang.ended_offer(ended, self.own_seat(), |seat| self.name(seat));
            news.push(Announcement::Notice(line));
        }
        let fresh = game.offers.iter().filter(|offer| !old.offers.contains(offer));
        news.extend(fresh.filter_map(|&offer| self.offer_line(offer)).map(Announcement::Visible));
        news
    }

    /// The user's seat, unless they watch or hold both.
    pub fn own_seat(&self) -> Option<Seat> {
        match self.state.you[..] {
            [seat] => Some(seat),
            _ => None,
        }
    }

    pub fn watching(&self) -> bool {
        self.state.you.is_empty()
    }

    pub fn seat_free(&self) -> bool {
        self.state.players.contains(&None)
    }

    /// Whether the user has an invitation to pass on. A challenge's link would seat nobody else.
    pub fn invites(&self) -> bool {
        self.seat_free() && !self.watching() && self.state.rival_name.is_none()
    }

    pub fn is_machine(&self, seat: Seat) -> bool {
        self.state.players[seat.index()].as_ref().is_some_and(|player| player.level.is_some())
    }

    pub fn away(&self, seat: Seat) -> bool {
        let seated = self.state.players[seat.index()].is_some();
        seated && self.presence.is_some_and(|presence| !presence.online[seat.index()])
    }

    pub fn name(&self, seat: Seat) -> String {
        self.lang.seat_name(
            self.state.mode,
            seat,
            self.state.players.each_ref().map(Option::as_ref),
        )
    }

    pub fn title(&self) -> String {
        let (lang, state) = (self.lang, &self.state);
        let kind = match state.mode {
            Mode::Ai => lang.against_machine(),
            Mode::Local => lang.same_screen(),
            Mode::Practice => lang.practice(),
            Mode::Exhibition => lang.exhibition(),
            _ if state.origin == cuatro_protocol::Origin::Tournament => lang.tournament(),
            _ if state.quick => lang.quick_match(),
            _ => lang.room(text::spaced(state.code)),
        };
        let (clock, days) = (state.clock.map(text::clock_label), state.days_per_move);
        let board = (!state.board.is_classic()).then(|| lang.board_name(state.board));
        let facts = [
            board,
            clock,
            days.map(|days| lang.days_a_move(days)),
            state.rated.then(|| lang.rated()),
        ];
        facts.into_iter().flatten().fold(kind, |title, fact| format!("{title} · {fact}"))
    }

    /// What the room waits for, or how the game ended.
    pub fn status(&self) -> String {
        let (lang, game) = (self.lang, &self.state.game);
        match (&game.result, game.turn) {
            _ if !self.connected && self.move_pending => lang.reconnecting_with_disc(),
            _ if !self.connected => lang.reconnecting(),
            (Some(result), _) => self.ending(result),
            (None, Some(seat)) => self.turn_line(seat),
            (None, None) if self.may_sit() => lang.invites_you(self.name(Seat::One)),
            (None, None) => self.waiting_line(),
        }
    }

    fn waiting_line(&self) -> String {
        let lang = self.lang;
        let Some(name) = &self.state.rival_name else { return lang.waiting_for_rival() };
        let name = lang.player_name(name, self.state.rival_bot);
        match self.bot_status {
            None => lang.waiting_for(name),
            Some(BotStatus { online: false, .. }) => lang.bot_offline(name),
            Some(BotStatus { games: 0, .. }) => lang.bot_asked(name),
            Some(_) => lang.bot_busy(name),
        }
    }

    pub fn turn_line(&self, seat: Seat) -> String {
        match self.own_seat() {
            Some(own) if own == seat => self.lang.your_turn(),
            Some(_) if self.is_machine(seat) => self.lang.machine_thinks(),
            _ => self.lang.turn_of(self.name(seat)),
        }
    }

    fn ending(&self, result: &GameResult) -> String {
        let line = self.lang.ending(result, self.own_seat(), |seat| self.name(seat));
        match result.score {
            Some(score) if score > 0 && result.reason != Reason::Aborted => {
                format!("{line} {}", self.lang.score(score))
            }
            _ => line,
        }
    }

    pub fn offer_line(&self, offer: Offer) -> Option<String> {
        let (lang, name) = (self.lang, self.name(offer.seat));
        Some(match (offer.kind, self.state.you.contains(&offer.seat)) {
            (OfferKind::Draw, true) => lang.you_offer_draw(),
            (OfferKind::Takeback, true) => lang.you_ask_takeback(),
            (OfferKind::Rematch, true) => lang.you_ask_rematch(),
            (OfferKind::Draw, false) => lang.offers_draw(name),
            (OfferKind::Takeback, false) => lang.asks_takeback(name),
            (OfferKind::Rematch, false) => lang.asks_rematch(name),
            _ => return None,
        })
    }

    /// Whether the server says that this connection may send that type of message now.
    pub fn allows(&self, action: Action) -> bool {
        self.state.allows(action)
    }

    pub fn may_sit(&self) -> bool {
        self.has_identity && self.allows(Action::Sit)
    }

    fn rival_offer(&self) -> Option<OfferKind> {
        let rival = self.own_seat()?.other();
        self.state.game.offers.iter().find(|offer| offer.seat == rival).map(|offer| offer.kind)
    }

    /// Whether the rival's offer has only just taken the place of a different one.
    pub fn offer_just_changed(&self, now: Instant) -> bool {
        let differs = |kind| self.rival_offer().is_some_and(|offer| offer != kind);
        self.gone_offer.is_some_and(|(kind, at)| differs(kind) && now < at + OFFER_GUARD)
    }

    /// Says which discs nobody played.
    pub fn given_line(&self) -> Option<String> {
        (self.state.game.given > 0).then(|| self.lang.given_discs(self.state.game.given))
    }

    /// How long the running clock or countdown has run since the server's last message. It stands
    /// still while it is held, and while the connection is down, since the server may have stopped
    /// it too.
    fn elapsed(&self, now: Instant) -> Duration {
        let held = self.state.game.time.and_then(|time| time.held_ms).unwrap_or(0);
        let since = self.time_at + Duration::from_millis(held.into());
        if self.connected { now.saturating_duration_since(since) } else { Duration::ZERO }
    }

    pub fn time_left(&self, seat: Seat, now: Instant) -> Option<Duration> {
        let time = self.state.game.time?;
        let elapsed = if time.running == Some(seat) { self.elapsed(now) } else { Duration::ZERO };
        Some(Duration::from_millis(time.remaining_ms[seat.index()].into()).saturating_sub(elapsed))
    }

    pub fn first_move_left(&self, now: Instant) -> Option<Duration> {
        let ms = self.state.game.time?.first_move_ms?;
        Some(Duration::from_millis(ms.into()).saturating_sub(self.elapsed(now)))
    }

    /// How much longer the server holds the clock after an outage.
    pub fn held_for(&self, now: Instant) -> Option<Duration> {
        Some(left(self.state.game.time?.held_ms?, self.time_at, now)).filter(|it| !it.is_zero())
    }

    /// Whether leaving would let the user's time run out.
    pub fn clock_runs(&self) -> bool {
        let State { game, rules, days_per_move, .. } = &self.state;
        let running = game.time.is_some_and(|time| time.running.is_some());
        let forfeits = rules.no_show == NoShow::Forfeit && game.result.is_none();
        !self.watching() && days_per_move.is_none() && (running || forfeits)
    }

    /// How long until the user may claim the game of a rival who has gone.
    pub fn claim_in(&self, now: Instant) -> Option<Duration> {
        let under_way = self.state.game.result.is_none();
        self.own_seat().filter(|seat| under_way && self.away(seat.other()))?;
        Some(left(self.presence?.claim_in_ms?, self.presence_at, now))
    }

    /// The invitation while a seat is free, and afterwards the watch-only link.
    pub fn share_page(&self) -> Page {
        let (lang, state) = (self.lang, &self.state);
        let inviting = self.seat_free() && !state.watch_only && state.rival_name.is_none();
        let (title, code, url) = match inviting {
            true => (lang.invite(), state.code, &state.url),
            false => (lang.share_title(), state.watch_code, &state.watch_url),
        };
        let mut blocks = vec![
            Block::Field(lang.code(), text::spaced(code)),
            Block::Field(lang.link(), url.clone()),
        ];
        if !state.reachable {
            blocks.push(Block::Text(lang.only_this_machine()));
            blocks.extend(inviting.then(|| Block::Text(lang.second_terminal())));
        }
        Page { qr: state.reachable.then(|| url.clone()), ..Page::new(title, blocks) }
    }
}

fn left(ms: u32, since: Instant, now: Instant) -> Duration {
    Duration::from_millis(ms.into()).saturating_sub(now.saturating_duration_since(since))
}

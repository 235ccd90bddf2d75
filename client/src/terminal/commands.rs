//! The commands of a room, and the messages that each one sends.

use std::time::Instant;

use cuatro_protocol::{
    Column, ErrorCode, Mode, Seat,
    room::{ClientMessage, Offer, OfferKind, OfferRef, Reaction},
};

use super::{content::Overlay, room_model::RoomModel};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Sit,
    Accept,
    Decline,
    Withdraw,
    Claim,
    New,
    Review,
    Draw,
    Takeback,
    Stand,
    FreeSeat,
    Close,
    React,
    Mute,
    Share,
}

/// What the user interface must do for a command.
#[derive(Debug, PartialEq)]
pub enum Plan {
    Send(Vec<ClientMessage>),
    /// The messages name the game that was asked about, so a late yes cannot hit the next one.
    Confirm(String, Vec<ClientMessage>),
    PickReaction,
    ToggleMute,
    Open(Overlay),
}

impl Command {
    /// The most pressing first.
    pub const ALL: [Self; 15] = {
        use Command::*;
        [
            Sit, Accept, Decline, Withdraw, Claim, New, Review, Draw, Takeback, Stand, FreeSeat,
            Close, React, Mute, Share,
        ]
    };
}

impl RoomModel {
    /// The commands that make sense now.
    pub fn commands(&self, now: Instant) -> Vec<Command> {
        Command::ALL.into_iter().filter(|&command| self.plan(command, now).is_some()).collect()
    }

    /// `None` where the command makes no sense. The server has the last word on the rest.
    pub fn plan(&self, command: Command, now: Instant) -> Option<Plan> {
        let (lang, state, game) = (self.lang, &self.state, &self.state.game);
        let send = |message| Plan::Send(vec![message]);
        let rivals = self.own_seat().filter(|_| state.mode == Mode::Online && !self.seat_free());
        let playing = rivals.filter(|_| game.result.is_none());
        let before_start = state.mode == Mode::Online && !state.started && !state.quick;
        let offer = |kind, possible: bool| {
            let fresh = !game.offers.contains(&Offer::new(kind, playing?));
            (possible && fresh).then(|| send(ClientMessage::Offer(OfferRef::on(game, kind))))
        };
        let offered_by = |seat: Seat| {
            let mut offers = game.offers.iter().filter(|offer| offer.kind != OfferKind::Unknown);
            offers.find(|offer| offer.seat == seat).map(|offer| OfferRef::on(game, offer.kind))
        };
        match command {
            Command::Sit => self.may_sit().then(|| send(ClientMessage::Sit)),
            Command::Accept => Some(send(ClientMessage::Accept(offered_by(rivals?.other())?))),
            Command::Decline => Some(send(ClientMessage::Decline(offered_by(rivals?.other())?))),
            Command::Withdraw => Some(send(ClientMessage::Withdraw(offered_by(rivals?)?))),
            Command::Claim => (self.claim_in(now)?.is_zero())
                .then(|| send(ClientMessage::Claim { game: game.number })),
            Command::New => self.new_game(),
            Command::Review => {
                (game.result.is_some() && game.ply() > 0).then_some(Plan::Open(Overlay::Review))
            }
            Command::Draw => offer(OfferKind::Draw, game.ply() > 0),
            Command::Takeback => {
                offer(OfferKind::Takeback, game.ply() > u8::from(playing? != game.starter))
            }
            Command::Stand => {
                (before_start && rivals? == Seat::Two).then(|| send(ClientMessage::Stand))
            }
            Command::FreeSeat => (before_start && rivals? == Seat::One)
                .then(|| Plan::Confirm(lang.confirm_free_seat(), vec![ClientMessage::FreeSeat])),
            Command::Close => (before_start && self.own_seat()? == Seat::One)
                .then(|| Plan::Confirm(lang.confirm_close(), vec![ClientMessage::CloseRoom])),
            Command::React => rivals.map(|_| Plan::PickReaction),
            Command::Mute => {
                (state.mode == Mode::Online && !self.seat_free()).then_some(Plan::ToggleMute)
            }
            Command::Share => Some(Plan::Open(Overlay::Share)),
        }
    }

    /// Why a command is not available now.
    pub fn why_not(&self, command: Command) -> String {
        match command {
            Command::New if self.watching() => self.lang.only_watching(),
            Command::New if self.state.game.result.is_some() => self.lang.you_ask_rematch(),
            Command::New => self.lang.already_empty(),
            _ => self.lang.not_now(),
        }
    }

    fn new_game(&self) -> Option<Plan> {
        let (lang, state, game) = (self.lang, &self.state, self.state.game.number);
        let rematch = ClientMessage::Rematch { game };
        let resign = ClientMessage::Resign { game };
        let asked =
            state.game.offers.contains(&Offer::new(OfferKind::Rematch, *state.you.first()?));
        if state.game.result.is_some() {
            return (!asked).then(|| Plan::Send(vec![rematch]));
        }
        (state.game.ply() > state.game.given).then(|| match state.mode {
            Mode::Local => {
                Plan::Confirm(lang.confirm_abort(), vec![ClientMessage::Restart { game }])
            }
            Mode::Ai | Mode::Practice => {
                Plan::Confirm(lang.confirm_resign_and_restart(), vec![resign, rematch])
            }
            _ => Plan::Confirm(lang.confirm_resign(), vec![resign]),
        })
    }

    pub fn label(&self, command: Command) -> String {
        let (lang, state) = (self.lang, &self.state);
        let online = state.mode == Mode::Online;
        match command {
            Command::Sit => lang.do_sit(),
            Command::Accept => lang.do_accept(),
            Command::Decline => lang.do_decline(),
            Command::Withdraw => lang.do_withdraw(),
            Command::Claim if state.game.ply() < 2 => lang.do_call_off(),
            Command::Claim => lang.do_claim(),
            Command::New if online && state.game.result.is_some() => lang.do_rematch(),
            Command::New if online => lang.do_resign(),
            Command::New => lang.do_new(),
            Command::Review => lang.do_review(),
            Command::Draw => lang.do_draw(),
            Command::Takeback => lang.do_takeback(),
            Command::Stand => lang.do_stand(),
            Command::FreeSeat => lang.do_free_seat(),
            Command::Close => lang.do_close(),
            Command::React => lang.do_react(),
            Command::Mute if self.muted => lang.do_unmute(),
            Command::Mute => lang.do_mute(),
            Command::Share => lang.do_share(),
        }
    }

    /// Why a disc cannot be dropped there now, if it cannot.
    pub fn why_not_drop(&self, column: Column) -> Option<String> {
        let game = &self.state.game;
        let code = match () {
            () if self.watching() => ErrorCode::NotSeated,
            () if self.seat_free() => ErrorCode::WaitingForRival,
            () if game.result.is_some() => ErrorCode::GameOver,
            () if !self.state.your_turn() || self.move_pending => ErrorCode::NotYourTurn,
            () if !game.open_columns().any(|open| open == column) => ErrorCode::ColumnFull,
            () => return None,
        };
        self.lang.error_code(code)
    }

    /// What can be said, with its words.
    pub fn reactions(&self) -> impl Iterator<Item = (ClientMessage, String)> {
        Reaction::KNOWN.iter().filter_map(|&reaction| {
            Some((ClientMessage::React { reaction }, self.lang.reaction(reaction)?))
        })
    }

    /// Mutes or unmutes, and says which.
    pub fn toggle_mute(&mut self) -> String {
        self.muted = !self.muted;
        if self.muted { self.lang.now_muted() } else { self.lang.now_unmuted() }
    }
}

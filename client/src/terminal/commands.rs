//! The commands of a room, and the messages that each one sends.

use cuatro_protocol::{
    Column, Consent, ErrorCode, Mode, Origin, Seat,
    room::{Action, ClientMessage, OfferKind, OfferRef, Reaction},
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
    Hint,
    Threats,
    Stand,
    FreeSeat,
    Close,
    React,
    Mute,
    Share,
}

/// What the user interface must do for a command.
#[derive(Debug, PartialEq)]
pub enum Handling {
    Send(Vec<ClientMessage>),
    /// Asks a question, and sends the messages on a yes. They name the current game, so a late yes
    /// cannot affect the next one.
    Confirm(String, Vec<ClientMessage>),
    PickReaction,
    ToggleMute,
    Open(Overlay),
}

impl Command {
    /// Every command, the most pressing first.
    pub const ALL: [Self; 17] = {
        use Command::*;
        [
            Sit, Accept, Decline, Withdraw, Claim, New, Review, Draw, Takeback, Hint, Threats,
            Stand, FreeSeat, Close, React, Mute, Share,
        ]
    };
}

impl RoomModel {
    /// The commands that make sense now.
    pub fn commands(&self) -> Vec<Command> {
        Command::ALL.into_iter().filter(|&command| self.handling(command).is_some()).collect()
    }

    /// `None` where the server's `actions` do not allow the command.
    pub fn handling(&self, command: Command) -> Option<Handling> {
        let (lang, state, game) = (self.lang, &self.state, &self.state.game);
        let send = |action, message| self.allows(action).then(|| Handling::Send(vec![message]));
        let confirm = |action, question, message| {
            self.allows(action).then(|| Handling::Confirm(question, vec![message]))
        };
        let offer = |kind| {
            let allowed = state.offerable.contains(&kind);
            allowed.then(|| Handling::Send(vec![ClientMessage::Offer(OfferRef::on(game, kind))]))
        };
        let theirs = || Some(OfferRef::on(game, self.offer_by(self.own_seat()?.other())?));
        let ours = || Some(OfferRef::on(game, self.offer_by(self.own_seat()?)?));
        let claim = ClientMessage::Claim { game: game.number };
        match command {
            Command::Sit => self.may_sit().then(|| Handling::Send(vec![ClientMessage::Sit])),
            Command::Accept => send(Action::Accept, ClientMessage::Accept(theirs()?)),
            Command::Decline => send(Action::Decline, ClientMessage::Decline(theirs()?)),
            Command::Withdraw => send(Action::Withdraw, ClientMessage::Withdraw(ours()?)),
            Command::Claim => send(Action::Claim, claim),
            Command::New => self.new_game(),
            Command::Review => (game.result.is_some() && game.ply() > game.given)
                .then_some(Handling::Open(Overlay::Review)),
            Command::Draw => offer(OfferKind::Draw),
            Command::Takeback => offer(OfferKind::Takeback),
            Command::Hint => self.aided().then_some(Handling::Open(Overlay::Hint)),
            Command::Threats => self.aided().then_some(Handling::Open(Overlay::Threats)),
            Command::Stand => send(Action::Stand, ClientMessage::Stand),
            Command::FreeSeat => {
                confirm(Action::FreeSeat, lang.confirm_free_seat(), ClientMessage::FreeSeat)
            }
            Command::Close if self.challenged() => {
                confirm(Action::CloseRoom, lang.confirm_decline(), ClientMessage::CloseRoom)
            }
            Command::Close => {
                confirm(Action::CloseRoom, lang.confirm_close(), ClientMessage::CloseRoom)
            }
            Command::React => (self.allows(Action::React) && self.between_people())
                .then_some(Handling::PickReaction),
            Command::Mute => self.between_people().then_some(Handling::ToggleMute),
            Command::Share => Some(Handling::Open(Overlay::Share)),
        }
    }

    fn aided(&self) -> bool {
        self.state.rules.hints && self.state.your_turn()
    }

    fn between_people(&self) -> bool {
        self.state.mode == Mode::Online && !self.seat_free()
    }

    fn challenged(&self) -> bool {
        self.state.origin == Origin::Challenge && self.watching()
    }

    /// The pending offer by this seat that the commands refer to.
    pub fn offer_by(&self, seat: Seat) -> Option<OfferKind> {
        let offers = self.state.game.offers.iter().filter(|offer| offer.seat == seat);
        offers.map(|offer| offer.kind).find(|&kind| kind != OfferKind::Unknown)
    }

    /// Why a command is not available now.
    pub fn why_not(&self, command: Command) -> String {
        let game = &self.state.game;
        let asked = self.own_seat().and_then(|seat| self.offer_by(seat));
        match command {
            Command::New if self.watching() => self.lang.only_watching(),
            Command::New if asked == Some(OfferKind::Rematch) => self.lang.you_ask_rematch(),
            Command::New if game.result.is_none() && game.ply() == game.given => {
                self.lang.already_empty()
            }
            _ => self.lang.not_now(),
        }
    }

    fn new_game(&self) -> Option<Handling> {
        let (lang, state, game) = (self.lang, &self.state, self.state.game.number);
        let (resign, rematch) = (ClientMessage::Resign { game }, ClientMessage::Rematch { game });
        Some(if self.allows(Action::Rematch) {
            Handling::Send(vec![rematch])
        } else if self.allows(Action::Restart) {
            Handling::Confirm(lang.confirm_abort(), vec![ClientMessage::Restart { game }])
        } else if !self.allows(Action::Resign) {
            return None;
        } else if state.rules.rematch != Consent::Free {
            Handling::Confirm(lang.confirm_resign(), vec![resign])
        } else if state.mode == Mode::Ai {
            Handling::Confirm(lang.confirm_resign_and_restart(), vec![resign, rematch])
        } else {
            Handling::Confirm(lang.confirm_start_again(), vec![resign, rematch])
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
            Command::Claim if state.game.ply() < state.game.given.saturating_add(2) => {
                lang.do_call_off()
            }
            Command::Claim => lang.do_claim(),
            Command::New if online && state.game.result.is_some() => lang.do_rematch(),
            Command::New if online => lang.do_resign(),
            Command::New => lang.do_new(),
            Command::Review => lang.do_review(),
            Command::Draw => lang.do_draw(),
            Command::Takeback => lang.do_takeback(),
            Command::Hint => lang.do_hint(),
            Command::Threats => lang.do_threats(),
            Command::Stand => lang.do_stand(),
            Command::FreeSeat => lang.do_free_seat(),
            Command::Close if self.challenged() => lang.do_decline(),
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
            () if !self.state.board.has(column) => {
                return Some(self.lang.type_column(self.state.board.columns()));
            }
            () if self.allows(Action::Move) && !self.move_pending => {
                match self.state.open_columns().any(|open| open == column) {
                    true => return None,
                    false => ErrorCode::ColumnFull,
                }
            }
            () if self.watching() => ErrorCode::NotSeated,
            () if self.seat_free() => ErrorCode::WaitingForRival,
            () if game.result.is_some() => ErrorCode::GameOver,
            () => ErrorCode::NotYourTurn,
        };
        self.lang.error_code(code)
    }

    /// The reactions that the user can send, each with its words.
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

//! The controls of a room. Time is passed in, so that tests decide it.

use std::time::{Duration, Instant};

use cuatro_protocol::{
    Column, Mode,
    room::{Action, ClientMessage},
};

use super::{
    fall::Fall,
    input::{DOUBLE_CLICK, Input, Key, Target},
};
use crate::terminal::{
    commands::{Command, Handling},
    content::Overlay,
    flow::Stop,
    room_model::RoomModel,
    words::is_yes,
};

/// Terminals do not say whether a key is held. The same key again within this time counts as held.
const KEY_REPEAT: Duration = Duration::from_millis(120);
/// The longest usual wait before a held key starts to repeat.
const FIRST_REPEAT: Duration = Duration::from_millis(700);
/// Longer than the wait before a held key starts to repeat, so that a result is always seen.
const RESULT_HOLD: Duration = Duration::from_millis(800);
/// The time between two hovers, which uses half of the messages that the server allows a
/// connection.
const HOVER_GAP: Duration = Duration::from_millis(100);

pub struct Controls {
    pub aim: Column,
    pub fall: Fall,
    /// How many discs a spectator who has stepped back is looking at.
    pub looking_at: Option<usize>,
    pub dialog: Option<Dialog>,
    /// When the result came on screen.
    ended_at: Option<Instant>,
    last_press: Option<(Input, Instant)>,
    /// A drop that will be made at that time, unless its key repeats first.
    pub deferred_drop: Option<(Column, Instant)>,
    /// The aim that the others were last told of, and when.
    told: (Column, Instant),
}

pub enum Dialog {
    Confirm(String, Vec<ClientMessage>),
    React,
    /// Confirms leaving while a clock runs.
    Leave(Stop),
}

/// What an input asks the caller to do.
#[derive(Debug, PartialEq)]
pub enum Effect {
    Drop(Column),
    Send(Vec<ClientMessage>),
    Say(String),
    ToggleMute,
    Leave(Result<Overlay, Stop>),
}

pub fn key_of(command: Command) -> Key {
    Key::Char(match command {
        Command::Sit => return Key::Enter,
        Command::Accept => 'y',
        Command::Decline => 'x',
        Command::Withdraw => 'w',
        Command::Claim => 'c',
        Command::New => 'n',
        Command::Review => 'r',
        Command::Draw => 'o',
        Command::Takeback => 'u',
        Command::Hint => 'p',
        Command::Threats => 't',
        Command::Stand => 'l',
        Command::FreeSeat => 'f',
        Command::Close => 'k',
        Command::React => 'e',
        Command::Mute => 'm',
        Command::Share => 'i',
    })
}

impl Controls {
    pub fn new(model: &RoomModel, now: Instant) -> Self {
        Self {
            aim: Column::CENTRE,
            fall: Fall::new(model.state.board, &model.state.game, now),
            looking_at: None,
            dialog: None,
            ended_at: None,
            last_press: None,
            deferred_drop: None,
            told: (Column::CENTRE, now),
        }
    }

    /// Advances the animation and timers to the model. Returns the `hover` that is due, if one is.
    pub fn advance(&mut self, model: &RoomModel, now: Instant) -> Option<ClientMessage> {
        let game = &model.state.game;
        self.fall.advance(game, now);
        self.looking_at.take_if(|discs| *discs >= game.moves.len());
        let ended = game.result.is_some() && self.fall.at_rest(game);
        if ended && self.ended_at.is_none() {
            self.dialog.take_if(|dialog| !matches!(dialog, Dialog::React));
        }
        self.ended_at = ended.then(|| self.ended_at.unwrap_or(now));

        let seen =
            model.connected && model.allows(Action::Hover) && model.state.mode == Mode::Online;
        let due = seen && self.aim != self.told.0 && now >= self.told.1 + HOVER_GAP;
        due.then(|| {
            self.told = (self.aim, now);
            ClientMessage::Hover { column: Some(self.aim) }
        })
    }

    /// Whether the result has been visible for long enough to be dismissed.
    pub fn result_seen(&self, now: Instant) -> bool {
        self.ended_at.is_some_and(|ended| now >= ended + RESULT_HOLD)
    }

    pub fn input(&mut self, input: Input, model: &RoomModel, now: Instant) -> Option<Effect> {
        let key = match input {
            Input::Point(Target::Column(column)) if self.dialog.is_none() => {
                self.aim = column;
                return None;
            }
            Input::Click(Target::Column(column)) if self.dialog.is_none() && !model.watching() => {
                // On one screen the second click is the other player's, or the same person's next.
                let both_seats = model.state.you.len() == 2;
                let again =
                    self.repeats(input, if both_seats { KEY_REPEAT } else { DOUBLE_CLICK }, now);
                return if again { None } else { self.drop_in(column, model, now) };
            }
            Input::Key(key) => key,
            _ => return None,
        };
        let again =
            self.last_press.is_some_and(|(last, at)| last == input && now < at + FIRST_REPEAT);
        let held = self.repeats(input, KEY_REPEAT, now);
        self.deferred_drop.take_if(|_| held);
        if let Some(dialog) = self.dialog.take() {
            return answer(dialog, key, model);
        }
        match key {
            Key::Escape => self.leave(Stop::Back, model),
            Key::Char('q') => self.leave(Stop::Quit, model),
            Key::Char('?' | 'h') => Some(Effect::Leave(Ok(Overlay::Help))),
            Key::Left | Key::Char('a') => self.step(-1, model),
            Key::Right | Key::Char('d') => self.step(1, model),
            Key::Home => self.step(i8::MIN, model),
            Key::End => self.step(i8::MAX, model),
            _ if held => None,
            Key::Enter if model.may_sit() => self.command(Command::Sit, model, now),
            Key::Enter | Key::Down | Key::Char(' ') => match &model.state.game.result {
                _ if model.watching() => self.step(i8::MAX, model),
                Some(_) if self.result_seen(now) => self.command(Command::New, model, now),
                Some(_) => None,
                None => self.key_drop(self.aim, again, model, now),
            },
            _ => match key.digit().and_then(|digit| model.state.board.column(digit)) {
                Some(column) => self.key_drop(column, again, model, now),
                None => {
                    let command = Command::ALL.into_iter().find(|&c| key_of(c) == key)?;
                    self.command(command, model, now)
                }
            },
        }
    }

    fn leave(&mut self, way: Stop, model: &RoomModel) -> Option<Effect> {
        if !model.clock_runs() {
            return Some(Effect::Leave(Err(way)));
        }
        self.dialog = Some(Dialog::Leave(way));
        None
    }

    /// A key pressed `again` may be auto-repeat, so its drop waits to see if another follows.
    fn key_drop(
        &mut self,
        column: Column,
        again: bool,
        model: &RoomModel,
        now: Instant,
    ) -> Option<Effect> {
        if again && model.why_not_drop(column).is_none() {
            self.deferred_drop = Some((column, now + KEY_REPEAT));
            return None;
        }
        self.drop_in(column, model, now)
    }

    /// Makes a deferred drop, once its key has turned out not to be held.
    pub fn due(&mut self, model: &RoomModel, now: Instant) -> Option<Effect> {
        let (column, _) = self.deferred_drop.take_if(|(_, at)| now >= *at)?;
        self.drop_in(column, model, now)
    }

    fn repeats(&mut self, input: Input, within: Duration, now: Instant) -> bool {
        let last = self.last_press.replace((input, now));
        last.is_some_and(|(last, at)| last == input && now < at + within)
    }

    /// Moves a player's waiting disc, or a spectator's place in the game.
    fn step(&mut self, by: i8, model: &RoomModel) -> Option<Effect> {
        if model.watching() {
            let all = model.state.game.moves.len();
            let discs = self.looking_at.unwrap_or(all).saturating_add_signed(by.into());
            self.looking_at = Some(discs).filter(|&discs| discs < all);
        } else {
            let (board, wanted) = (model.state.board, self.aim.get().saturating_add_signed(by));
            self.aim = board.column(wanted.clamp(1, board.columns()))?;
        }
        None
    }

    fn drop_in(&mut self, column: Column, model: &RoomModel, now: Instant) -> Option<Effect> {
        self.aim = column;
        // Ignore drops until the rival's last disc is on screen.
        if model.move_pending || self.fall.shown() != model.state.game.moves {
            return None;
        }
        Some(model.why_not_drop(column).map_or_else(
            || {
                self.fall.skip_pause(now);
                Effect::Drop(column)
            },
            Effect::Say,
        ))
    }

    fn command(&mut self, command: Command, model: &RoomModel, now: Instant) -> Option<Effect> {
        // Until the last disc has landed, nobody can tell whether N resigns or starts the next game.
        let unseen_end = model.state.game.result.is_some() && !self.fall.at_rest(&model.state.game);
        match command {
            Command::New if model.move_pending || unseen_end => return None,
            Command::Accept if model.offer_just_changed(now) => {
                return Some(Effect::Say(model.lang.offer_changed()));
            }
            _ => {}
        }
        let Some(handling) = model.handling(command) else {
            return (command == Command::New).then(|| Effect::Say(model.why_not(command)));
        };
        match handling {
            Handling::Send(messages) => return Some(Effect::Send(messages)),
            Handling::ToggleMute => return Some(Effect::ToggleMute),
            Handling::Open(overlay) => return Some(Effect::Leave(Ok(overlay))),
            Handling::Confirm(question, then) => {
                self.dialog = Some(Dialog::Confirm(question, then))
            }
            Handling::PickReaction => self.dialog = Some(Dialog::React),
        }
        None
    }
}

/// Any other key closes the dialog. Enter does not mean yes, since it is often still held down.
fn answer(dialog: Dialog, key: Key, model: &RoomModel) -> Option<Effect> {
    let messages = match (dialog, key) {
        (Dialog::Confirm(_, messages), Key::Char(c)) if is_yes(&c.to_string()) => messages,
        (Dialog::Leave(way), Key::Char(c)) if is_yes(&c.to_string()) => {
            return Some(Effect::Leave(Err(way)));
        }
        (Dialog::Confirm(..) | Dialog::Leave(_), _) => return None,
        (Dialog::React, _) => vec![model.reactions().nth(key.digit()?.checked_sub(1)?.into())?.0],
    };
    Some(Effect::Send(messages))
}

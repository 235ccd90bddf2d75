//! A room in plain lines: every move, turn and result is said.

use std::time::{Duration, Instant};

use cuatro_protocol::{Column, Seat, room::ClientMessage};

use super::{Plain, input::Word};
use crate::terminal::{
    commands::{Command, Handling},
    content::Overlay,
    flow::{Flow, Stop},
    grid::Grid,
    room_model::{Announcement, RoomModel},
    room_session::RoomSession,
    text,
    words::is_yes,
};

/// How long a script waits for a lost server. A person can see that it is lost, and decide.
const RECONNECT_TIMEOUT: Duration = Duration::from_secs(30);

pub struct PlainRoom<'a> {
    ui: &'a mut Plain,
    room: &'a mut RoomSession,
    /// The game, board and status that were last told.
    told: (String, String, String),
    /// A column that a script has given, held until it is the script's turn.
    held: Option<Column>,
    question: Option<Question>,
    claim_told: bool,
    first_move_told: bool,
    input_ended: bool,
}

/// The question that the next line answers.
enum Question {
    Confirm(Vec<ClientMessage>),
    Reaction,
    /// Whether to leave while a clock runs.
    Leave(Stop),
}

fn situation(model: &RoomModel) -> (String, String, String) {
    (model.state.game.id.clone(), model.state.game.moves.clone(), model.status())
}

impl<'a> PlainRoom<'a> {
    pub fn new(ui: &'a mut Plain, room: &'a mut RoomSession) -> Self {
        let told = situation(&room.model);
        Self {
            ui,
            room,
            told,
            held: None,
            question: None,
            claim_told: false,
            first_move_told: false,
            input_ended: false,
        }
    }

    pub async fn run(mut self) -> Flow<Overlay> {
        if !std::mem::replace(&mut self.room.introduced, true) {
            self.introduce();
        }
        self.tell_status();
        self.warn_of_first_move();
        loop {
            if let Some(column) = self.held.filter(|_| !self.turn_may_come()) {
                self.held = None;
                self.drop_disc(column);
            }
            self.offer_claim();
            let (model, ready) = (&self.room.model, self.caught_up());
            // A spectator has nothing to type, and stays.
            if self.ui.output_closed || self.input_ended && ready && !model.watching() {
                return Err(Stop::Quit);
            }
            let reading = !self.input_ended && (ready || self.ui.interactive);
            let script_offline = !model.connected && !self.ui.interactive && !model.watching();
            tokio::select! {
                biased;
                news = self.room.next() => self.tell(news?),
                line = self.ui.line(), if reading => match line {
                    Some(line) => if let Some(overlay) = self.handle_line(&line)? {
                        return Ok(overlay);
                    },
                    None if self.ui.interactive => return Err(Stop::Quit),
                    None => self.input_ended = true,
                },
                () = tokio::time::sleep(RECONNECT_TIMEOUT), if script_offline => {
                    let silence = self.ui.lang.no_answer(RECONNECT_TIMEOUT.as_secs());
                    return Err(self.room.session.failed(crate::Error::unreachable(silence)));
                }
            }
        }
    }

    /// Whether the last line has been fully handled, including the machine's reply.
    fn caught_up(&self) -> bool {
        let model = &self.room.model;
        let thinking = model.state.game.turn.is_some_and(|seat| model.is_machine(seat));
        self.held.is_none() && self.room.all_answered() && (!thinking || model.watching())
    }

    fn turn_may_come(&self) -> bool {
        let state = &self.room.model.state;
        !state.you.is_empty() && state.game.result.is_none() && !state.your_turn()
    }

    fn introduce(&mut self) {
        let (model, lang) = (&self.room.model, self.ui.lang);
        let [one, two] = Seat::BOTH.map(|seat| {
            let name = model.name(seat);
            let name = if model.own_seat() == Some(seat) { lang.marked_you(name) } else { name };
            format!("{} {name}", glyph(seat, false))
        });
        self.ui.say(&format!("{}. {}.", model.title(), lang.versus(one, two)));
        if model.invites() {
            self.ui.print(&model.share_page());
        }
        self.ui.say(&if model.watching() {
            lang.type_help()
        } else {
            lang.type_column(model.state.board.columns())
        });
        let game = &model.state.game;
        let offers = game.offers.iter().filter_map(|&offer| model.offer_line(offer));
        offers.for_each(|line| self.ui.say(&line));
        if game.ply() > 0 && game.result.is_none() {
            model.given_line().iter().for_each(|line| self.ui.say(line));
            self.draw_board();
        }
    }

    fn tell(&mut self, news: Vec<Announcement>) {
        let model = &self.room.model;
        let offered = model.state.game.offers.iter().filter(|o| !model.state.you.contains(&o.seat));
        let to_answer: Vec<String> = offered.filter_map(|&offer| model.offer_line(offer)).collect();
        for Announcement::Visible(line) | Announcement::Notice(line) in news {
            self.ui.say(&line);
            if to_answer.contains(&line) {
                self.suggest(&[Command::Accept, Command::Decline]);
            }
        }
        let model = &self.room.model;
        if self.told != situation(model) {
            self.told = situation(model);
            self.tell_status();
        }
        self.warn_of_first_move();
    }

    /// Offers the claim only once the server allows it, which may be a moment after the countdown
    /// ends here.
    fn offer_claim(&mut self) {
        let possible = self.room.model.handling(Command::Claim).is_some();
        if possible && !self.claim_told {
            self.ui.say(&self.ui.lang.may_claim());
        }
        self.claim_told = possible;
    }

    fn warn_of_first_move(&mut self) {
        let model = &self.room.model;
        let left = model.first_move_left(Instant::now()).filter(|_| model.state.your_turn());
        if let Some(left) = left.filter(|_| !self.first_move_told) {
            self.ui.say(&model.lang.first_move_in(left.as_secs()));
        }
        self.first_move_told = left.is_some();
    }

    fn tell_status(&mut self) {
        if self.room.model.connected && self.room.model.state.game.result.is_some() {
            self.draw_board();
        }
        let (model, lang) = (&self.room.model, self.ui.lang);
        let game = &model.state.game;
        let time = game.turn.and_then(|seat| model.time_left(seat, Instant::now()));
        match time.filter(|_| model.connected) {
            Some(left) => self.ui.say(&format!("{} {}", model.status(), text::time_left(left))),
            None => self.ui.say(&model.status()),
        }
        if let Some(held) = model.held_for(Instant::now()) {
            self.ui.say(&lang.clock_held(held.as_millis().div_ceil(1000)));
        }
        if let Some(result) = game.result.as_ref().filter(|_| model.connected) {
            for run in &result.lines {
                let cells: Vec<String> = run.iter().map(|[c, r]| format!("({c}, {r})")).collect();
                self.ui.say(&lang.winning_run(cells.join(" ")));
            }
            self.suggest(&[Command::New, Command::Review]);
        }
        self.suggest(&[Command::Sit]);
    }

    /// Names those of the commands that make sense now.
    fn suggest(&mut self, commands: &[Command]) {
        let (model, lang) = (&self.room.model, self.ui.lang);
        let possible = commands.iter().filter(|&&c| model.handling(c).is_some());
        let words: Vec<&str> = possible.map(|&command| Word::Do(command).name(lang)).collect();
        if !words.is_empty() {
            self.ui.say(&lang.type_one_of(words.join(&lang.or())));
        }
    }

    fn handle_line(&mut self, line: &str) -> Flow<Option<Overlay>> {
        let lang = self.ui.lang;
        let offered = self.room.model.handling(Command::Decline).is_some();
        match (self.question.take(), Word::read(line, self.room.model.state.board)) {
            (Some(Question::Leave(way)), _) if is_yes(line) => return Err(way),
            (None, Some(Word::Quit)) => self.leave(Stop::Quit)?,
            (_, Some(Word::Quit)) => return Err(Stop::Quit),
            (Some(Question::Confirm(messages)), _) if is_yes(line) => self.room.send(messages),
            (Some(Question::Reaction), Some(Word::Drop(number))) => {
                let chosen = self.room.model.reactions().nth(usize::from(number.get()) - 1);
                self.room.send(chosen.into_iter().map(|(message, _)| message).collect());
            }
            (Some(_), _) => self.ui.say(&lang.nothing_changed()),
            (None, Some(Word::Back)) => self.leave(Stop::Back)?,
            (None, Some(Word::Rules)) => return Ok(Some(Overlay::Help)),
            // When an offer is waiting, N means no.
            (None, _) if offered && line.eq_ignore_ascii_case("n") => {
                return Ok(self.command(Command::Decline));
            }
            (None, Some(Word::Do(command))) => return Ok(self.command(command)),
            (None, Some(Word::Drop(column))) if self.ui.interactive => self.drop_disc(column),
            (None, Some(Word::Drop(column))) => self.held = Some(column),
            (None, Some(Word::Board)) => self.draw_board(),
            (None, Some(Word::Columns)) => self.read_columns(),
            (None, Some(Word::Help)) => self.list_commands(),
            (None, None) if line.is_empty() => self.draw_board(),
            (None, None) => {
                let typed = text::clip(line, 40);
                self.ui.say(&format!(
                    "{} {}",
                    lang.not_understood(typed),
                    lang.type_column(self.room.model.state.board.columns())
                ));
            }
        }
        Ok(None)
    }

    /// A person is asked before leaving if a clock is running. A script is not.
    fn leave(&mut self, way: Stop) -> Flow {
        if !self.ui.interactive || !self.room.model.clock_runs() {
            return Err(way);
        }
        let lang = self.ui.lang;
        self.ui.say(&format!("{} {}", lang.confirm_leave(), lang.type_yes_or_no()));
        self.question = Some(Question::Leave(way));
        Ok(())
    }

    fn drop_disc(&mut self, column: Column) {
        match self.room.model.why_not_drop(column) {
            Some(reason) => self.ui.say(&reason),
            None => self.room.drop_disc(column),
        }
    }

    fn command(&mut self, command: Command) -> Option<Overlay> {
        let model = &mut self.room.model;
        let too_soon = command == Command::Accept && model.offer_just_changed(Instant::now());
        match model.handling(command) {
            _ if too_soon && self.ui.interactive => self.ui.say(&model.lang.offer_changed()),
            None => self.ui.say(&model.why_not(command)),
            Some(Handling::Open(overlay)) => return Some(overlay),
            Some(Handling::Send(messages)) => self.room.send(messages),
            Some(Handling::ToggleMute) => self.ui.say(&model.toggle_mute()),
            Some(Handling::Confirm(question, messages)) => {
                self.ui.say(&format!("{question} {}", model.lang.type_yes_or_no()));
                self.question = Some(Question::Confirm(messages));
            }
            Some(Handling::PickReaction) => {
                for (number, (_, words)) in (1..).zip(model.reactions()) {
                    self.ui.say(&format!("  {number}. {words}"));
                }
                self.question = Some(Question::Reaction);
            }
        }
        None
    }

    fn list_commands(&mut self) {
        let (model, lang) = (&self.room.model, self.ui.lang);
        if !model.watching() {
            self.ui.say(&format!("  1-{}: {}", model.state.board.columns(), lang.do_drop()));
        }
        let commands = model.commands().into_iter();
        let always = [
            (Word::Board, lang.do_board()),
            (Word::Columns, lang.do_columns()),
            (Word::Rules, lang.how_to_play()),
            (Word::Help, lang.do_help()),
            (Word::Back, lang.do_back()),
            (Word::Quit, lang.do_quit()),
        ];
        let all = commands.map(|c| (Word::Do(c), model.label(c)));
        for (word, does) in all.chain(always) {
            self.ui.say(&format!("  {}: {does}", word.name(lang)));
        }
    }

    fn draw_board(&mut self) {
        let game = &self.room.model.state.game;
        let board = self.room.model.state.board;
        let grid = Grid::new(board, game.starter, &game.moves);
        let winning: Vec<_> = game.result.iter().flat_map(|r| r.lines.concat()).collect();
        for row in (1..=board.rows()).rev() {
            let cell = |column: Column| match grid.at(column, row) {
                Some(seat) => glyph(seat, winning.contains(&[column.get(), row])),
                None => ".",
            };
            self.ui.say(&board.each_column().map(cell).collect::<Vec<_>>().join(" "));
        }
        let numbers: Vec<_> = board.each_column().map(|column| column.to_string()).collect();
        self.ui.say(&numbers.join(" "));
        if !game.moves.is_empty() {
            self.ui.say(&self.ui.lang.moves_so_far(&game.moves));
        }
    }

    fn read_columns(&mut self) {
        let (model, lang) = (&self.room.model, self.ui.lang);
        let grid = Grid::new(model.state.board, model.state.game.starter, &model.state.game.moves);
        for column in grid.board.each_column() {
            let names: Vec<String> = grid.stack(column).iter().map(|&s| model.name(s)).collect();
            self.ui.say(&match names[..] {
                [] => lang.column_empty(column),
                _ => lang.column_holds(column, names.join(", ")),
            });
        }
    }
}

/// A winning disc is in capitals.
pub fn glyph(seat: Seat, winning: bool) -> &'static str {
    [["x", "X"], ["o", "O"]][seat.index()][usize::from(winning)]
}

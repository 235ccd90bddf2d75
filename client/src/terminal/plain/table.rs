//! A room in plain lines: every move, turn and result is said.

use std::time::{Duration, Instant};

use cuatro_protocol::{Column, ROWS, Seat, room::ClientMessage};

use super::{Plain, commands::Word};
use crate::terminal::{
    face::{Aside, Flow, Stop},
    grid::Grid,
    orders::{Command, Order},
    scene::{News, Scene},
    text,
    visit::Visit,
    words::is_yes,
};

/// How long a script waits for a lost server. A person can see that it is lost, and decide.
const LAST_CHANCE: Duration = Duration::from_secs(30);

pub struct Table<'a> {
    face: &'a mut Plain,
    visit: &'a mut Visit,
    /// The game, board and status that were last told.
    told: (String, String, String),
    /// A script's column, until its turn comes.
    held: Option<Column>,
    question: Option<Question>,
    claim_told: bool,
    hurry_told: bool,
    input_ended: bool,
}

/// What the next line answers.
enum Question {
    Confirm(Vec<ClientMessage>),
    Reaction,
}

fn situation(scene: &Scene) -> (String, String, String) {
    (scene.state.game.id.clone(), scene.state.game.moves.clone(), scene.status())
}

impl<'a> Table<'a> {
    pub fn new(face: &'a mut Plain, visit: &'a mut Visit) -> Self {
        let told = situation(&visit.scene);
        Self {
            face,
            visit,
            told,
            held: None,
            question: None,
            claim_told: false,
            hurry_told: false,
            input_ended: false,
        }
    }

    pub async fn run(mut self) -> Flow<Aside> {
        if !std::mem::replace(&mut self.visit.introduced, true) {
            self.introduce();
        }
        self.tell_status();
        loop {
            if let Some(column) = self.held.filter(|_| !self.turn_may_come()) {
                self.held = None;
                self.drop_disc(column);
            }
            let (scene, ready) = (&self.visit.scene, self.caught_up());
            // A spectator has nothing to type, and stays.
            if self.face.unheard || self.input_ended && ready && !scene.watching() {
                return Err(Stop::Quit);
            }
            let reading = !self.input_ended && (ready || self.face.attended);
            let claim = scene.claim_in(Instant::now()).filter(|_| !self.claim_told);
            let stranded = !scene.connected && !self.face.attended && !scene.watching();
            tokio::select! {
                biased;
                news = self.visit.next() => self.tell(news?),
                line = self.face.line(), if reading => match line {
                    Some(line) => if let Some(aside) = self.obey(&line)? {
                        return Ok(aside);
                    },
                    None if self.face.attended => return Err(Stop::Quit),
                    None => self.input_ended = true,
                },
                () = tokio::time::sleep(claim.unwrap_or_default()), if claim.is_some() => {
                    self.claim_told = true;
                    self.face.say(&self.face.lang.may_claim());
                }
                () = tokio::time::sleep(LAST_CHANCE), if stranded => {
                    let silence = self.face.lang.no_answer(LAST_CHANCE.as_secs());
                    return Err(self.visit.session.failed(crate::Error::unreachable(silence)));
                }
            }
        }
    }

    /// Whether all that the last line set off has happened, the machine's answer included.
    fn caught_up(&self) -> bool {
        let scene = &self.visit.scene;
        let thinking = scene.state.game.turn.is_some_and(|seat| scene.is_machine(seat));
        self.held.is_none() && self.visit.settled() && (!thinking || scene.watching())
    }

    fn turn_may_come(&self) -> bool {
        let state = &self.visit.scene.state;
        !state.you.is_empty() && state.game.result.is_none() && !state.your_turn()
    }

    fn introduce(&mut self) {
        let (scene, lang) = (&self.visit.scene, self.face.lang);
        let [one, two] = Seat::BOTH.map(|seat| {
            let name = scene.name(seat);
            let name = if scene.own_seat() == Some(seat) { lang.marked_you(name) } else { name };
            format!("{} {name}", glyph(seat, false))
        });
        self.face.say(&format!("{}. {}.", scene.title(), lang.versus(one, two)));
        if scene.seat_free() && !scene.watching() {
            self.face.print(&scene.share_sheet());
        }
        self.face.say(&if scene.watching() { lang.type_help() } else { lang.type_column() });
        let game = &scene.state.game;
        let offers = game.offers.iter().filter_map(|&offer| scene.offer_line(offer));
        offers.for_each(|line| self.face.say(&line));
        if game.ply() > 0 && game.result.is_none() {
            self.draw_board();
        }
    }

    fn tell(&mut self, news: Vec<News>) {
        let scene = &self.visit.scene;
        let offered = scene.state.game.offers.iter().filter(|o| !scene.state.you.contains(&o.seat));
        let to_answer: Vec<String> = offered.filter_map(|&offer| scene.offer_line(offer)).collect();
        for News::Evident(line) | News::Notice(line) in news {
            self.face.say(&line);
            if to_answer.contains(&line) {
                self.suggest(&[Command::Accept, Command::Decline]);
            }
        }
        let scene = &self.visit.scene;
        let hurry = scene.first_move_left(Instant::now()).filter(|_| scene.state.your_turn());
        let warning =
            hurry.filter(|_| !self.hurry_told).map(|left| scene.lang.first_move_in(left.as_secs()));
        self.hurry_told = hurry.is_some();
        self.claim_told &= scene.claim_in(Instant::now()).is_some();
        if self.told != situation(scene) {
            self.told = situation(scene);
            self.tell_status();
        }
        warning.iter().for_each(|line| self.face.say(line));
    }

    fn tell_status(&mut self) {
        if self.visit.scene.connected && self.visit.scene.state.game.result.is_some() {
            self.draw_board();
        }
        let (scene, lang) = (&self.visit.scene, self.face.lang);
        let game = &scene.state.game;
        let time = game.turn.and_then(|seat| scene.time_left(seat, Instant::now()));
        match time.filter(|_| scene.connected) {
            Some(left) => self.face.say(&format!("{} {}", scene.status(), text::time_left(left))),
            None => self.face.say(&scene.status()),
        }
        if let Some(result) = game.result.as_ref().filter(|_| scene.connected) {
            for run in &result.lines {
                let cells: Vec<String> = run.iter().map(|[c, r]| format!("({c}, {r})")).collect();
                self.face.say(&lang.winning_run(cells.join(" ")));
            }
            self.suggest(&[Command::New, Command::Review]);
        }
        self.suggest(&[Command::Sit]);
    }

    /// Names those of the commands that make sense now.
    fn suggest(&mut self, commands: &[Command]) {
        let (scene, lang) = (&self.visit.scene, self.face.lang);
        let possible = commands.iter().filter(|&&c| scene.order(c, Instant::now()).is_some());
        let words: Vec<&str> = possible.map(|&command| Word::Do(command).name(lang)).collect();
        if !words.is_empty() {
            self.face.say(&lang.type_one_of(words.join(&lang.or())));
        }
    }

    fn obey(&mut self, line: &str) -> Flow<Option<Aside>> {
        let lang = self.face.lang;
        let offered = self.visit.scene.order(Command::Decline, Instant::now()).is_some();
        match (self.question.take(), Word::read(line)) {
            (_, Some(Word::Quit)) => return Err(Stop::Quit),
            (Some(Question::Confirm(messages)), _) if is_yes(line) => self.visit.send(messages),
            (Some(Question::Reaction), Some(Word::Drop(number))) => {
                let chosen = self.visit.scene.reactions().nth(usize::from(number.get()) - 1);
                self.visit.send(chosen.into_iter().map(|(message, _)| message).collect());
            }
            (Some(_), _) => self.face.say(&lang.nothing_changed()),
            (None, Some(Word::Back)) => return Err(Stop::Back),
            (None, Some(Word::Rules)) => return Ok(Some(Aside::Help)),
            // To an offer, N is the other answer to Y.
            (None, _) if offered && line.eq_ignore_ascii_case("n") => {
                return Ok(self.command(Command::Decline));
            }
            (None, Some(Word::Do(command))) => return Ok(self.command(command)),
            (None, Some(Word::Drop(column))) if self.face.attended => self.drop_disc(column),
            (None, Some(Word::Drop(column))) => self.held = Some(column),
            (None, Some(Word::Board)) => self.draw_board(),
            (None, Some(Word::Columns)) => self.read_columns(),
            (None, Some(Word::Help)) => self.list_commands(),
            (None, None) if line.is_empty() => self.draw_board(),
            (None, None) => {
                let typed = text::clip(line, 40);
                self.face.say(&format!("{} {}", lang.not_understood(typed), lang.type_column()));
            }
        }
        Ok(None)
    }

    fn drop_disc(&mut self, column: Column) {
        match self.visit.scene.objection(column) {
            Some(objection) => self.face.say(&objection),
            None => self.visit.drop_disc(column),
        }
    }

    fn command(&mut self, command: Command) -> Option<Aside> {
        let scene = &mut self.visit.scene;
        match scene.order(command, Instant::now()) {
            None => self.face.say(&scene.why_not(command)),
            Some(Order::Open(aside)) => return Some(aside),
            Some(Order::Send(messages)) => self.visit.send(messages),
            Some(Order::ToggleMute) => self.face.say(&scene.toggle_mute()),
            Some(Order::Confirm(question, messages)) => {
                self.face.say(&format!("{question} {}", scene.lang.type_yes_or_no()));
                self.question = Some(Question::Confirm(messages));
            }
            Some(Order::PickReaction) => {
                for (number, (_, words)) in (1..).zip(scene.reactions()) {
                    self.face.say(&format!("  {number}. {words}"));
                }
                self.question = Some(Question::Reaction);
            }
        }
        None
    }

    fn list_commands(&mut self) {
        let (scene, lang) = (&self.visit.scene, self.face.lang);
        let drop = (!scene.watching()).then(|| (Word::Drop(Column::CENTRE), lang.do_drop()));
        let commands = scene.commands(Instant::now()).into_iter();
        let always = [
            (Word::Board, lang.do_board()),
            (Word::Columns, lang.do_columns()),
            (Word::Rules, lang.how_to_play()),
            (Word::Help, lang.do_help()),
            (Word::Back, lang.do_back()),
            (Word::Quit, lang.do_quit()),
        ];
        let all = drop.into_iter().chain(commands.map(|c| (Word::Do(c), scene.label(c))));
        for (word, does) in all.chain(always) {
            self.face.say(&format!("  {}: {does}", word.name(lang)));
        }
    }

    fn draw_board(&mut self) {
        let game = &self.visit.scene.state.game;
        let grid = Grid::new(game.starter, &game.moves);
        let winning: Vec<_> = game.result.iter().flat_map(|r| r.lines.concat()).collect();
        for row in (1..=ROWS).rev() {
            let cell = |column: Column| match grid.at(column, row) {
                Some(seat) => glyph(seat, winning.contains(&[column.get(), row])),
                None => ".",
            };
            self.face.say(&Column::ALL.map(cell).join(" "));
        }
        self.face.say("1 2 3 4 5 6 7");
        if !game.moves.is_empty() {
            self.face.say(&self.face.lang.moves_so_far(&game.moves));
        }
    }

    fn read_columns(&mut self) {
        let (scene, lang) = (&self.visit.scene, self.face.lang);
        let grid = Grid::new(scene.state.game.starter, &scene.state.game.moves);
        for column in Column::ALL {
            let names: Vec<String> = grid.stack(column).iter().map(|&s| scene.name(s)).collect();
            self.face.say(&match names[..] {
                [] => lang.column_empty(column),
                _ => lang.column_holds(column, names.join(", ")),
            });
        }
    }
}

/// A winning disc is in capitals.
fn glyph(seat: Seat, winning: bool) -> &'static str {
    [["x", "X"], ["o", "O"]][seat.index()][usize::from(winning)]
}

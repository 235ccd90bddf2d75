//! Puzzles, sparring, and the help that sparring and practice allow.

use cuatro_protocol::{
    ErrorCode, First, Mode, ROWS, STRENGTHS,
    api::NewRoom,
    coach::{
        Attempt, AttemptResult, AttemptStatus, Hint, PuzzleHint, PuzzleRecord, PuzzleSolution,
        Threats,
    },
    room::State,
};

use super::App;
use crate::terminal::{
    Lang,
    content::{Item, Menu},
    flow::Flow,
    puzzle::{PuzzleCommand, PuzzleView, Stage},
    session::Session,
    ui::Ui,
    words::spelled,
};

pub async fn hint(ui: &mut impl Ui, session: &Session, state: &State) -> Flow {
    let hint: Hint = ui.busy(session.get(&format!("/api/rooms/{}/hint", state.code))).await?;
    ui.notify(session.lang.hint_sentence(&hint));
    Ok(())
}

pub async fn threats(ui: &mut impl Ui, session: &Session, state: &State) -> Flow {
    let (lang, game) = (session.lang, &state.game);
    let path = format!("/api/threats?moves={}&board={}", game.moves, state.board);
    let Threats { threats, .. } = ui.busy(session.get(&path)).await?;
    let list = |own: bool| {
        // The route's answer assumes that seat 1 started.
        let is_own = |seat| state.you.contains(&game.starter.at_ply(seat));
        let cells = threats.iter().filter(|threat| is_own(threat.seat.index() as u8) == own);
        let cells: Vec<_> = cells.map(|it| lang.cell_at(it.cell[0], it.cell[1])).collect();
        if cells.is_empty() { lang.no_threats() } else { cells.join(", ") }
    };
    ui.notify(format!("{} {}", lang.your_threats(list(true)), lang.rival_threats(list(false))));
    Ok(())
}

impl<F: Ui> App<F> {
    /// Without a strength, the rival stays as it was.
    pub(super) async fn spar(&mut self, strength: Option<u32>) -> Flow {
        self.host(NewRoom { mode: Mode::Sparring, strength, ..Default::default() }).await
    }

    pub(super) async fn set_up_sparring(&mut self) -> Flow {
        let lang = self.lang;
        // Each strength is chosen by its own number.
        let fixed = STRENGTHS.map(|it| Item::new(lang.strength_number(it), lang.about_strengths()));
        let items: Vec<_> =
            fixed.chain([Item::new(lang.match_me(), lang.about_match_me())]).collect();
        let mut menu = Menu { cursor: items.len() - 1, ..Menu::new(lang.spar(), items) };
        let number = self.ui.choose(&mut menu).await? as u32 + 1;
        let strength = STRENGTHS.contains(&number).then_some(number);

        let starts = [lang.i_start(), lang.rival_starts(), lang.lot_starts()];
        let items = starts.map(|label| Item::new(label, String::new()));
        let chosen =
            self.ui.choose(&mut Menu::new(lang.who_starts_sparring(), items.into())).await?;
        let first = Some([First::Me, First::Rival, First::Random][chosen]);
        let (mode, adapts) = (Mode::Sparring, strength.is_none());
        self.host(NewRoom { mode, strength, adapts, first, ..Default::default() }).await
    }

    pub(super) async fn puzzles(&mut self) -> Flow {
        let (lang, mut cursor) = (self.lang, 0);
        loop {
            let path = dated("/api/me/puzzles");
            let record: PuzzleRecord = self.ui.busy(self.session.get(&path)).await?;
            let item = |label, about, detail| Item { detail, ..Item::new(label, about) };
            let items = vec![
                item(
                    lang.puzzles_at_level(),
                    lang.about_puzzles(),
                    lang.puzzle_rating(record.rating),
                ),
                item(lang.daily_puzzle(), lang.about_puzzles(), lang.daily_streak(record.streak)),
                Item::new(lang.own_puzzles(), lang.about_own_puzzles()),
            ];
            cursor =
                self.ui.choose(&mut Menu { cursor, ..Menu::new(lang.puzzles(), items) }).await?;
            let step = self.solve_puzzles(["next", "daily", "mine"][cursor]).await;
            self.recover(step)?;
        }
    }

    /// Plays puzzles one after another, taken from the route `/api/puzzles/SOURCE`.
    pub(super) async fn solve_puzzles(&mut self, mut source: &str) -> Flow {
        loop {
            let path = dated(&format!("/api/puzzles/{source}"));
            let puzzle = self.ui.busy(self.session.get(&path)).await?;
            let mut view = PuzzleView::new(self.lang, puzzle);
            loop {
                let command = self.ui.puzzle(&mut view).await?;
                if command == PuzzleCommand::Next {
                    break;
                }
                // A failed request leaves the puzzle as it was, to be tried again.
                let step = self.ui.busy(carry_out(&self.session, &mut view, command)).await;
                self.recover(step)?;
            }
            source = if source == "mine" { source } else { "next" };
        }
    }
}

/// The daily puzzle and its streak follow the date where the player is.
fn dated(path: &str) -> String {
    format!("{path}?utc_offset={}", jiff::Zoned::now().offset().seconds() / 60)
}

async fn carry_out(session: &Session, view: &mut PuzzleView, command: PuzzleCommand) -> Flow {
    let lang = session.lang;
    let path = |what| dated(&format!("/api/puzzles/{}/{what}", view.puzzle.id));
    match command {
        PuzzleCommand::Drop(column) if view.grid().stack(column).len() == usize::from(ROWS) => {
            view.news = lang.error_code(ErrorCode::ColumnFull).unwrap_or_default();
        }
        PuzzleCommand::Drop(column) => {
            let attempt = Attempt::new(format!("{}{column}", view.line));
            let result: AttemptResult = session.post(&path("attempt"), &attempt).await?;
            view.line = attempt.line;
            view.line.extend(result.reply.map(|reply| reply.digit()));
            let (stage, mut news) = match (result.status, result.reply) {
                (_, Some(reply)) => (Stage::Asking, vec![lang.good_so_far(reply)]),
                _ if result.copied => (Stage::Over, vec![lang.puzzle_copied()]),
                (AttemptStatus::Solved, _) => (Stage::Over, vec![lang.puzzle_solved()]),
                _ => (Stage::Failed, vec![lang.puzzle_failed(column)]),
            };
            news.extend(result.refutation.map(|line| lang.rival_then_wins(spelled(&line))));
            news.extend(rating(lang, result.change, result.record));
            (view.stage, view.news, view.runs) = (stage, news.join(" "), result.lines);
        }
        PuzzleCommand::Hint => {
            let hint: PuzzleHint = session.post(&path("hint"), &Attempt::new(&view.line)).await?;
            (view.aim, view.news) = (hint.column, lang.play_column(hint.column));
        }
        PuzzleCommand::Solution => {
            let shown: PuzzleSolution = session.post(&path("solution"), &Attempt::new("")).await?;
            let mut news = vec![lang.solution_is(spelled(&shown.line))];
            news.extend(rating(lang, shown.change, shown.record));
            (view.stage, view.news) = (Stage::Over, news.join(" "));
            (view.line, view.runs) = (shown.line, shown.lines);
        }
        PuzzleCommand::Retry | PuzzleCommand::Next => {
            *view = PuzzleView::new(lang, view.puzzle.clone());
        }
    }
    Ok(())
}

fn rating(lang: Lang, change: Option<i32>, record: PuzzleRecord) -> Option<String> {
    change.map(|change| lang.rating_now(record.rating, format!("{change:+}")))
}

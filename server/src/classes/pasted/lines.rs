//! Splits pasted text into lines and cells, and sets aside titles, headers and other columns.

use cuatro_protocol::{Failure, classes::MAX_PUPILS, coach::Unreadable};

use super::{
    bad_list, too_many,
    words::{self, Heading, Title},
};

/// A list with more lines than this is over the limit, however many of them are titles.
const MAX_LINES: usize = 3 * MAX_PUPILS;
const MAX_BREAKS_IN_A_CELL: usize = 4;
const QUOTED_CHARS: usize = 40;

pub struct Line {
    /// The line's number, from 1, as an editor counts.
    pub number: usize,
    pub text: String,
    /// The cells that may hold a name.
    pub cells: Vec<String>,
    pub may_be_title: bool,
}

impl Line {
    /// `cause` is a word that clients translate.
    pub fn fault(&self, cause: &str, why: &str) -> Failure {
        let start: String =
            self.text.chars().filter(|c| !c.is_control()).take(QUOTED_CHARS).collect();
        let failure = bad_list(format!("Line {} (“{start}”): {why}", self.number));
        let unreadable = Unreadable { cause: cause.to_owned(), found: start, readings: Vec::new() };
        Failure { unreadable: Some(Box::new(unreadable)), ..failure }
    }
}

pub struct List {
    pub lines: Vec<Line>,
    pub skipped: Vec<Line>,
    pub separator: char,
    /// Its commas are followed by spaces, as in "Surname, Name" and unlike in a CSV file.
    pub has_written_commas: bool,
}

impl List {
    pub fn of(text: &str) -> Result<Self, Failure> {
        let rows = rows(&normalised(text));
        let numbered = rows.iter().map(|(number, line)| (*number, line.as_str()));
        let texts: Vec<_> = numbered.filter(|(_, line)| !is_decoration(line)).collect();
        if texts.len() > MAX_LINES {
            return Err(too_many(texts.len()));
        }
        let separator = separator(texts.iter().map(|&(_, line)| line));
        let lines = texts.iter().map(|&(number, text)| Line {
            number,
            text: text.trim().to_owned(),
            cells: cells(text, separator),
            may_be_title: false,
        });
        let mut list = Self {
            lines: lines.collect(),
            skipped: Vec::new(),
            separator,
            has_written_commas: false,
        };
        if let Some(line) = list.lines.iter().find(|line| is_garbled(&line.text)) {
            return Err(line.fault(
                "garbled",
                "Its accents are garbled. Copy the list again from its source.",
            ));
        }
        list.apply_header();
        list.set_titles_aside();
        for line in &mut list.lines {
            line.cells = line.cells.iter().filter_map(|cell| name_in(cell)).collect();
            // A cell of one letter beside a name stands for a group or a sex.
            if line.cells.iter().any(|cell| !is_one_letter(cell)) {
                line.cells.retain(|cell| !is_one_letter(cell));
            }
        }
        list.skip(|line| line.cells.is_empty());
        let mut wide = list.lines.iter().filter(|line| line.cells.len() > 1);
        list.has_written_commas = separator == ',' && wide.any(|line| line.text.contains(", "));
        Ok(list)
    }

    fn skip(&mut self, is_skipped: impl Fn(&Line) -> bool) {
        self.skipped.extend(self.lines.extract_if(.., |line| is_skipped(line)));
    }

    /// Skips a header with whatever stands above it, and keeps only the columns that it calls names.
    fn apply_header(&mut self) {
        let headings =
            |line: &Line| line.cells.iter().map(|it| words::heading(it)).collect::<Vec<_>>();
        let is_header = |line: &Line| headings(line).iter().any(Option::is_some);
        let Some(at) = self.lines.iter().position(is_header) else { return };
        let (header, first) = (headings(&self.lines[at]), self.lines[at].number);
        // A line that looks like a header may not be the list's own: it may be repeated for a second page, below other
        // names, or a column may say "Student" on every line.
        let is_like_header =
            |line: &Line| line.cells.len() >= header.len() && words::title(&line.text).is_none();
        let has_names_above =
            self.lines[..at].iter().filter(|line| is_like_header(line)).count() > 1;
        let headers = self.lines.iter().filter(|line| is_header(line)).count();
        if headers > 2 && headers * 2 > self.lines.len() {
            return;
        }
        if header.len() == 1 || has_names_above {
            self.lines[..at].iter_mut().for_each(|line| line.may_be_title = !has_names_above);
            return self.skip(is_header);
        }
        self.skip(|line| line.number < first || is_header(line));
        // A cell too many means that a separator stands inside a name, and has moved the columns.
        let is_longer = |line: &Line| line.cells.iter().skip(header.len()).any(|it| !it.is_empty());
        if self.lines.iter().any(is_longer) {
            return;
        }
        // If there are columns for "First name" and "Surname", one called "Student" holds a number or repeats them.
        let has_parts =
            header.contains(&Some(Heading::GivenName)) && header.contains(&Some(Heading::Surname));
        for line in &mut self.lines {
            if words::title(&line.text) == Some(Title::Certain) && filled(line) == 1 {
                line.cells.clear();
            }
            let under = |wanted| {
                let cells =
                    header.iter().zip(&line.cells).filter(move |(it, _)| **it == Some(wanted));
                cells.filter_map(|(_, cell)| name_in(cell))
            };
            let parts =
                under(Heading::GivenName).chain(under(Heading::WholeName).filter(|_| !has_parts));
            let name = parts.chain(under(Heading::Surname)).collect::<Vec<_>>().join(" ");
            line.cells = vec![name];
        }
    }

    fn set_titles_aside(&mut self) {
        let count = self.lines.len();
        let is_most = |lines: usize| lines * 2 > count;
        let title = |line: &Line| {
            let is_one_cell =
                filled(line) == 1 || words::title(&line.cells.join(" ")) == Some(Title::Certain);
            words::title(&line.cells.join(" ")).filter(|_| is_one_cell)
        };
        // If most lines look like titles, as in "Pupil 1", "Pupil 2" and so on, then such words do not mark a title.
        let words_tell = !is_most(self.lines.iter().filter(|line| title(line).is_some()).count());
        let is_numbered = |line: &Line| words::without_number(&line.text).len() < line.text.len();
        let is_numbered_list = is_most(self.lines.iter().filter(|line| is_numbered(line)).count());
        let is_table = is_most(self.lines.iter().filter(|line| filled(line) > 1).count())
            && self.separator != ',';
        let stands_out =
            |line: &Line| is_numbered_list && !is_numbered(line) || is_table && filled(line) == 1;

        self.skip(|line| words_tell && title(line) == Some(Title::Certain));
        let is_odd = |line: &Line| stands_out(line) || words_tell && title(line).is_some();
        let top = self.lines.iter().take_while(|line| is_odd(line)).count();
        let bottom = self.lines.iter().rposition(|line| !is_odd(line)).map_or(top, |last| last + 1);
        for (nth, line) in self.lines.iter_mut().enumerate() {
            line.may_be_title |= nth < top || nth >= bottom;
        }
        if let [first, others @ ..] = &mut self.lines[..] {
            first.may_be_title |= is_unlike(first, others);
        }
        if self.lines.iter().all(|line| line.may_be_title) {
            self.lines.iter_mut().for_each(|line| line.may_be_title = false);
        }
    }
}

/// Whether the first line is so unlike the others that it may be a title: a subject above full names, or a year above
/// lines with no digit.
fn is_unlike(first: &Line, others: &[Line]) -> bool {
    let is_one_word = |line: &Line| filled(line) == 1 && !line.text.contains(char::is_whitespace);
    let has_digit = |line: &Line| line.text.contains(char::is_numeric);
    let is_alone = |mark: &dyn Fn(&Line) -> bool| mark(first) && !others.iter().any(mark);
    others.len() >= 3 && is_alone(if is_one_word(first) { &is_one_word } else { &has_digit })
}

fn filled(line: &Line) -> usize {
    line.cells.iter().filter(|cell| !cell.is_empty()).count()
}

/// The text with one kind of line break, space and separator, and without invisible characters.
fn normalised(text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    let plain = text.chars().filter_map(|c| match c {
        '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{1a}' => None,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        '“' | '”' => Some('"'),
        '、' | '،' => Some(','),
        // The full-width forms of ASCII.
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0),
        '\n' | '\t' => Some(c),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    });
    plain.collect()
}

/// A blank line, a rule, or the fence of a block of code.
fn is_decoration(line: &str) -> bool {
    line.trim().starts_with("```")
        || line
            .chars()
            .all(|c| c.is_whitespace() || c.is_ascii_punctuation() || "–—─•…".contains(c))
}

/// Whether the text is UTF-8 that was read as Latin-1, or the other way round.
fn is_garbled(text: &str) -> bool {
    let mut pairs = text.chars().zip(text.chars().skip(1));
    text.contains('\u{fffd}')
        || text.starts_with("ï»¿")
        || pairs.any(|pair| matches!(pair, ('Ã' | 'Â', '\u{80}'..='\u{bf}' | '‘' | '‰' | 'š')))
}

/// The strongest separator that stands inside some line. Columns that are lined up by spaces count
/// as tabs.
fn separator<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> char {
    let aligned = lines.clone().filter(|line| words::without_number(line.trim()).contains("   "));
    let is_most = |count: usize| count * 2 > lines.clone().count();
    let inside = |c: char| lines.clone().filter(|it| it.trim().trim_matches(c).contains(c)).count();
    // Among lines that commas divide, one stray separator of another kind is a part of its cell.
    let is_used = |&c: &char| is_most(inside(c)) || inside(c) > 0 && !is_most(inside(','));
    let written = ['\t', ';', '|'].into_iter().find(is_used);
    written.unwrap_or(if is_most(aligned.count()) { '\t' } else { ',' })
}

/// Each line with its number. A spreadsheet quotes a cell that holds line breaks, and its row stays
/// one line.
fn rows(text: &str) -> Vec<(usize, String)> {
    let has_odd_quotes = |line: &&str| line.matches('"').count() % 2 == 1;
    let opens_cell = |line: &str| {
        let before = line.rsplit_once('"').map_or("", |(before, _)| before);
        before.is_empty() || before.ends_with(['\t', ';', ','])
    };
    let (lines, mut rows, mut at) = (Vec::from_iter(text.lines()), Vec::new(), 0);
    while let Some(line) = lines.get(at) {
        let closed = || lines[at + 1..].iter().take(MAX_BREAKS_IN_A_CELL).position(has_odd_quotes);
        let more = (has_odd_quotes(line) && opens_cell(line)).then(closed).flatten();
        let end = at + more.map_or(1, |more| more + 2);
        rows.push((at + 1, lines[at..end].join(" ")));
        at = end;
    }
    rows
}

fn cells(line: &str, separator: char) -> Vec<String> {
    let aligned: Vec<_> = line.split("   ").map(str::trim).filter(|it| !it.is_empty()).collect();
    let line = match separator {
        '\t' if !line.contains('\t') => aligned.join("\t"),
        '\t' => line.to_owned(),
        _ => line.trim().to_owned(),
    };
    let mut reader = csv::ReaderBuilder::new();
    let mut reader =
        reader.has_headers(false).delimiter(separator as u8).from_reader(line.as_bytes());
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    record.iter().map(|cell| cell.trim().to_owned()).collect()
}

/// A cell without its number, mail address or date. None if nothing of a name is left.
fn name_in(cell: &str) -> Option<String> {
    let is_number = |text: &str| text.chars().all(|c| c.is_numeric() || " .,:/-()%ºª°".contains(c));
    let is_other = |word: &&str| {
        let is_mail =
            word.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.'));
        is_mail || is_number(word) && word.chars().filter(|c| c.is_numeric()).count() > 4
    };
    let words: Vec<_> =
        words::without_number(cell).split_whitespace().filter(|it| !is_other(it)).collect();
    let name = words.join(" ");
    let name = name.trim_matches([' ', ',', ';', '|']);
    let name = name.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(name);
    let is_group = name.starts_with(|c: char| c.is_ascii_digit())
        && words::title(name) == Some(Title::Certain);
    (!is_number(name) && !is_group).then(|| name.to_owned())
}

fn is_one_letter(cell: &str) -> bool {
    cell.len() == 1
}

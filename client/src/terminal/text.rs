//! Text on its way to a terminal, and the few formats that both user interfaces share.

use std::time::Duration;

use cuatro_protocol::{Clock, Code};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The most combining marks on one character. It is enough for any script, and too few to spill
/// over the lines around.
const MAX_MARKS: usize = 3;

/// Text that is safe to print: nothing in it moves the cursor, changes the terminal or reorders the
/// line. Emoji are split into their parts, since terminals agree on the widths of those.
pub fn printable(text: &str) -> String {
    let mut marks = 0;
    let keep = |&c: &char| {
        let reorders = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
            || matches!(c, '\u{2066}'..='\u{2069}');
        let joins = matches!(c, '\u{200d}' | '\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}');
        marks = if c.width() == Some(0) { marks + 1 } else { 0 };
        !c.is_control() && !reorders && !joins && marks <= MAX_MARKS
    };
    text.chars().filter(keep).collect()
}

/// Printable text of at most `width` cells, with an ellipsis where it was cut.
pub fn clip(text: &str, width: usize) -> String {
    let text = printable(text);
    if text.width() <= width {
        return text;
    }
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used < width
    };
    text.chars().take_while(fits).chain((width > 0).then_some('…')).collect()
}

/// A table's rows as lines: words to the left of their column, numbers to the right.
pub fn align(rows: &[Vec<String>]) -> Vec<String> {
    let rows: Vec<Vec<String>> =
        rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
    let column = |index: usize| rows.iter().filter_map(move |row| row.get(index));
    let pad = |(index, cell): (usize, &String)| {
        let widest = column(index).map(|cell| cell.width()).max().unwrap_or(0);
        let gap = " ".repeat(widest - cell.width());
        let numbers = column(index).skip(1).all(|cell| cell.parse::<u64>().is_ok());
        if numbers { gap + cell } else { format!("{cell}{gap}") }
    };
    let line = |row: &Vec<String>| row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ");
    rows.iter().map(|row| line(row).trim_end().into()).collect()
}

/// A code in two halves, to read aloud.
pub fn spaced(code: Code) -> String {
    let (head, tail) = code.as_str().split_at(4);
    format!("{head}-{tail}")
}

/// `2:05`, with tenths in the last ten seconds. Days a move read `2 d 4 h`.
pub fn time_left(left: Duration) -> String {
    match left.as_secs() {
        seconds @ 0..10 => format!("0:0{seconds}.{}", left.subsec_millis() / 100),
        seconds @ 86_400.. => format!("{} d {} h", seconds / 86_400, seconds % 86_400 / 3600),
        seconds @ 14_400.. => format!("{} h {} min", seconds / 3600, seconds % 3600 / 60),
        seconds => format!("{}:{:02}", seconds / 60, seconds % 60),
    }
}

pub fn clock_label(clock: Clock) -> String {
    let initial = match (clock.initial_s / 60, clock.initial_s % 60) {
        (0, seconds) => format!("{seconds} s"),
        (minutes, 0) => format!("{minutes} min"),
        (minutes, seconds) => format!("{minutes} min {seconds} s"),
    };
    format!("{initial} + {} s", clock.increment_s)
}

/// Reads `3+2` (minutes, and seconds a move), `5`, or `30s+1`, within the server's range.
pub fn parse_clock(text: &str) -> Option<Clock> {
    let text = text.replace(' ', "");
    let (initial, increment) = text.split_once('+').unwrap_or((&text, "0"));
    let (minutes, seconds) = match (initial.split_once("min"), initial.ends_with('s')) {
        (Some((minutes, "")), _) => (minutes, "0"),
        (Some(both), _) => both,
        (None, true) => ("0", initial),
        (None, false) => (initial, "0"),
    };
    let seconds = seconds.trim_end_matches('s').parse().ok()?;
    let initial_s = minutes.parse::<u32>().ok()?.checked_mul(60)?.checked_add(seconds)?;
    let clock = Clock::new(initial_s, increment.trim_end_matches('s').parse().ok()?);
    clock.in_range().then_some(clock)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_drives_a_terminal_gets_through() {
        assert_eq!(printable("a\x1b[2J\u{9b}1m\r\n\x07\u{202e}\u{2067}b"), "a[2J1mb");
        assert_eq!(printable("Iñigo 漢字 سارة"), "Iñigo 漢字 سارة");
        assert_eq!(printable(&format!("e{}", "\u{301}".repeat(50))).chars().count(), 4);
    }

    #[test]
    fn clipping_counts_cells() {
        assert_eq!(clip("漢字漢字", 8), "漢字漢字");
        assert_eq!(clip("漢字漢字", 6), "漢字…");
        assert_eq!(clip("abc", 0), "");
    }

    #[test]
    fn clocks_are_read_as_they_are_written() {
        for &clock in Clock::PRESETS {
            assert_eq!(parse_clock(&clock_label(clock)), Some(clock));
        }
        assert_eq!(clock_label(Clock::new(630, 0)), "10 min 30 s + 0 s");
        assert_eq!(parse_clock("10 min 30 s + 0 s"), Some(Clock::new(630, 0)));
        assert_eq!(parse_clock("3+2"), Some(Clock::new(180, 2)));
        assert_eq!(parse_clock("5"), Some(Clock::new(300, 0)));
        for text in ["", "0", "3+", "-1", "181", "1+181", "99999999", "soon"] {
            assert_eq!(parse_clock(text), None, "{text}");
        }
    }
}

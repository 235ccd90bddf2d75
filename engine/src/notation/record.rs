//! Game records in the manner of PGN: lines such as `[First "Ana"]`, and then the moves.

use super::{Cause, Unreadable};

pub struct Record<'a> {
    /// Each tag's name and value. A value is any text, such as a player's name, and never moves.
    tags: Vec<(&'a str, &'a str)>,
    rest: &'a [&'a str],
}

fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().strip_prefix('[')?.strip_suffix("\"]")?.split_once(" \"")?;
    let is_word = name.chars().all(|c| c.is_alphanumeric() || c == '_');
    (is_word && name.starts_with(char::is_alphabetic)).then_some((name, value))
}

impl<'a> Record<'a> {
    /// None unless `lines` start with a tag.
    pub fn find(lines: &'a [&'a str]) -> Option<Self> {
        let tags: Vec<_> = lines.iter().map_while(|line| tag(line)).collect();
        (!tags.is_empty()).then(|| Self { rest: &lines[tags.len()..], tags })
    }

    fn value(&self, wanted: &str) -> Option<String> {
        let (_, value) = self.tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
        Some(value.trim().to_lowercase())
    }

    pub fn board_name(&self) -> Option<String> {
        self.value("Board").filter(|name| name.contains(['x', '×']))
    }

    pub fn seat_two_started(&self) -> bool {
        self.value("Starter").is_some_and(|it| ["striped", "yellow", "2"].contains(&it.as_str()))
    }

    /// The text of its moves. More tags after them are another record's.
    pub fn moves(&self) -> Result<String, Unreadable> {
        if self.rest.iter().any(|line| tag(line).is_some()) {
            return Err(Cause::SeveralPositions.into());
        }
        Ok(self.rest.join("\n"))
    }
}

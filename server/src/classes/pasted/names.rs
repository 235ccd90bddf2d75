//! Turns a name as a register writes it into one that fits a player.

use cuatro_protocol::MAX_NAME_CHARS;
use unicode_segmentation::UnicodeSegmentation;

use crate::base::names::{clean, clean_up_to};

/// These stay in small letters inside a name, and give no initial.
const PARTICLES: [&str; 12] =
    ["de", "del", "la", "las", "los", "y", "da", "do", "dos", "van", "von", "der"];
/// More words than this are a sentence, or several pupils.
const MAX_WORDS: usize = 6;
const LONGEST_WHOLE_NAME: usize = 80;

/// "García López, Ana" becomes "Ana García López".
pub fn given_name_first(cell: &str) -> String {
    match cell.split_once(',') {
        Some((surname, given)) => format!("{} {}", given.trim(), surname.trim()),
        None => cell.to_owned(),
    }
}

/// The end of "Ana, Luis y Eva" holds two names.
pub fn split_at_and(cell: &str) -> Vec<String> {
    let padded = format!(" {}", cell.trim_end_matches('.'));
    let halves = [" y ", " e ", " and ", " & "].iter().find_map(|and| padded.split_once(and));
    let names = halves.map_or(vec![padded.as_str()], |(one, other)| vec![one, other]);
    names.into_iter().map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

fn is_particle(word: &str) -> bool {
    PARTICLES.contains(&word.to_lowercase().as_str())
}

/// Gives a clean name and whether it had to be shortened, or the reason why the text is not a name.
pub fn fit(whole: &str) -> Result<(String, bool), String> {
    let whole = clean_up_to(LONGEST_WHOLE_NAME, whole).map_err(|failure| failure.message)?;
    let is_written_name = whole.chars().all(|c| c.is_alphabetic() || " -'’.".contains(c));
    let mut words: Vec<_> = whole.split(' ').map(str::to_owned).collect();
    let has_list_number = words.iter().any(|word| {
        word.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u8>().is_ok())
    });
    let is_long = words.iter().filter(|word| !is_particle(word)).count() > MAX_WORDS;
    if is_long || has_list_number || whole.contains([',', ';', '|']) {
        return Err("This is not one name. Put each pupil on a line of their own.".to_owned());
    }
    // A name of two capitals, such as "AJ", is left as it is.
    if is_written_name && whole.chars().count() > 2 {
        for (nth, word) in words.iter_mut().enumerate() {
            if !word.chars().any(char::is_lowercase)
                && (word.len() > 2 || whole == whole.to_uppercase())
            {
                *word = if nth > 0 && is_particle(word) {
                    word.to_lowercase()
                } else {
                    capitalised(word)
                };
            }
        }
    }
    let is_shortened = !fits(&words);
    shorten(&mut words);
    clean(&words.join(" ")).map(|name| (name, is_shortened)).map_err(|failure| failure.message)
}

fn fits(words: &[String]) -> bool {
    words.join(" ").graphemes(true).count() <= MAX_NAME_CHARS
}

/// From the end, words become initials and lose their particles. If that is not enough, initials go.
fn shorten(words: &mut Vec<String>) {
    let mut nth = words.len() - 1;
    while nth > 0 && !fits(words) {
        words[nth] = words[nth].graphemes(true).take(1).chain(["."]).collect();
        nth -= 1;
        while nth > 0 && is_particle(&words[nth]) {
            words.remove(nth);
            nth -= 1;
        }
    }
    while !fits(words) && words.len() > 1 {
        words.pop();
    }
}

/// "O'BRIEN-DÍAZ" becomes "O'Brien-Díaz".
fn capitalised(word: &str) -> String {
    let parts = word.split_inclusive(['-', '\'', '’', '.']).map(|part| {
        let mut letters = part.chars();
        letters.next().map(String::from).unwrap_or_default() + &letters.as_str().to_lowercase()
    });
    parts.collect()
}

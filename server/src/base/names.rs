//! Players' names. They may be in any script, but may hold nothing that disturbs the text around them.

use cuatro_protocol::{ErrorCode, Failure, MAX_NAME_CHARS};

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use unicode_segmentation::UnicodeSegmentation;

/// Enough for the longest joined emoji, but not for a letter with dozens of stacked accents.
const MAX_CODE_POINTS_A_CHAR: usize = 10;
const MAX_MARKS_A_CHAR: usize = 5;

/// Written alike in Spanish and English.
const ANIMALS: &[&str] = &[
    "Alpaca", "Cobra", "Coyote", "Dingo", "Gecko", "Iguana", "Impala", "Jaguar", "Kiwi", "Koala",
    "Llama", "Okapi", "Orca", "Panda", "Puma", "Quetzal",
];

pub fn random() -> String {
    made_up(rand::random())
}

/// An animal and a number, chosen by the random number `lot`.
pub fn made_up(lot: u64) -> String {
    let animals = ANIMALS.len() as u64;
    format!("{} {}", ANIMALS[(lot % animals) as usize], 10 + lot / animals % 90)
}

/// The name as it is stored: composed (NFC), trimmed, with single spaces.
pub fn clean(typed: &str) -> Result<String, Failure> {
    clean_up_to(MAX_NAME_CHARS, typed)
}

pub fn clean_up_to(longest: usize, typed: &str) -> Result<String, Failure> {
    let refuse = |why: &str| Err(Failure::new(ErrorCode::BadName, why));
    if typed.chars().any(controls_text) {
        return refuse("A name cannot hold control or direction characters.");
    }
    let name: String = typed.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
    if name.chars().all(is_blank) {
        return refuse("A name cannot be empty.");
    }
    if name.graphemes(true).count() > longest {
        return refuse(&format!("A name has at most {longest} characters."));
    }
    if name.graphemes(true).any(is_overloaded) {
        return refuse("A character of this name carries too many marks.");
    }
    Ok(name)
}

fn controls_text(c: char) -> bool {
    // These are the line and paragraph separators, and the characters that change the direction of text.
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{206f}')
}

/// Whether the character draws nothing by itself. Joiners are blank, but are allowed in a name that has something
/// visible.
pub fn is_blank(c: char) -> bool {
    c == ' '
        || is_combining_mark(c)
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}' | '\u{2800}')
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}' | '\u{3164}')
        || matches!(c, '\u{feff}' | '\u{ffa0}' | '\u{e0000}'..='\u{e007f}')
}

fn is_overloaded(grapheme: &str) -> bool {
    grapheme.chars().count() > MAX_CODE_POINTS_A_CHAR
        || grapheme.chars().filter(|&c| is_combining_mark(c)).count() > MAX_MARKS_A_CHAR
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn names_of_any_language_pass_unchanged() {
        let family = "👨‍👩‍👧‍👦".repeat(20);
        for name in ["Ana", "O'Neil", "<img src=x>", "محمد علي", "علی‌رضا", "लक्ष्मी", "美咲", &family]
        {
            assert_eq!(clean(name).as_deref(), Ok(name));
        }
    }

    #[test]
    fn names_are_composed_and_trimmed() {
        assert_eq!(clean("  Jose\u{301} \u{a0} Luis ").as_deref(), Ok("José Luis"));
    }

    #[test]
    fn what_could_break_a_screen_is_refused() {
        let (long, tower) = ("x".repeat(21), format!("x{}", "\u{301}".repeat(8)));
        for name in
            ["", "  ", "\u{200b}", "a\nb", "\x1b[2J", "a\u{9b}", "a\u{202e}b", &long, &tower]
        {
            assert_eq!(
                clean(name).map_err(|failure| failure.code),
                Err(ErrorCode::BadName),
                "{name:?}"
            );
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), cases: 2000, ..Default::default() })]

        #[test]
        fn a_clean_name_stays_as_it_is(typed in "(?s).{0,24}|[a-e \u{300}-\u{303}\u{200d}\u{202e}]{0,30}") {
            if let Ok(name) = clean(&typed) {
                prop_assert!(!name.chars().any(controls_text));
                prop_assert_eq!(clean(&name), Ok(name));
            }
        }
    }
}

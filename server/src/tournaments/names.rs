//! Entrants' names: which count as the same, and those that the server makes up.

use cuatro_protocol::{Failure, MAX_NAME_CHARS, tournament::MAX_TITLE_CHARS};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::base::names::{clean_up_to, is_blank};

/// Written alike in Spanish and English, and none of them a playground insult.
const ANIMALS: &[&str] = &[
    "Alpaca",
    "Anaconda",
    "Armadillo",
    "Barracuda",
    "Beluga",
    "Boa",
    "Caracal",
    "Chinchilla",
    "Cobra",
    "Coral",
    "Coyote",
    "Dingo",
    "Gecko",
    "Ibis",
    "Iguana",
    "Impala",
    "Jaguar",
    "Kiwi",
    "Koala",
    "Llama",
    "Manta",
    "Marlin",
    "Mustang",
    "Okapi",
    "Orca",
    "Panda",
    "Puma",
    "Quetzal",
    "Quokka",
    "Tapir",
    "Wombat",
    "Yak",
];

/// A tournament's own name, as it is stored.
pub fn title(typed: &str) -> Result<String, Failure> {
    clean_up_to(MAX_TITLE_CHARS, typed)
}

/// A key that is equal for names that a class would take for the same. Case, accents and spacing do not count.
pub fn key(name: &str) -> String {
    let is_accent = |c: char| matches!(c, '\u{300}'..='\u{36f}' | '\u{fe00}'..='\u{fe0f}');
    // In many scripts a mark is a vowel, and tells two names apart.
    let counts = |&c: &char| !is_accent(c) && (c.is_alphanumeric() || !is_blank(c));
    name.nfkd().filter(counts).flat_map(char::to_lowercase).collect()
}

/// An animal, chosen by `lot`. It has a number once every animal is taken.
pub fn generated(lot: u64, is_free: impl Fn(&str) -> bool) -> String {
    let first = (lot % ANIMALS.len() as u64) as usize;
    let mut animals = ANIMALS.iter().cycle().skip(first).take(ANIMALS.len());
    numbered(animals.find(|animal| is_free(animal)).unwrap_or(&ANIMALS[first]), is_free)
}

/// The name, with the lowest number that makes it free, if it needs one.
pub fn numbered(name: &str, is_free: impl Fn(&str) -> bool) -> String {
    let (mut candidate, mut number) = (name.to_owned(), 1);
    while !is_free(&candidate) {
        number += 1;
        let suffix = format!(" {number}");
        let stem: String = name.graphemes(true).take(MAX_NAME_CHARS - suffix.len()).collect();
        candidate = format!("{}{suffix}", stem.trim_end());
    }
    candidate
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::base::{names::clean, rude::is_rude};

    #[test]
    fn case_accents_and_spacing_do_not_make_another_name() {
        for same in ["maria jose", "MARÍA JOSÉ", "MaríaJosé", "Ma\u{200b}ría José", "Ｍaría José"]
        {
            assert_eq!(key(same), key("María José"), "{same}");
        }
        assert_ne!(key("Ana 2"), key("Ana"));
        assert_ne!(key("कमल"), key("कमला"));
        assert_ne!(key("🐼"), key("🐨"));
    }

    #[test]
    fn a_thousand_generated_names_are_different_and_fit_to_show() {
        let mut taken = HashSet::new();
        for lot in 0..1000 {
            let name = generated(lot * 7, |name| !taken.contains(&key(name)));
            assert_eq!(clean(&name).as_ref(), Ok(&name));
            assert!(!is_rude(&name), "{name}");
            assert!(taken.insert(key(&name)), "{name}");
        }
    }

    #[test]
    fn a_number_never_makes_a_name_too_long() {
        let long = "x".repeat(MAX_NAME_CHARS);
        assert_eq!(numbered(&long, |name| name != long), format!("{} 2", &long[2..]));
    }
}

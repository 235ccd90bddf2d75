//! A key as people read and type it.

use std::sync::Arc;

use cuatro_protocol::{Code, ErrorCode, Failure, keys::IssuedKey};
use rand::seq::IndexedRandom;
use unicode_normalization::UnicodeNormalization;

use crate::{
    base::ids::{Digest, digest},
    net::{Answer, Caller, http::qr_svg},
};

/// 16 characters from a code's alphabet of 31 hold 79 bits.
const KEY_LENGTH: usize = 16;
/// 12 of these 18 characters hold 50 bits.
const CARD_LENGTH: usize = 12;
/// A card's alphabet leaves out the characters that a child mixes up (2 Z, 5 S, 6 G, 8 B, U V, Q). It has no vowels, so
/// no card spells a word.
const CARD_ALPHABET: &str = "3479CDFHJKMNPRTWXY";
const GROUP: usize = 4;

/// A key in capitals, without separators. It has no `Debug`, so it cannot reach a log.
#[derive(Clone)]
pub struct Key(Arc<str>);

impl Key {
    pub fn random() -> Self {
        Self::draw(Code::ALPHABET, KEY_LENGTH)
    }

    /// A pupil's card.
    pub fn random_card() -> Self {
        Self::draw(CARD_ALPHABET, CARD_LENGTH)
    }

    fn draw(alphabet: &str, length: usize) -> Self {
        let mut rng = rand::rng();
        let characters = (0..length).filter_map(|_| alphabet.as_bytes().choose(&mut rng));
        Self(characters.map(|&byte| char::from(byte)).collect::<String>().into())
    }

    /// Reads a key or its link as it was typed or pasted. The refusal never repeats the text.
    pub fn parse(typed: &str) -> Result<Self, Failure> {
        let typed = typed.rsplit_once('#').map_or(typed, |(_, fragment)| fragment);
        let key = typed.nfkc().filter(|c| c.is_alphanumeric()).collect::<String>();
        let (key, length) = (key.to_ascii_uppercase(), key.chars().count());
        let fault = if ![KEY_LENGTH, CARD_LENGTH].contains(&length) {
            format!(
                "A key has {KEY_LENGTH} letters and digits, and a pupil's card {CARD_LENGTH}. That has {length}."
            )
        } else if !key.chars().all(|c| Code::ALPHABET.contains(c)) {
            "A key has only the letters A to Z and digits, and never 0, O, 1, I or L.".to_owned()
        } else {
            return Ok(Self(key.into()));
        };
        Err(Failure::new(ErrorCode::UnknownKey, fault))
    }

    pub fn is_card(&self) -> bool {
        self.0.len() == CARD_LENGTH
    }

    pub(super) fn digest(&self) -> Digest {
        digest("key", &[self.0.as_bytes()])
    }

    /// The key in groups of four, such as `K7QM-2XPD-9WTA-4HNC`.
    pub fn reveal(&self) -> String {
        let starts = (0..self.0.len()).step_by(GROUP);
        starts.map(|start| &self.0[start..start + GROUP]).collect::<Vec<_>>().join("-")
    }

    /// The key with its link and QR code, for the address at which `caller` has reached this server.
    pub fn to_show(&self, caller: &Caller) -> Answer<IssuedKey> {
        let key = self.reveal();
        let url = format!("{}/key#{key}", caller.site().root);
        Ok(IssuedKey { qr_svg: qr_svg(&url)?, key, url })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_has_70_bits_and_a_card_44() {
        let bits = |alphabet: &str, key: Key| (alphabet.len() as f64).log2() * key.0.len() as f64;
        assert!(bits(Code::ALPHABET, Key::random()) >= 70.0);
        assert!(bits(CARD_ALPHABET, Key::random_card()) >= 44.0);
        assert!(Key::parse(&Key::random_card().reveal()).is_ok_and(|card| card.is_card()));
    }

    #[test]
    fn a_key_is_read_however_it_was_typed_or_pasted() {
        for typed in [
            "k7qm2xpd9wta4hnc",
            " K7QM 2XPD\u{a0}9WTA\t4HNC\r\n",
            "\u{feff}“K7QM–2XPD—9WTA‑4HNC”.",
            "Ｋ７ＱＭ－２ＸＰＤ－９ＷＴＡ－４ＨＮＣ",
            "\u{200e}K7QM_2XPD.9WTA\u{200b}4HNC",
            "https://example.org/games/key#K7QM-2XPD-9WTA-4HNC",
        ] {
            assert_eq!(Key::parse(typed).unwrap().reveal(), "K7QM-2XPD-9WTA-4HNC", "{typed}");
        }
    }

    #[test]
    fn a_refusal_names_the_cause() {
        for (typed, cause) in [
            ("", "That has 0"),
            ("K7QM-2XPD-9W", "That has 10"),
            ("K7QM-2XPD-9WTA-4HN0", "never 0"),
            ("K7QM-2XPD-9WTA-4HNÑ", "A to Z"),
        ] {
            assert!(Key::parse(typed).err().unwrap().message.contains(cause), "{typed}");
        }
    }
}

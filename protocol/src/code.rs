//! The codes of rooms and pairings, made to be read aloud.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const LENGTH: usize = 8;

/// Eight characters that name a room or a pairing.
///
/// ```
/// use cuatro_protocol::Code;
///
/// let code: Code = "k7qm-2xpd".parse().unwrap();
/// assert_eq!(code.as_str(), "K7QM2XPD");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code([u8; LENGTH]);

/// The text is not a [`Code`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a code is 8 letters and digits, like K7QM-2XPD")]
#[non_exhaustive]
pub struct BadCode;

impl Code {
    /// The characters of a code: no 0 or O, and no 1, I or L.
    pub const ALPHABET: &str = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";

    /// Internal: a code from `below(n)`, a source of numbers under `n`.
    #[doc(hidden)]
    pub fn draw(mut below: impl FnMut(usize) -> usize) -> Self {
        let alphabet = Self::ALPHABET.as_bytes();
        Self(std::array::from_fn(|_| alphabet[below(alphabet.len())]))
    }

    /// The code in capitals, without separators.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("the alphabet is ASCII")
    }
}

impl Default for Code {
    fn default() -> Self {
        Self::draw(|_| 0)
    }
}

impl FromStr for Code {
    type Err = BadCode;

    /// Reads any letter case, and ignores spaces and hyphens.
    fn from_str(text: &str) -> Result<Self, BadCode> {
        // Phones and word processors turn a hyphen into one of the dashes.
        let separator = |c: char| c.is_whitespace() || matches!(c, '-' | '\u{2010}'..='\u{2015}');
        let mut letters = text.chars().filter(|&c| !separator(c)).map(|c| c.to_ascii_uppercase());
        let mut code = [0; LENGTH];
        for slot in &mut code {
            *slot = letters.next().filter(|&c| Self::ALPHABET.contains(c)).ok_or(BadCode)? as u8;
        }
        if letters.next().is_some() { Err(BadCode) } else { Ok(Self(code)) }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Code {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

described_as!(Code, "string", { "type": "string", "pattern": "^[2-9A-HJKMNP-Z]{8}$" });

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), ..Default::default() })]

        #[test]
        fn case_and_separators_do_not_matter(text in "([ -]?[2-9a-hjkmnp-zA-HJKMNP-Z]){8} ?") {
            let plain = text.replace([' ', '-'], "").to_uppercase();
            prop_assert_eq!(text.parse::<Code>().unwrap().to_string(), plain);
        }

        #[test]
        fn whatever_is_accepted_is_a_code(text in "\\PC{0,12}|[0-9A-Zİıſ]{7,9}") {
            if let Ok(code) = text.parse::<Code>() {
                prop_assert!(code.as_str().chars().all(|c| Code::ALPHABET.contains(c)));
                prop_assert_eq!(code.as_str().parse(), Ok(code));
            }
        }
    }

    #[test]
    fn look_alikes_and_wrong_lengths_are_refused() {
        for text in ["", "K7QM2XP", "K7QM2XPDD", "K7QM2XP0", "K7QM2XPO", "K7QM2XP1", "K7QM2XPI"] {
            assert_eq!(text.parse::<Code>(), Err(BadCode), "{text}");
        }
    }
}

//! Everything that the client says, in English and Spanish.

/// A method of [`Lang`] for each phrase. A translation that leaves out a value does not compile.
macro_rules! phrases {
    ($($name:ident $(($($value:ident),+))? = $english:literal, $spanish:literal;)+) => {
        #[allow(missing_docs, reason = "a phrase is its own description")]
        impl super::Lang {
            $(pub fn $name(self $($(, $value: impl std::fmt::Display)+)?) -> String {
                match self {
                    Self::English => format!($english $($(, $value = $value)+)?),
                    Self::Spanish => format!($spanish $($(, $value = $value)+)?),
                }
            })+
        }
    };
}

mod boards;
mod coach;
mod endings;
mod game;
mod help;
mod keys;
mod menus;
mod problems;
mod tournament;

pub use self::coach::spelled;

/// The language of the interface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lang {
    /// English.
    English,
    /// Spanish.
    Spanish,
}

impl Lang {
    /// The first of the user's languages that we speak, or else English.
    pub fn from_locale() -> Self {
        sys_locale::get_locales().find_map(|tag| Self::from_tag(&tag)).unwrap_or(Self::English)
    }

    /// Reads a tag such as `es`, `es-MX` or `en_GB.UTF-8`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        match tag.split(['-', '_', '.']).next()?.to_ascii_lowercase().as_str() {
            "en" | "c" | "posix" => Some(Self::English),
            "es" => Some(Self::Spanish),
            _ => None,
        }
    }
}

/// A yes in either language, since keyboards and habits are not always the locale's.
pub fn is_yes(answer: &str) -> bool {
    matches!(answer.trim().to_lowercase().as_str(), "y" | "yes" | "s" | "si" | "sí")
}

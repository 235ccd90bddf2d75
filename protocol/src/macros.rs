//! The three shapes that every type on the wire takes.

/// A JSON object that may gain fields, so only this workspace's crates may write it as a literal.
macro_rules! record {
    ($($(#[$meta:meta])* pub struct $name:ident { $($fields:tt)* })*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
        #[cfg_attr(not(feature = "literals"), non_exhaustive)]
        $(#[$meta])*
        pub struct $name { $($fields)* }
    )*};
}

/// Completes a record that derives serde's functions with `remote`: after it is read, its `scores`
/// are filled from `column_scores`. Programs written for 7 × 6 rely on that array of seven.
macro_rules! with_classic_scores {
    ($($name:ident),*) => {$(
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Self::serialize(self, serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let read = Self::deserialize(deserializer)?;
                Ok(Self { scores: read.column_scores[..].try_into().unwrap_or_default(), ..read })
            }
        }
    )*};
}

/// The messages that travel one way on a socket, told apart by `type`.
macro_rules! messages {
    ($(#[$meta:meta])* pub enum $name:ident { $($variants:tt)* }) => {
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
        #[serde(tag = "type", rename_all = "snake_case")]
        #[non_exhaustive]
        $(#[$meta])*
        pub enum $name {
            $($variants)*
            /// A type that this version does not know.
            #[serde(other)]
            #[cfg_attr(test, ts(skip), schemars(skip))]
            Unknown,
        }
    };
}

/// A set of words that may gain members.
macro_rules! open_set {
    ($(#[doc = $doc:literal])+ pub enum $name:ident {
        $($(#[$meta:meta])* $variant:ident = $word:literal,)+
    }) => {
        $(#[doc = $doc])+
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$meta])* #[serde(rename = $word)] $variant,)+
            /// A value that this version does not know.
            #[default]
            #[serde(other, rename = "unknown")]
            Unknown,
        }

        impl $name {
            /// Every value that this version knows.
            pub const KNOWN: &[Self] = &[$(Self::$variant),+];

            /// The word on the wire.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                    Self::Unknown => "unknown",
                }
            }

            /// The value for a word, or `Unknown`.
            pub fn from_word(word: &str) -> Self {
                match word {
                    $($word => Self::$variant,)+
                    _ => Self::Unknown,
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        described_as!(
            $name,
            concat!($("\"", $word, "\" | ",)+ "(string & {})"),
            {
                "description": concat!($($doc),+).trim(),
                "type": "string",
                "examples": [$($word),+],
            }
        );
    };
}

/// Gives a type whose JSON is not derived its TypeScript type and its schema.
macro_rules! described_as {
    ($name:ident, $typescript:expr, $schema:tt) => {
        #[cfg(test)]
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }
            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }

        #[cfg(test)]
        impl ts_rs::TS for $name {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;
            fn name(_: &ts_rs::Config) -> String {
                stringify!($name).into()
            }
            fn inline(_: &ts_rs::Config) -> String {
                $typescript.into()
            }
            fn decl(_: &ts_rs::Config) -> String {
                format!("type {} = {};", stringify!($name), $typescript)
            }
            fn output_path() -> Option<std::path::PathBuf> {
                Some(stringify!($name).into())
            }
        }
    };
}

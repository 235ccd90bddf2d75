//! A statement with its values, written once for both databases.

use std::{borrow::Cow, fmt::Write};

use cuatro_protocol::Code;

use crate::base::ids::{Digest, PlayerId, RoomId};

/// `sql!("SELECT name FROM players WHERE id = $1", player)`.
macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => {
        $crate::store::Sql::new($text, vec![$($crate::store::Value::from($value)),*])
    };
}
pub(crate) use sql;

#[derive(Clone, Debug)]
pub struct Sql {
    /// Its values are `$1`, `$2` and so on, and it holds no other dollar sign.
    pub(super) text: Cow<'static, str>,
    pub(super) values: Vec<Value>,
    pub(super) required: bool,
}

impl Sql {
    pub fn new(text: impl Into<Cow<'static, str>>, values: Vec<Value>) -> Self {
        Self { text: text.into(), values, required: false }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// If it changes no row, the write that it is a part of stores nothing.
    pub fn required(self) -> Self {
        Self { required: true, ..self }
    }

    /// Puts `values` in place of each `($list)`, as in `WHERE id IN ($list)`. At most a few thousand.
    pub fn with_list(mut self, values: impl IntoIterator<Item: Into<Value>>) -> Self {
        let mut list = String::new();
        for value in values {
            self.values.push(value.into());
            let _ = write!(list, ",${}", self.values.len());
        }
        // PostgreSQL refuses an empty list. `IN (NULL)` matches no row, but so does `NOT IN (NULL)`.
        self.text = self.text.replace("$list", list.strip_prefix(',').unwrap_or("NULL")).into();
        self
    }
}

/// A null keeps its type, which PostgreSQL needs.
#[derive(Clone, Debug)]
pub enum Value {
    Integer(Option<i64>),
    Real(Option<f64>),
    Boolean(Option<bool>),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
}

/// PostgreSQL refuses a NUL in text, and SQLite's string functions stop at one. With U+FFFD in its
/// place, both databases store the same thing and find the same rows.
fn storable(text: impl Into<String>) -> String {
    let text = text.into();
    if text.contains('\0') { text.replace('\0', "\u{fffd}") } else { text }
}

macro_rules! values {
    ($($rust:ty => $variant:ident($convert:expr),)*) => {$(
        impl From<$rust> for Value {
            fn from(value: $rust) -> Self {
                Some(value).into()
            }
        }

        impl From<Option<$rust>> for Value {
            fn from(value: Option<$rust>) -> Self {
                Self::$variant(value.map($convert))
            }
        }
    )*};
}

values! {
    i64 => Integer(i64::from),
    i32 => Integer(i64::from),
    u32 => Integer(i64::from),
    u8 => Integer(i64::from),
    u64 => Integer(|number| number.try_into().unwrap_or(i64::MAX)),
    PlayerId => Integer(|player| player.0),
    RoomId => Integer(|room| room.0),
    f64 => Real(f64::from),
    bool => Boolean(bool::from),
    String => Text(storable),
    &str => Text(storable),
    &String => Text(storable),
    Code => Text(|code| code.as_str().to_owned()),
    Vec<u8> => Bytes(Vec::from),
    Digest => Bytes(Vec::from),
}

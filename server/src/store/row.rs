//! Reading a row into Rust values, alike from both databases.

use cuatro_protocol::Code;
use serde::de::DeserializeOwned;

use super::{StoreError, StoreResult};
use crate::base::ids::{Digest, PlayerId, RoomId};

pub type Row = Vec<Cell>;

/// A boolean comes as the integer 0 or 1.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Null,
    Integer(i64),
    Real(f64),
    Text(String),
    Bytes(Vec<u8>),
}

pub trait FromCell: Sized {
    fn from_cell(cell: Cell) -> StoreResult<Self>;
}

pub trait FromRow: Sized {
    fn from_row(row: Row) -> StoreResult<Self>;
}

/// A column of JSON text.
pub struct Json<T>(pub T);

impl<T: DeserializeOwned> FromCell for Json<T> {
    fn from_cell(cell: Cell) -> StoreResult<Self> {
        Ok(Self(serde_json::from_str(&String::from_cell(cell)?)?))
    }
}

impl<T: FromCell> FromCell for Option<T> {
    fn from_cell(cell: Cell) -> StoreResult<Self> {
        (cell != Cell::Null).then(|| T::from_cell(cell)).transpose()
    }
}

macro_rules! cells {
    ($($rust:ty: $pattern:pat => $convert:expr,)*) => {$(
        impl FromCell for $rust {
            fn from_cell(cell: Cell) -> StoreResult<Self> {
                let value = if let $pattern = cell { $convert } else { None };
                value.ok_or_else(|| StoreError::damaged(concat!("a column is no ", stringify!($rust))))
            }
        }
    )*};
}

cells! {
    i64: Cell::Integer(number) => Some(number),
    i32: Cell::Integer(number) => number.try_into().ok(),
    u64: Cell::Integer(number) => number.try_into().ok(),
    u32: Cell::Integer(number) => number.try_into().ok(),
    u8: Cell::Integer(number) => number.try_into().ok(),
    bool: Cell::Integer(number) => Some(number != 0),
    PlayerId: Cell::Integer(number) => Some(PlayerId(number)),
    RoomId: Cell::Integer(number) => Some(RoomId(number)),
    f64: Cell::Real(number) => Some(number),
    String: Cell::Text(text) => Some(text),
    Code: Cell::Text(text) => text.parse().ok(),
    Vec<u8>: Cell::Bytes(bytes) => Some(bytes),
    Digest: Cell::Bytes(bytes) => bytes.try_into().ok(),
}

impl<T: FromCell> FromRow for T {
    fn from_row(row: Row) -> StoreResult<Self> {
        <(T,)>::from_row(row).map(|(only,)| only)
    }
}

/// Implements [`FromRow`] for the tuple of all these types, and for each shorter one.
macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: FromCell, $($rest: FromCell),*> FromRow for ($first, $($rest,)*) {
            fn from_row(row: Row) -> StoreResult<Self> {
                let mut cells = row.into_iter();
                let mut next = || cells.next().ok_or_else(|| StoreError::Other("a column is missing".into()));
                Ok(($first::from_cell(next()?)?, $($rest::from_cell(next()?)?,)*))
            }
        }
        tuples!($($rest)*);
    };
}

tuples!(A B C D E F G H I J K L);

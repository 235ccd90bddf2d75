//! Moving a single server's data into a cluster's database, all of it or none.

use std::{pin::pin, time::Duration};

use futures::TryStreamExt;
use rusqlite::Connection;
use sha2::{Digest, Sha256};
use tokio_postgres::{
    Row, Transaction,
    binary_copy::BinaryCopyInWriter,
    types::{ToSql, Type},
};

use self::Kind::{Bytes, Flag, Number, Text};
use super::{address::Address, pool::Pool, schema};
use crate::store::{StoreError, Stored};

const CONNECTING: Duration = Duration::from_secs(10);
/// Rows between two reports.
const STRIDE: u64 = 10_000;

/// How far a copy has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// False while the table is written, and true while it is read back.
    pub verifying: bool,
    /// The table's name.
    pub table: &'static str,
    /// Its rows so far.
    pub done: u64,
    /// Its rows in all.
    pub total: u64,
}

#[derive(Clone, Copy)]
enum Kind {
    Number,
    Flag,
    Text,
    Bytes,
}

pub(super) struct Table {
    pub name: &'static str,
    columns: &'static [(&'static str, Kind)],
}

/// Players first, since the others refer to them. `once` lasts a minute, and stays behind.
#[rustfmt::skip]
pub(super) const TABLES: &[Table] = &[
    Table { name: "players", columns: &[
        ("id", Number), ("name", Text), ("leaderboard", Flag), ("created_ms", Number),
        ("seen_ms", Number), ("kept", Flag),
    ] },
    Table { name: "tokens", columns: &[("digest", Bytes), ("player", Number), ("created_ms", Number)] },
    Table { name: "pairings", columns: &[
        ("digest", Bytes), ("player", Number), ("expires_ms", Number), ("used", Flag),
    ] },
    Table { name: "rooms", columns: &[
        ("id", Number), ("seq", Number), ("slot", Text), ("code", Text), ("watch_code", Text),
        ("person1", Number), ("person2", Number), ("open", Flag), ("ticking", Flag),
        ("expires_ms", Number), ("snapshot", Text),
    ] },
    Table { name: "games", columns: &[
        ("number", Number), ("id", Text), ("person1", Number), ("person2", Number),
        ("aborted", Flag), ("record", Text), ("review", Text),
    ] },
    Table { name: "stats", columns: &[
        ("player", Number), ("level", Text), ("played", Number), ("wins", Number), ("draws", Number),
        ("streak", Number), ("best_streak", Number), ("best_score", Number), ("total_score", Number),
        ("reached_ms", Number), ("leaderboard", Flag),
    ] },
];

/// Gives the number of rows. Nothing is committed until every table has been read back.
pub async fn copy(source: &Connection, url: &str, mut report: impl FnMut(Progress)) -> Stored<u64> {
    let address = Address::parse(url)?;
    let connect = async {
        let connection = Pool::new(&address, 1, CONNECTING).connection().await?;
        schema::migrate(&connection).await?;
        Ok(connection)
    };
    let mut connection = connect.await.map_err(|error| address.blame(error))?;
    let target = connection.transaction().await?;
    // Before the locks too, which would stall a cluster that was named by mistake.
    ensure_empty(&target).await?;
    let names: Vec<_> = TABLES.iter().map(|table| table.name).collect();
    target.batch_execute(&format!("LOCK TABLE {}", names.join(", "))).await?;
    ensure_empty(&target).await?;

    let mut rows = 0;
    for table in TABLES {
        let count = format!("SELECT count(*) FROM {}", table.name);
        let total = source.query_row(&count, (), |row| row.get::<_, i64>(0))? as u64;
        let mut tell = |verifying, done| {
            if done % STRIDE == 0 || done == total {
                report(Progress { verifying, table: table.name, done, total });
            }
        };
        let sent = table.write(source, &target, |done| tell(false, done)).await?;
        let stored = table.read_back(&target, |done| tell(true, done)).await?;
        if stored != sent || stored.rows != total {
            let table = table.name;
            return Err(StoreError(format!(
                "the table `{table}` did not come back as it was sent"
            )));
        }
        rows += total;
    }
    // The planner would take the tables for empty until autovacuum came round.
    target
        .batch_execute(&format!(
            "SELECT setval(pg_get_serial_sequence('rooms', 'id'), max(id)) FROM rooms;
             SELECT setval(pg_get_serial_sequence('games', 'number'), max(number)) FROM games;
             ANALYZE {}",
            names.join(", ")
        ))
        .await?;
    target.commit().await?;
    Ok(rows)
}

async fn ensure_empty(target: &Transaction<'_>) -> Stored<()> {
    for table in TABLES.iter().map(|table| table.name).chain(["live_nodes"]) {
        if !target.query_typed(&format!("SELECT FROM {table} LIMIT 1"), &[]).await?.is_empty() {
            let why =
                "the database is not empty; copy into a new one, before any node starts on it";
            return Err(StoreError(why.into()));
        }
    }
    Ok(())
}

impl Table {
    pub fn column_names(&self) -> Vec<&'static str> {
        self.columns.iter().map(|(name, _)| *name).collect()
    }

    fn select(&self) -> String {
        format!("SELECT {} FROM {}", self.column_names().join(", "), self.name)
    }

    async fn write(
        &self,
        source: &Connection,
        target: &Transaction<'_>,
        mut report: impl FnMut(u64),
    ) -> Stored<Checksum> {
        let (name, columns) = (self.name, self.column_names().join(", "));
        let types: Vec<_> = self.columns.iter().map(|(_, kind)| kind.sql()).collect();
        let sink = target.copy_in(&format!("COPY {name} ({columns}) FROM STDIN BINARY")).await?;
        let mut writer = pin!(BinaryCopyInWriter::new(sink, &types));
        let mut select = source.prepare(&self.select())?;
        let (mut rows, mut sum) = (select.query(())?, Checksum::default());
        report(0);
        while let Some(row) = rows.next()? {
            let cells = self.cells(|kind, column| kind.in_sqlite(row, column))?;
            writer.as_mut().write_raw(cells.iter().map(Cell::sql)).await?;
            report(sum.add(&cells));
        }
        writer.finish().await?;
        Ok(sum)
    }

    async fn read_back(
        &self,
        target: &Transaction<'_>,
        mut report: impl FnMut(u64),
    ) -> Stored<Checksum> {
        let no_params: [(i64, Type); 0] = [];
        let mut rows = pin!(target.query_typed_raw(&self.select(), no_params).await?);
        let mut sum = Checksum::default();
        report(0);
        while let Some(row) = rows.try_next().await? {
            report(sum.add(&self.cells(|kind, column| kind.in_postgres(&row, column))?));
        }
        Ok(sum)
    }

    fn cells(&self, read: impl Fn(Kind, usize) -> Stored<Cell>) -> Stored<Vec<Cell>> {
        self.columns.iter().enumerate().map(|(column, (_, kind))| read(*kind, column)).collect()
    }
}

#[derive(serde::Serialize)]
enum Cell {
    Number(Option<i64>),
    Flag(bool),
    Text(Option<String>),
    Bytes(Vec<u8>),
}

impl Cell {
    fn sql(&self) -> &dyn ToSql {
        match self {
            Self::Number(number) => number,
            Self::Flag(flag) => flag,
            Self::Text(text) => text,
            Self::Bytes(bytes) => bytes,
        }
    }
}

impl Kind {
    fn sql(self) -> Type {
        match self {
            Number => Type::INT8,
            Flag => Type::BOOL,
            Text => Type::TEXT,
            Bytes => Type::BYTEA,
        }
    }

    fn in_sqlite(self, row: &rusqlite::Row, column: usize) -> Stored<Cell> {
        Ok(match self {
            Number => Cell::Number(row.get(column)?),
            Flag => Cell::Flag(row.get(column)?),
            Text => Cell::Text(row.get(column)?),
            Bytes => Cell::Bytes(row.get(column)?),
        })
    }

    fn in_postgres(self, row: &Row, column: usize) -> Stored<Cell> {
        Ok(match self {
            Number => Cell::Number(row.try_get(column)?),
            Flag => Cell::Flag(row.try_get(column)?),
            Text => Cell::Text(row.try_get(column)?),
            Bytes => Cell::Bytes(row.try_get(column)?),
        })
    }
}

/// A sum of the rows' hashes, so that their order does not matter.
#[derive(Default, PartialEq, Eq)]
struct Checksum {
    rows: u64,
    sum: u128,
}

impl Checksum {
    /// Gives the number of rows so far.
    fn add(&mut self, row: &[Cell]) -> u64 {
        let hash = Sha256::digest(serde_json::to_vec(row).expect("cells are plain data"));
        self.sum = self.sum.wrapping_add(u128::from_le_bytes(std::array::from_fn(|i| hash[i])));
        self.rows += 1;
        self.rows
    }
}

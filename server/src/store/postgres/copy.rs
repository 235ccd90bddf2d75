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

use self::Kind::{Bytes, Flag, Number, Real, Text};
use super::{address::Address, pool::Pool, schema};
use crate::store::{StoreError, StoreResult};

const CONNECTING: Duration = Duration::from_secs(10);
/// Rows between two reports.
const STRIDE: u64 = 10_000;

/// How far a copy has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// False while the table is written, and true while it is read back.
    pub verifying: bool,
    /// The table's name.
    pub table: &'a str,
    /// Its rows so far.
    pub done: u64,
    /// Its rows in all.
    pub total: u64,
}

#[derive(Clone, Copy)]
enum Kind {
    Number,
    Real,
    Flag,
    Text,
    Bytes,
}

struct Table {
    name: String,
    columns: Vec<(String, Kind)>,
}

/// The source's tables in the order of their making, so that each comes after those that it refers
/// to. A column's type is read from the target, since SQLite has no booleans.
async fn tables(source: &Connection, target: &Transaction<'_>) -> StoreResult<Vec<Table>> {
    // Left out: `pulse`, which is SQLite's health check, and `once`, which lasts only a minute.
    let sql = "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
               WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' AND t.name <> 'pulse'
                   AND (t.name, c.name) <> ('players', 'once')
               ORDER BY t.rowid, c.cid";
    let columns: Vec<(String, String)> =
        source.prepare(sql)?.query_map((), |row| row.try_into())?.collect::<Result<_, _>>()?;
    let mut tables = Vec::new();
    for columns in columns.chunk_by(|one, other| one.0 == other.0) {
        let mut table = Table { name: columns[0].0.clone(), columns: Vec::new() };
        for (_, column) in columns {
            let sql =
                "SELECT atttypid FROM pg_attribute WHERE attrelid = $1::regclass AND attname = $2";
            let names: [(&(dyn ToSql + Sync), _); 2] =
                [(&table.name, Type::TEXT), (column, Type::TEXT)];
            let oid: u32 = target.query_typed_one(sql, &names).await?.try_get(0)?;
            let kind =
                [Number, Real, Flag, Text, Bytes].into_iter().find(|kind| kind.sql().oid() == oid);
            let unknown = || {
                StoreError::Other(format!(
                    "`{}.{column}` is of a type that cannot be copied",
                    table.name
                ))
            };
            let kind = kind.ok_or_else(unknown)?;
            table.columns.push((column.clone(), kind));
        }
        tables.push(table);
    }
    Ok(tables)
}

/// Gives the number of rows. Nothing is committed until every table has been read back.
pub async fn copy(
    source: &Connection,
    url: &str,
    mut report: impl FnMut(Progress),
) -> StoreResult<u64> {
    let address = Address::parse(url)?;
    let connect = async {
        let connection = Pool::new(&address, 1, CONNECTING).connection().await?;
        schema::migrate(&connection).await?;
        Ok(connection)
    };
    let mut connection = connect.await.map_err(|error| address.blame(error))?;
    let target = connection.transaction().await?;
    let tables = tables(source, &target).await?;
    let names: Vec<_> = tables.iter().map(|table| table.name.as_str()).collect();
    // Checked before locking too: if the URL names a running cluster, the locks would stall it.
    ensure_empty(&target, &names).await?;
    target.batch_execute(&format!("LOCK TABLE {}", names.join(", "))).await?;
    ensure_empty(&target, &names).await?;

    let mut rows = 0;
    for table in &tables {
        let count = format!("SELECT count(*) FROM {}", table.name);
        let total = source.query_row(&count, (), |row| row.get::<_, i64>(0))? as u64;
        let mut tell = |verifying, done| {
            if done % STRIDE == 0 || done == total {
                report(Progress { verifying, table: &table.name, done, total });
            }
        };
        let sent = table.write(source, &target, |done| tell(false, done)).await?;
        let stored = table.read_back(&target, |done| tell(true, done)).await?;
        if stored != sent || stored.rows != total {
            let table = &table.name;
            return Err(StoreError::Other(format!(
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

async fn ensure_empty(target: &Transaction<'_>, tables: &[&str]) -> StoreResult<()> {
    for table in tables.iter().chain(&["live_nodes"]) {
        if !target.query_typed(&format!("SELECT FROM {table} LIMIT 1"), &[]).await?.is_empty() {
            let why =
                "the database is not empty; copy into a new one, before any node starts on it";
            return Err(StoreError::Other(why.into()));
        }
    }
    Ok(())
}

impl Table {
    fn column_names(&self) -> Vec<&str> {
        self.columns.iter().map(|(name, _)| name.as_str()).collect()
    }

    fn select(&self) -> String {
        format!("SELECT {} FROM {}", self.column_names().join(", "), self.name)
    }

    async fn write(
        &self,
        source: &Connection,
        target: &Transaction<'_>,
        mut report: impl FnMut(u64),
    ) -> StoreResult<Checksum> {
        let (name, columns) = (&self.name, self.column_names().join(", "));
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
    ) -> StoreResult<Checksum> {
        let no_params: [(i64, Type); 0] = [];
        let mut rows = pin!(target.query_typed_raw(&self.select(), no_params).await?);
        let mut sum = Checksum::default();
        report(0);
        while let Some(row) = rows.try_next().await? {
            report(sum.add(&self.cells(|kind, column| kind.in_postgres(&row, column))?));
        }
        Ok(sum)
    }

    fn cells(&self, read: impl Fn(Kind, usize) -> StoreResult<Cell>) -> StoreResult<Vec<Cell>> {
        self.columns.iter().enumerate().map(|(column, (_, kind))| read(*kind, column)).collect()
    }
}

#[derive(serde::Serialize)]
enum Cell {
    Number(Option<i64>),
    Real(Option<f64>),
    Flag(Option<bool>),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
}

impl Cell {
    fn sql(&self) -> &dyn ToSql {
        match self {
            Self::Number(number) => number,
            Self::Real(real) => real,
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
            Real => Type::FLOAT8,
            Flag => Type::BOOL,
            Text => Type::TEXT,
            Bytes => Type::BYTEA,
        }
    }

    fn in_sqlite(self, row: &rusqlite::Row, column: usize) -> StoreResult<Cell> {
        Ok(match self {
            Number => Cell::Number(row.get(column)?),
            Real => Cell::Real(row.get(column)?),
            Flag => Cell::Flag(row.get(column)?),
            Text => Cell::Text(row.get(column)?),
            Bytes => Cell::Bytes(row.get(column)?),
        })
    }

    fn in_postgres(self, row: &Row, column: usize) -> StoreResult<Cell> {
        Ok(match self {
            Number => Cell::Number(row.try_get(column)?),
            Real => Cell::Real(row.try_get(column)?),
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

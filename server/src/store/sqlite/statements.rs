//! Running the shared form of a statement on SQLite.

use rusqlite::{
    CachedStatement, Connection, Error, Result, ToSql, params_from_iter,
    types::{Assign, ValueRef},
};

use crate::store::{Cell, Row, Sql, Value};

pub fn query(db: &Connection, sql: &Sql) -> Result<Vec<Row>> {
    let mut statement = prepare(db, sql)?;
    let columns = statement.column_count();
    let read =
        |row: &rusqlite::Row| (0..columns).map(|column| row.get_ref(column).map(cell)).collect();
    statement.query_map(params_from_iter(&sql.values), read)?.collect()
}

/// Fails if a required statement changes no row.
pub fn execute_all(db: &Connection, statements: &[Sql]) -> Result<()> {
    for sql in statements {
        if prepare(db, sql)?.execute(params_from_iter(&sql.values))? == 0 && sql.required {
            return Err(Error::StatementChangedRows(0));
        }
    }
    Ok(())
}

/// As [`execute_all`], but gives false in place of that failure. It undoes only its own changes, so
/// that the rest of the writer's batch need not run again.
pub fn try_all(db: &Connection, statements: &[Sql]) -> Result<bool> {
    let run = |sql| db.prepare_cached(sql)?.execute(());
    run("SAVEPOINT statements")?;
    let done = match execute_all(db, statements) {
        Err(Error::StatementChangedRows(_)) => run("ROLLBACK TO statements").map(|_| false),
        outcome => outcome.map(|()| true),
    }?;
    run("RELEASE statements").map(|_| done)
}

fn prepare<'a>(db: &'a Connection, sql: &Sql) -> Result<CachedStatement<'a>> {
    // To SQLite, `$2` is a name, numbered by its first appearance. `?2` is the second value.
    db.prepare_cached(&sql.text.replace('$', "?"))
}

fn cell(value: ValueRef) -> Cell {
    match value {
        ValueRef::Null => Cell::Null,
        ValueRef::Integer(number) => Cell::Integer(number),
        ValueRef::Real(number) => Cell::Real(number),
        // Invalid UTF-8 is read as empty text, so that only its record fails, not the whole query.
        ValueRef::Text(text) => Cell::Text(str::from_utf8(text).unwrap_or_default().to_owned()),
        ValueRef::Blob(bytes) => Cell::Bytes(bytes.to_vec()),
    }
}

impl ToSql for Value {
    fn to_sql(&self, to: Assign) -> Result<()> {
        match self {
            Self::Integer(value) => value.to_sql(to),
            Self::Real(value) => value.to_sql(to),
            Self::Boolean(value) => value.to_sql(to),
            Self::Text(value) => value.to_sql(to),
            Self::Bytes(value) => value.to_sql(to),
        }
    }
}

//! Which columns refer to a table, by the schema itself.

use rusqlite::Connection;

use super::{StoreResult, migrations::MIGRATIONS};

/// Each as its table and its name. Both stores have the same tables, so this asks an empty SQLite
/// database in memory.
pub fn columns_referring_to(table: &str) -> StoreResult<Vec<(String, String)>> {
    let db = Connection::open_in_memory()?;
    for migration in MIGRATIONS {
        db.execute_batch(&migration.for_sqlite())?;
    }
    let mut select = db.prepare(
        r#"SELECT tables.name, keys."from"
           FROM sqlite_schema AS tables, pragma_foreign_key_list(tables.name) AS keys
           WHERE tables.type = 'table' AND keys."table" = ?1"#,
    )?;
    let columns = select.query_map([table], |row| Ok((row.get(0)?, row.get(1)?)))?;
    Ok(columns.collect::<Result<_, _>>()?)
}

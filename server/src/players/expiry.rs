//! Which idle guests have something to lose, and so never expire.

use crate::store::{StoreResult, references::columns_referring_to};

/// Every guest has rows in these tables, and they hold nothing that was earned or chosen.
const SIGN_INS: [&str; 2] = ["tokens", "pairings"];

/// An SQL condition on a row of `players`: some table holds a row of theirs. It is made from the
/// schema's foreign keys, so a new table counts without being named here.
pub fn has_rows() -> StoreResult<String> {
    let mut columns = columns_referring_to("players")?;
    columns.retain(|(table, _)| !SIGN_INS.contains(&table.as_str()));
    let conditions = columns.iter().map(|(table, column)| {
        format!("EXISTS (SELECT 1 FROM {table} WHERE {table}.{column} = players.id)")
    });
    Ok(conditions.collect::<Vec<_>>().join(" OR "))
}

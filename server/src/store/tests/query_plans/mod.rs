//! Reads SQLite's plan for every statement in the source, and refuses one that goes through a whole
//! table. Mend such a statement with an index, or give the reason here.

#[cfg(unix)]
mod postgres;
mod source;

use std::collections::BTreeSet;

use rusqlite::Connection;

use crate::store::migrations::MIGRATIONS;

/// The tables that do not grow with the server's past.
const SMALL: &[&str] = &[
    // One row each.
    "alias_key",
    "installation",
    "notice",
    "pulse",
    "push_key",
    "uptime",
    // The owner's sessions, and their decisions, which every node also holds in memory.
    "owner_keys",
    "marks",
    // Emptied as they are dealt with. An index would cost each finished game a write.
    "events",
];

/// The scans that are meant: the file, and the table that a statement of it may go through.
const MEANT: &[(&str, &str)] = &[
    // Only the owner's page asks for these. No index finds text in the middle of a name.
    ("admin/accuracy.rs", "accuracy"),
    ("admin/overview.rs", "players"),
    ("admin/overview.rs", "aliases"),
    ("admin/reports.rs", "reports"),
    ("admin/reports.rs", "alias_reports"),
    // It holds 30 days of the owner's acts.
    ("admin/log.rs", "owner_log_names"),
    // These follow an index from its end, and stop when they have a page.
    ("admin/log.rs", "owner_log"),
    ("rivals/ratings/queries.rs", "ratings"),
    // After a deletion, in the background: nothing is left to say which classes the player taught.
    ("classes/deletion.rs", "classes"),
    // Once as the server starts, and in `cuatro check`.
    ("tournaments/aliases.rs", "tournaments"),
    ("tournaments/queries.rs", "tournaments"),
];

fn is_meant(file: &str, table: &str) -> bool {
    MEANT.contains(&(file, table))
}

fn empty_database() -> Connection {
    let db = Connection::open_in_memory().unwrap();
    MIGRATIONS.iter().for_each(|migration| db.execute_batch(&migration.for_sqlite()).unwrap());
    db
}

fn column(db: &Connection, text: &str, index: usize) -> rusqlite::Result<Vec<String>> {
    db.prepare(text)?.raw_query().mapped(|row| row.get(index)).collect()
}

/// The growing tables that a statement goes through.
fn scanned(db: &Connection, text: &str) -> rusqlite::Result<Vec<String>> {
    let asked = text.replace("$list", "$1, $2").replace('$', "?");
    let steps = column(db, &format!("EXPLAIN QUERY PLAN {asked}"), 3)?;
    let partial = column(
        db,
        "SELECT name FROM sqlite_schema WHERE type = 'index' AND sql LIKE '%WHERE%'",
        0,
    )?;
    let is_subquery = |name: &str| {
        let is_made = |how| steps.contains(&format!("{how} {name}"));
        name.starts_with('(') || is_made("CO-ROUTINE") || is_made("MATERIALIZE")
    };
    let scan = |step: &String| {
        let words: Vec<_> = step.split(' ').collect();
        let (table, goes_through) = match words[..] {
            ["SCAN", "CONSTANT", ..] | ["SCAN", _, "CONSTANT", ..] => return None,
            // A partial index holds only the rows that are wanted.
            ["SCAN", table, ..] => (table, !partial.iter().any(|it| words.contains(&it.as_str()))),
            ["SEARCH", table, .., key] => {
                (table, words.contains(&"AUTOMATIC") || may_be_null(key, text))
            }
            _ => return None,
        };
        (goes_through && !is_subquery(table) && !SMALL.contains(&table)).then(|| table.to_owned())
    };
    Ok(steps.iter().filter_map(scan).collect())
}

/// A search for null by a `key` of one column, such as `(rival=?)`, finds everybody's rows.
fn may_be_null(key: &str, text: &str) -> bool {
    key.strip_prefix('(').and_then(|key| key.strip_suffix("=?)")).is_some_and(|column| {
        ["NULL", "NOT DISTINCT"].iter().any(|test| text.contains(&format!("{column} IS {test}")))
    })
}

#[test]
fn no_statement_goes_through_a_table_that_grows() {
    let (db, statements) = (empty_database(), source::statements("postgres"));
    assert!(statements.len() > 250, "only {} statements were found", statements.len());
    let (mut faults, mut unused) = (Vec::new(), BTreeSet::from_iter(MEANT));
    for (file, text) in statements {
        match scanned(&db, &text) {
            Ok(tables) => {
                for table in tables {
                    unused.retain(|&&meant| meant != (file.as_str(), table.as_str()));
                    if !is_meant(&file, &table) {
                        faults.push(format!("{file} goes through {table}: {text}"));
                    }
                }
            }
            // Only a cluster has this table.
            Err(_) if text.contains("FROM nodes") => {}
            Err(error) => {
                faults.push(format!("{file}: {error}. Does FILLINGS lack a hole of it? {text}"))
            }
        }
    }
    faults.extend(unused.iter().map(|meant| format!("{meant:?} is no longer needed")));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// A deletion looks for the rows that refer to what it deletes.
#[test]
fn every_reference_has_an_index() {
    let db = empty_database();
    let lookups = r#"SELECT 'SELECT 1 FROM ' || tables.name || ' WHERE ' || keys."from" || ' = $1'
                     FROM sqlite_schema AS tables, pragma_foreign_key_list(tables.name) AS keys"#;
    let mut lookups = column(&db, lookups, 0).unwrap();
    assert!(lookups.len() > 40);
    lookups.retain(|text| !scanned(&db, text).unwrap().is_empty());
    assert!(lookups.is_empty(), "{lookups:#?}");
}

#[test]
fn each_kind_of_scan_is_found() {
    let db = empty_database();
    for text in [
        "SELECT id FROM players WHERE name = $1",
        "DELETE FROM games WHERE record = $1",
        "SELECT 1 FROM players WHERE id = $1 AND name IN (SELECT title FROM studies)",
        "SELECT count(*) FROM rating_changes WHERE rival IS NOT DISTINCT FROM $1",
    ] {
        assert_eq!(scanned(&db, text).unwrap().len(), 1, "{text}");
    }
}

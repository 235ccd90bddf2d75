//! Upgrading a cluster from each released format. The old cluster is made of that format's
//! migrations and the rows that a release recorded, and an old node is played by its own SQL.

#[path = "../common/recording.rs"]
mod recording;

use std::{
    fs,
    path::{Path, PathBuf},
};

use rusqlite::{Connection, types::ValueRef};

use crate::{prelude::*, starting::serve};

/// The files that make each released format on PostgreSQL, in order.
const FORMATS: [&str; 2] = [
    "postgres/001 postgres/001-functions",
    "migrations/002-postgres migrations/002-lobby-postgres migrations/002-actors \
     migrations/002-moderation migrations/002-rooms migrations/002-open-rooms migrations/002-devices \
     migrations/002-tournaments migrations/002-rivals migrations/002-puzzles",
];

/// How a node of format 2 joins, saves a move, stores anything else, and finds events to consume.
const OLD_NODE: [(&str, &str); 8] = [
    (
        "INSERT INTO nodes (id, address, expires, format) VALUES (3, 'old:3', now(), 2)",
        "upgrade cuatro",
    ),
    ("SELECT save_rooms_2('{}', '{}', '{}', '{}', '{}')", "does not exist"),
    ("SELECT try_statements('[]')", "does not exist"),
    ("UPDATE games SET review = '' WHERE id = ''", "upgrade cuatro"),
    ("UPDATE rooms SET slot = NULL WHERE id = 0", "upgrade cuatro"),
    ("DELETE FROM rooms WHERE expires_ms < 0", "upgrade cuatro"),
    ("DELETE FROM blocks WHERE player = 0", "upgrade cuatro"),
    ("SELECT id FROM events WHERE format <= 2", "does not exist"),
];

fn as_old_node(database: &Database, sql: &str) -> Result<String, String> {
    let url = format!("{}?application_name=cuatro", database.url());
    database.sql_at(&url, sql).map_err(|error| format!("{error:#}"))
}

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A cluster of `format` with the data of `release`. Two nodes are running, and own every room.
fn old_cluster(release: usize, format: usize) -> Database {
    let database = database();
    database.sql("CREATE TABLE cuatro_migrations (version bigint PRIMARY KEY)").unwrap();
    for (files, version) in FORMATS[..format].iter().zip(1..) {
        let read = |name| fs::read_to_string(in_project(&format!("server/src/store/{name}.sql")));
        let migration: String = files.split(' ').map(|name| read(name).unwrap()).collect();
        database
            .sql(&format!("INSERT INTO cuatro_migrations VALUES ({version}); {migration}"))
            .unwrap();
        if version == release {
            database.sql(&recorded_rows(release)).unwrap();
        }
    }
    let running = "
        SELECT setval(pg_get_serial_sequence('rooms', 'id'), max(id)) FROM rooms;
        SELECT setval(pg_get_serial_sequence('games', 'number'), max(number)) FROM games;
        INSERT INTO nodes (id, address, expires)
        SELECT n, 'old:' || n, now() + interval '1 hour' FROM generate_series(1, 2) n;
        UPDATE rooms SET owner = 1 + id % 2, epoch = 1;
        INSERT INTO seeks (ticket, player, initial_s, increment_s, expires)
        SELECT 1, min(id), 60, 0, now() + interval '1 hour' FROM players";
    database.sql(running).unwrap();
    database
}

/// Statements that insert every row of that release's database.
fn recorded_rows(release: usize) -> String {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("cuatro.db");
    fs::copy(in_project(&format!("tests/promises/release-{release}/cuatro.db")), &copy).unwrap();
    let db = Connection::open(copy).unwrap();
    let tables = "SELECT name FROM sqlite_schema
                  WHERE type = 'table' AND name NOT IN ('pulse', 'sqlite_sequence') ORDER BY rowid";
    let mut statements = String::new();
    for table in db.prepare(tables).unwrap().query_map((), |row| row.get::<_, String>(0)).unwrap() {
        let table = table.unwrap();
        let columns = "SELECT group_concat(name) FROM pragma_table_info(?1)";
        let columns: String = db.query_row(columns, [&table], |row| row.get(0)).unwrap();
        let mut select = db.prepare(&format!("SELECT {columns} FROM {table}")).unwrap();
        let (count, mut rows) = (select.column_count(), select.query(()).unwrap());
        while let Some(row) = rows.next().unwrap() {
            let values: Vec<_> = (0..count).map(|nth| literal(row.get_ref_unwrap(nth))).collect();
            statements +=
                &format!("INSERT INTO {table} ({columns}) VALUES ({});", values.join(","));
        }
    }
    statements
}

/// Always quoted, so that PostgreSQL reads it as its column's type.
fn literal(value: ValueRef) -> String {
    let text = match value {
        ValueRef::Null => return "NULL".to_owned(),
        ValueRef::Integer(number) => number.to_string(),
        ValueRef::Real(number) => number.to_string(),
        ValueRef::Text(text) => str::from_utf8(text).unwrap().replace('\'', "''"),
        ValueRef::Blob(bytes) => {
            bytes.iter().fold("\\x".to_owned(), |hex, byte| format!("{hex}{byte:02x}"))
        }
    };
    format!("'{text}'")
}

/// A hash of every table's columns and rows, and the names of the functions.
fn contents(database: &Database) -> String {
    let sql = "SELECT md5(schema_to_xml_and_xmlschema('public', true, false, '')::text),
                   string_agg(proname, ' ' ORDER BY proname)
               FROM pg_proc WHERE pronamespace = 'public'::regnamespace";
    database.sql(sql).unwrap()
}

/// The step in CHANGELOG.md. One old node is shut down, and the other has frozen.
async fn upgrade(database: &Database, release: usize) {
    let before = contents(database);
    let said = refusal(&mut serve(&database.url()));
    assert!(said.contains("running at old:1, old:2; stop them all"), "{said}");
    assert_eq!(contents(database), before);

    database.sql("DELETE FROM nodes WHERE id = 1; UPDATE nodes SET expires = now()").unwrap();
    // A new node is not taken for an old one, even if its URL gives it their name.
    let url = format!("{}?application_name=cuatro", database.url());
    let flags = [LONG_LEASE, &["--no-push"]].concat();
    let [_first, second] = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| node(&url, &flags))).map(|started| started.join().unwrap())
    });
    let stored = in_project(&format!("tests/promises/release-{release}/stored.jsonl"));
    recording::replay(&second, &stored).await;

    for (sql, refusal) in OLD_NODE {
        let said = as_old_node(database, sql).unwrap_err();
        assert!(said.contains(refusal), "{sql}: {said}");
    }
    let renewed = "UPDATE nodes SET expires = now() + interval '1 hour' WHERE id = 2 RETURNING id";
    assert_eq!(database.sql(renewed).unwrap(), "");
}

#[tokio::test]
async fn a_cluster_of_format_1_is_upgraded_whole() {
    upgrade(&old_cluster(1, 1), 1).await;
}

/// Release 1's recording has the running clock and the open offer. Release 2's has the ratings, the
/// tournament and the game of days.
#[tokio::test]
async fn a_cluster_of_format_2_is_upgraded_whole_with_games_under_way() {
    for release in [1, 2] {
        let database = old_cluster(release, 2);
        for (sql, _) in OLD_NODE {
            as_old_node(&database, sql).expect("an old node can do this until the upgrade");
        }
        upgrade(&database, release).await;
    }
}

//! The formats of the database. A released one is never edited: a change is a new format.

/// What takes a database from one format to the next. The first two parts are for what the
/// databases cannot say alike.
pub struct Migration {
    sqlite: &'static [&'static str],
    postgres: &'static [&'static str],
    both: &'static [&'static str],
    /// For what must wait until `both` has made its tables.
    postgres_last: &'static [&'static str],
}

pub const MIGRATIONS: &[Migration] = &[
    Migration {
        sqlite: &[include_str!("../sqlite/001.sql")],
        postgres: &[
            include_str!("../postgres/001.sql"),
            include_str!("../postgres/001-functions.sql"),
        ],
        both: &[],
        postgres_last: &[],
    },
    Migration {
        sqlite: &[include_str!("002-sqlite.sql")],
        postgres: &[include_str!("002-postgres.sql"), include_str!("002-lobby-postgres.sql")],
        both: &[
            // One file a feature.
            include_str!("002-actors.sql"),
            include_str!("002-moderation.sql"),
            include_str!("002-rooms.sql"),
            include_str!("002-open-rooms.sql"),
            include_str!("002-devices.sql"),
            include_str!("002-tournaments.sql"),
            include_str!("002-rivals.sql"),
            include_str!("002-puzzles.sql"),
        ],
        postgres_last: &[],
    },
    Migration {
        sqlite: &[],
        postgres: &[
            include_str!("003-one-format-postgres.sql"),
            include_str!("003-endings-postgres.sql"),
        ],
        both: &[
            // One file a feature.
            include_str!("003-one-format.sql"),
            include_str!("003-coach.sql"),
            include_str!("003-keys.sql"),
            include_str!("003-tournaments.sql"),
            include_str!("003-visibility.sql"),
            include_str!("003-endings.sql"),
            include_str!("003-classes.sql"),
            include_str!("003-boards.sql"),
            include_str!("003-indexes.sql"),
        ],
        postgres_last: &[include_str!("003-old-nodes-postgres.sql")],
    },
];

impl Migration {
    pub fn for_sqlite(&self) -> String {
        [self.sqlite, self.both].concat().concat()
    }

    pub fn for_postgres(&self) -> String {
        [self.postgres, self.both, self.postgres_last].concat().concat()
    }
}

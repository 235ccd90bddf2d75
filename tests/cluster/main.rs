//! The cluster, tested from outside: real nodes on a real PostgreSQL.

#![cfg(unix)]

#[path = "../common/blocks.rs"]
mod blocks;
#[path = "../common/class.rs"]
mod class;
#[path = "../common/mod.rs"]
mod common;
#[path = "../common/deletion.rs"]
mod deletion;
#[path = "../common/owner.rs"]
mod owner;
#[path = "../common/rated.rs"]
mod rated;
#[path = "../common/who_sees_whom.rs"]
mod who_sees_whom;
#[path = "../common/wire.rs"]
mod wire;

mod channel;
mod chaos;
mod copying;
mod eviction;
mod failover;
mod features;
mod moderation;
mod privacy;
mod rivals;
mod starting;
mod switchover;
mod tls;
mod tournaments;
mod upgrading;

/// What nearly every test file needs.
mod prelude {
    pub use cuatro_bench::cluster::{Database, PASSWORD, signal};
    pub use serde_json::{Value, json};

    pub use crate::{
        common::{Server, cuatro},
        wire::*,
    };

    /// Outlasts every test, so that no slowness ends a lease, and no test passes by waiting for one.
    pub const LONG_LEASE: &[&str] = &["--lease-ms", "3600000"];

    pub fn database() -> Database {
        Database::shared().unwrap()
    }

    /// For a test that stops, freezes or replicates the server. Only processes fail here, not disks.
    pub fn own_database() -> Database {
        Database::with("fsync = off", &[]).unwrap()
    }

    pub fn node(url: &str, flags: &[&str]) -> Server {
        Server::with(&[&["--no-rate-limits", "--database", url], flags].concat())
    }

    pub struct Pair {
        pub a: Server,
        pub b: Server,
        pub database: Database,
    }

    impl Pair {
        pub fn start(flags: &[&str]) -> Self {
            Self::on(database(), flags)
        }

        pub fn on(database: Database, flags: &[&str]) -> Self {
            Self { a: node(&database.url(), flags), b: node(&database.url(), flags), database }
        }

        /// A room that `a` owns. Ana is connected there, and Luis to `b`.
        pub async fn table(&self, room: Value) -> Table {
            let mut table = Table::with(self.a.address, room).await;
            table.guests[1] = through(&self.b, &table.guests[1]);
            table.luis = table.guests[1].join(&table.code).await;
            assert_eq!(self.owner(&table.code), self.a.address.to_string());
            table
        }

        /// Its address, or nothing.
        pub fn owner(&self, code: &str) -> String {
            let sql = "SELECT address FROM rooms JOIN live_nodes ON live_nodes.id = owner";
            self.database.sql(&format!("{sql} WHERE code = '{code}'")).unwrap()
        }
    }

    /// The same player, calling another node.
    pub fn through(node: &Server, guest: &Guest) -> Guest {
        Guest::stranger(node.address).holding(&guest.token)
    }

    /// Runs a command that must fail in one line, and gives that line.
    #[track_caller]
    pub fn refusal(command: &mut std::process::Command) -> String {
        let output = command.output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), said.lines().count()), (Some(1), 1), "{said}");
        assert!(output.stdout.is_empty() && !said.contains("sesame"), "{said}");
        said
    }
}

//! A PostgreSQL database, and a PgBouncer to stand before it.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Child, Command},
    time::Duration,
};

use anyhow::{Context, Result, ensure};

use super::programs::{Home, find, on_free_port, output, signal};

/// The password of the user `cuatro`.
pub const PASSWORD: &str = "open-sesame";

/// Set by `tests/with-postgres`: the port of its server, and a data folder fresh from `initdb`.
const SHARED_PORT: &str = "CUATRO_TEST_POSTGRES_PORT";
const TEMPLATE_FOLDER: &str = "CUATRO_TEST_POSTGRES_TEMPLATE";

/// An empty database, which is deleted with this value.
pub struct Database {
    server: Option<Child>,
    /// Whether other tests may be using its server.
    shared: bool,
    name: String,
    port: u16,
    programs: PathBuf,
    home: Home,
}

impl Database {
    /// For a test that leaves the server alone. It starts one only if `tests/with-postgres` has not.
    pub fn shared() -> Result<Self> {
        let Ok(port) = env::var(SHARED_PORT) else {
            let mut database = Self::with("fsync = off", &[])?;
            database.shared = true;
            return Ok(database);
        };
        let database = Self {
            server: None,
            shared: true,
            name: format!("test_{:x}", rand::random::<u64>()),
            port: port.parse()?,
            programs: programs()?,
            home: Home::new()?,
        };
        database.sql_at(
            &url(database.port, "postgres"),
            &format!("CREATE DATABASE {}", database.name),
        )?;
        Ok(database)
    }

    /// Starts a server of its own, with the default settings.
    pub fn start() -> Result<Self> {
        Self::with("", &[])
    }

    /// Adds lines to its configuration, and puts the `files` that they name in its data folder.
    pub fn with(settings: &str, files: &[&Path]) -> Result<Self> {
        let (home, programs) = (Home::new()?, programs()?);
        if let Some(template) = env::var_os(TEMPLATE_FOLDER) {
            output(home.command(Path::new("/bin/cp")).arg("-Rp").arg(template).arg("data"))?;
        } else {
            home.write("password", PASSWORD)?;
            let flags = "-D data -U cuatro --pwfile password -A scram-sha-256 -E UTF8 --no-sync";
            output(home.command(&programs.join("initdb")).args(flags.split(' ')))?;
        }
        let loopback = "listen_addresses = '127.0.0.1'\nunix_socket_directories = ''";
        home.write("data/postgresql.auto.conf", format!("{loopback}\n{settings}\n"))?;
        for file in files {
            let name = file.file_name().context("not a file")?.display();
            home.write(&format!("data/{name}"), fs::read(file)?)?;
        }
        Self::serve(home, programs)
    }

    /// Starts a copy that follows this one.
    pub fn standby(&self) -> Result<Self> {
        self.require_own_server()?;
        let (home, programs) = (Home::new()?, self.programs.clone());
        let flags = ["-D", "data", "--write-recovery-conf", "--checkpoint=fast", "--no-sync", "-d"];
        output(home.command(&programs.join("pg_basebackup")).args(flags).arg(self.url()))?;
        Self::serve(home, programs)
    }

    fn serve(home: Home, programs: PathBuf) -> Result<Self> {
        let mut database =
            Self { server: None, shared: false, name: "postgres".into(), port: 0, programs, home };
        on_free_port(|port| {
            database.port = port;
            database.resume()
        })?;
        Ok(database)
    }

    /// Makes a stopped primary come back as a standby, which takes no writes.
    pub fn demote(&self) -> Result<()> {
        self.home.write("data/standby.signal", "")
    }

    /// For `--database`.
    pub fn url(&self) -> String {
        url(self.port, &self.name)
    }

    /// Its address on loopback.
    pub fn host(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    /// Runs SQL, and gives the rows, with `|` between columns.
    pub fn sql(&self, sql: &str) -> Result<String> {
        self.sql_at(&self.url(), sql)
    }

    /// The same, by another URL of this database.
    pub fn sql_at(&self, url: &str, sql: &str) -> Result<String> {
        output(Command::new(self.programs.join("psql")).args(["-XAtq", url, "-c", sql]))
    }

    /// Stops it as an operator would, ending every connection.
    pub fn stop(&mut self) -> Result<()> {
        self.end("INT")
    }

    /// Stops it with no checkpoint, so that it must recover from its log.
    pub fn crash(&mut self) -> Result<()> {
        self.end("QUIT")
    }

    /// Starts it again, on the same port.
    pub fn resume(&mut self) -> Result<()> {
        let mut postgres = self.home.command(&self.programs.join("postgres"));
        postgres.args(["-D", "data", "-p", &self.port.to_string()]);
        self.server = Some(self.home.serve(&mut postgres, "ready to accept")?);
        Ok(())
    }

    /// Sends `STOP` or `CONT` to all its processes. Linux only, as is [`Self::cpu`].
    pub fn signal(&self, name: &str) -> Result<()> {
        signal(self.id()?, name)?;
        // One may have ended since it was listed.
        self.processes()?.into_iter().for_each(|process| drop(signal(process, name)));
        Ok(())
    }

    /// The time so far of those of its processes that are running.
    pub fn cpu(&self) -> Result<Duration> {
        let nanoseconds = |process| {
            let times = fs::read_to_string(format!("/proc/{process}/schedstat")).ok()?;
            times.split(' ').next()?.parse::<u64>().ok()
        };
        Ok(Duration::from_nanos(self.processes()?.into_iter().filter_map(nanoseconds).sum()))
    }

    /// Checked even when a test runs alone, so that it passes or fails as it would among the others.
    fn require_own_server(&self) -> Result<()> {
        ensure!(!self.shared, "other tests share this PostgreSQL: use own_database()");
        Ok(())
    }

    fn id(&self) -> Result<u32> {
        self.require_own_server()?;
        Ok(self.server.as_ref().context("PostgreSQL is stopped")?.id())
    }

    fn processes(&self) -> Result<Vec<u32>> {
        let id = self.id()?;
        let is_ours = |process: &u32| {
            let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
            *process == id || status.contains(&format!("\nPPid:\t{id}\n"))
        };
        let all = fs::read_dir("/proc")?.flatten();
        Ok(all
            .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
            .filter(is_ours)
            .collect())
    }

    fn end(&mut self, how: &str) -> Result<()> {
        self.require_own_server()?;
        if let Some(mut server) = self.server.take() {
            signal(server.id(), how)?;
            server.wait()?;
        }
        Ok(())
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if self.shared && self.server.is_none() {
            let drop = format!("DROP DATABASE {} WITH (FORCE)", self.name);
            let _ = self.sql_at(&url(self.port, "postgres"), &drop);
            return;
        }
        self.shared = false;
        let _ = self.signal("CONT");
        let _ = self.crash();
    }
}

/// PgBouncer in transaction mode, with so few connections that every node's statements mix.
pub struct Bouncer {
    server: Child,
    port: u16,
    _home: Home,
}

impl Bouncer {
    /// Starts one before `database`.
    pub fn start(database: &Database) -> Result<Self> {
        let (program, home) = (find("pgbouncer", "pgbouncer")?, Home::new()?);
        home.write("users", format!("\"cuatro\" \"{PASSWORD}\"\n"))?;
        let (port, server) = on_free_port(|port| {
            let settings = format!(
                "[databases]\npostgres = host=127.0.0.1 port={} dbname={}\n\
                 [pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n\
                 auth_type = scram-sha-256\nauth_file = users\n\
                 pool_mode = transaction\ndefault_pool_size = 6\nserver_round_robin = 1\n\
                 server_login_retry = 1\n",
                database.port, database.name
            );
            home.write("pgbouncer.ini", settings)?;
            home.serve(home.command(&program).arg("pgbouncer.ini"), "process up")
        })?;
        Ok(Self { server, port, _home: home })
    }

    /// For `--database`.
    pub fn url(&self) -> String {
        url(self.port, "postgres")
    }
}

impl Drop for Bouncer {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

/// The folder of PostgreSQL's programs.
fn programs() -> Result<PathBuf> {
    let initdb = fs::canonicalize(find("initdb", "postgresql")?)?;
    Ok(initdb.parent().context("initdb is in no folder")?.to_owned())
}

fn url(port: u16, name: &str) -> String {
    format!("postgres://cuatro:{PASSWORD}@127.0.0.1:{port}/{name}")
}

//! Finding the primary among the hosts of a URL.

use std::{
    error::Error as _,
    io,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use deadpool_postgres::Connect;
use futures::{StreamExt, future::BoxFuture, stream::FuturesUnordered};
use tokio::{task::JoinHandle, time::sleep};
use tokio_postgres::{
    Client, Config, Error,
    config::{Host, SslMode, TargetSessionAttrs},
    error::SqlState,
};
use tokio_rustls::rustls;

use super::tls::Tls;

/// A frozen host accepts connections and says nothing. After this long, the next host is tried too.
const HEAD_START: Duration = Duration::from_millis(500);

/// A client, and the task that drives its socket.
type Connection = (Client, JoinHandle<()>);

/// Connects to whichever host takes writes.
#[derive(Clone)]
pub struct Primary {
    /// One for each host. Never empty.
    hosts: Arc<[Config]>,
    /// The host that is tried first, so that all of a node's connections go to the same one.
    last_found: Arc<AtomicUsize>,
    pub tls: Tls,
}

impl Primary {
    /// `config` names at least one host, and no port, one, or one for each host.
    pub fn among(config: &Config, tls: Tls) -> Self {
        let hosts = (0..config.get_hosts().len()).map(|index| one_host(config, index)).collect();
        Self { hosts, last_found: Arc::default(), tls }
    }

    /// Each host and its port, for messages.
    pub fn places(&self) -> String {
        let place = |config: &Config| match (&config.get_hosts()[0], config.get_ports()[0]) {
            (Host::Tcp(name), port) => format!("{name}:{port}"),
            #[cfg(unix)]
            (Host::Unix(folder), port) => format!("{}:{port}", folder.display()),
        };
        self.hosts.iter().map(place).collect::<Vec<_>>().join(",")
    }

    async fn open(&self, host: &Config) -> Result<Connection, Error> {
        let (client, connection) = host.connect(self.tls.connector.clone()).await?;
        // The client's statements report the connection's end.
        Ok((client, tokio::spawn(async { drop(connection.await) })))
    }

    /// `sslmode=prefer` and `allow` try again with TLS switched the other way, as `psql` does.
    async fn open_with_fallback(&self, host: &Config) -> Result<Connection, Error> {
        let (first, fallback) = match (self.open(host).await, self.tls.fallback) {
            (Err(error), Some(fallback)) if may_depend_on_tls(&error) => (error, fallback),
            (outcome, _) => return outcome,
        };
        self.open(host.clone().ssl_mode(fallback)).await.map_err(|second| {
            let (plain, secure) =
                if fallback == SslMode::Disable { (second, first) } else { (first, second) };
            // pg_hba.conf often refuses one of the two ways outright, which explains nothing.
            std::cmp::max_by_key(plain, secure, |error| {
                error.code().map(|code| *code != SqlState::INVALID_AUTHORIZATION_SPECIFICATION)
            })
        })
    }

    async fn find(&self) -> Result<Connection, Error> {
        let (first, count) = (self.last_found.load(Relaxed), self.hosts.len());
        let ask = async |index: usize| (index, self.open_with_fallback(&self.hosts[index]).await);
        let mut unasked = (0..count).map(|step| (first + step) % count);
        let (mut asking, mut failures) = (FuturesUnordered::new(), Vec::new());
        while failures.len() < count {
            asking.extend(unasked.next().map(&ask));
            tokio::select! {
                Some((index, answer)) = asking.next() => match answer {
                    Ok(connection) => {
                        self.last_found.store(index, Relaxed);
                        return Ok(connection);
                    }
                    Err(error) => failures.push(error),
                },
                () = sleep(HEAD_START), if unasked.len() > 0 => {}
            }
        }
        // A database's own refusal, such as of the password, says more than a host that is down.
        let telling = failures.iter().position(|error| error.as_db_error().is_some());
        Err(failures.swap_remove(telling.unwrap_or(count - 1)))
    }
}

impl Connect for Primary {
    fn connect(&self, _: &Config) -> BoxFuture<'_, Result<Connection, Error>> {
        Box::pin(self.find())
    }
}

/// A failed handshake, or a refused login (SQLSTATE class 28).
fn may_depend_on_tls(error: &Error) -> bool {
    let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>()?.get_ref());
    cause.is_some_and(|cause| cause.is::<rustls::Error>())
        || error.code().is_some_and(|code| code.code().starts_with("28"))
}

/// The driver has no way to take a host out of a configuration, so this copies the rest.
fn one_host(all: &Config, index: usize) -> Config {
    let mut one = Config::new();
    match &all.get_hosts()[index] {
        Host::Tcp(name) => one.host(name),
        #[cfg(unix)]
        Host::Unix(folder) => one.host_path(folder),
    };
    // The database refuses writes under the bare name, which formats 1 and 2 used.
    let name = all.get_application_name().filter(|&name| name != "cuatro").unwrap_or("cuatro node");
    one.port(*all.get_ports().get(index).or(all.get_ports().first()).unwrap_or(&5432))
        .target_session_attrs(TargetSessionAttrs::ReadWrite)
        .application_name(name)
        .ssl_mode(all.get_ssl_mode())
        .ssl_negotiation(all.get_ssl_negotiation())
        .channel_binding(all.get_channel_binding())
        .keepalives(all.get_keepalives())
        .keepalives_idle(all.get_keepalives_idle());
    all.get_hostaddrs().get(index).map(|&address| one.hostaddr(address));
    all.get_user().map(|user| one.user(user));
    all.get_password().map(|password| one.password(password));
    all.get_dbname().map(|name| one.dbname(name));
    all.get_options().map(|options| one.options(options));
    all.get_connect_timeout().map(|&limit| one.connect_timeout(limit));
    all.get_tcp_user_timeout().map(|&limit| one.tcp_user_timeout(limit));
    all.get_keepalives_interval().map(|interval| one.keepalives_interval(interval));
    all.get_keepalives_retries().map(|retries| one.keepalives_retries(retries));
    one
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_host_keeps_every_other_option() {
        let url = |hosts: &str| {
            let options = "sslmode=require&application_name=four&options=-cx%3D1&connect_timeout=3\
                &tcp_user_timeout=4&keepalives=0&keepalives_idle=5&keepalives_interval=6\
                &keepalives_retries=7&channel_binding=require&target_session_attrs=read-write";
            format!("postgres://ana:secret@{hosts}/games?{options}").parse::<Config>().unwrap()
        };
        assert_eq!(one_host(&url("a:1,b:2"), 0), url("a:1"));
        assert_eq!(one_host(&url("a:1,b:2"), 1), url("b:2"));
    }
}

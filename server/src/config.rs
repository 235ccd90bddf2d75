//! The settings that an operator chooses.

use std::{
    borrow::Cow,
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
    time::Duration,
};

use ipnet::IpNet;

use crate::{
    cluster::Advertised,
    net::{address::PublicUrl, tls::Https},
    rivals::push::PushService,
};

/// How to run a server.
#[non_exhaustive]
pub struct Config {
    /// Where to listen. Port 0 picks a free port.
    pub listen: SocketAddr,
    /// The folder that holds the database.
    pub data: PathBuf,
    /// Whether the data folder's database is backed up.
    pub backups: bool,
    /// Where the backups go, if not inside `data`.
    pub backup_folder: Option<PathBuf>,
    /// Makes `listen` speak HTTPS.
    pub https: Option<Https>,
    /// Where plain HTTP is redirected to HTTPS.
    pub http_listen: Option<SocketAddr>,
    /// Whether the server was started by a double click. The owner's page then says how to use it, and can stop it.
    pub desktop: bool,
    /// A PostgreSQL URL. With one, the server is a node of that database's cluster and does not use `data`.
    pub database: Option<String>,
    /// Where the cluster's other nodes reach this one, if not at `listen`.
    pub advertise: Option<Advertised>,
    /// The address in invitations, if not the one that each request came to.
    pub public_url: Option<PublicUrl>,
    /// The web client's files, by relative path.
    pub assets: Vec<(String, Cow<'static, [u8]>)>,
    /// False lifts every rate and per-address limit.
    pub rate_limits: bool,
    /// How many people the limits of one address are meant for.
    pub people_per_address: u32,
    /// The most WebSockets that may be open at once.
    pub max_connections: usize,
    /// The proxies whose `X-Forwarded-*` headers are believed.
    pub trusted_proxies: Vec<IpNet>,
    /// Whether the analysis board is on.
    pub analysis: bool,
    /// The size of the solver's table. With None, it is chosen from the memory available.
    pub table_mib: Option<usize>,
    /// The push services to which notifications may be posted.
    pub push_services: Vec<PushService>,
    /// Where to serve Prometheus metrics, if anywhere.
    pub metrics_listen: Option<SocketAddr>,
    /// How long the server waits for things.
    pub timing: Timing,
}

/// The server's timeouts and intervals. Tests shorten them.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Timing {
    /// A clocked game is aborted if a first move takes longer, with both players there.
    pub first_move: Duration,
    /// A player who is absent for this long can have a clocked game claimed against them.
    pub absence: Duration,
    /// After an outage, a clock stays stopped this long for its player. Our clients all try to reconnect sooner.
    pub hold: Duration,
    /// The pause between an exhibition's moves.
    pub exhibition_pace: Duration,
    /// The time between pings. It is well under the 60 s after which proxies cut a quiet connection.
    pub heartbeat: Duration,
    /// How long a request's head or body may take to arrive, and how long a socket may take to accept a write.
    pub stall: Duration,
    /// An empty room stays in memory this long, so that a reload finds it there.
    pub idle_room: Duration,
    /// A cluster's node that has not been heard of for this long loses its rooms.
    pub lease: Duration,
    /// The time between two log lines about activity.
    pub activity: Duration,
    /// The time between two checks of whether a backup is due.
    pub backup_check: Duration,
}

impl Config {
    /// Where the server listens unless told otherwise.
    pub const LISTEN: SocketAddr =
        SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::UNSPECIFIED), 4444);
    /// The default for `people_per_address`: one class.
    pub const PEOPLE_PER_ADDRESS: u32 = crate::net::limits::CLASS;
    /// The default for `max_connections`, which takes about half a gigabyte.
    pub const MAX_CONNECTIONS: usize = 50_000;

    /// The defaults, on this data folder.
    pub fn new(data: impl Into<PathBuf>) -> Self {
        Self {
            listen: Self::LISTEN,
            data: data.into(),
            backups: true,
            backup_folder: None,
            https: None,
            http_listen: None,
            desktop: false,
            database: None,
            advertise: None,
            public_url: None,
            assets: Vec::new(),
            rate_limits: true,
            people_per_address: Self::PEOPLE_PER_ADDRESS,
            max_connections: Self::MAX_CONNECTIONS,
            trusted_proxies: Vec::new(),
            analysis: true,
            table_mib: None,
            push_services: PushService::known(),
            metrics_listen: None,
            timing: Timing {
                first_move: Duration::from_secs(30),
                absence: Duration::from_secs(60),
                hold: Duration::from_secs(15),
                exhibition_pace: Duration::from_millis(1300),
                heartbeat: Duration::from_secs(20),
                stall: Duration::from_secs(15),
                idle_room: Duration::from_secs(30),
                lease: Duration::from_secs(5),
                activity: Duration::from_secs(60),
                backup_check: Duration::from_secs(60),
            },
        }
    }
}

//! Starting and stopping.

use std::{io, mem, net::SocketAddr, path::PathBuf, sync::Arc, time::Duration};

use tokio::{
    net::{TcpListener, TcpSocket},
    time::timeout,
};

use crate::{
    Config, Holder, accept,
    address::{self, Site},
    app::App,
    chores,
    cluster::{self, Cluster},
    folder::FolderLock,
    http::{self, Assets},
    limits::Limits,
    lobby,
    machine::Machine,
    room::Kind,
    rooms,
    store::{Store, StoreError, sqlite::Sqlite},
    telemetry,
};

/// Together under the 5 s that a stop may take.
const DRAIN: Duration = Duration::from_secs(3);
const CLOSE_STORE: Duration = Duration::from_millis(1500);

/// After a restart, everyone reconnects at once.
const BACKLOG: u32 = 4096;

/// A running server.
pub struct Server {
    pub(crate) app: Arc<App>,
    metrics: Option<SocketAddr>,
    folder: Option<FolderLock>,
}

/// Why the server did not start, in one line.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// Another server holds the data folder.
    #[error(
        "the data folder is in use by {}; stop that one, or choose another folder with --data",
        describe(holder)
    )]
    Locked {
        /// That server, if it has got as far as listening.
        holder: Option<Holder>,
    },
    /// The data folder cannot be made or written to.
    #[error("cannot use the data folder {}: {source}; choose another with --data", path.display())]
    Folder {
        /// The folder.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// The address is taken, or not this machine's.
    #[error("cannot listen on {address}: {source}; choose another address with {flag}")]
    Listen {
        /// The address.
        address: SocketAddr,
        /// The flag that named it.
        flag: &'static str,
        /// The system's reason.
        source: io::Error,
    },
    /// A node has no address to give the others.
    #[error(
        "other nodes cannot reach this one at {0}; name its address with --advertise or --listen"
    )]
    Advertise(SocketAddr),
    /// The database cannot be opened.
    #[error("cannot open the database: {0}")]
    Database(String),
    /// The system gave no more threads.
    #[error("cannot start a thread: {0}")]
    Threads(io::Error),
}

fn describe(holder: &Option<Holder>) -> String {
    match holder {
        Some(Holder { url, pid }) => format!("the cuatro at {url} (process {pid})"),
        None => "another cuatro".to_owned(),
    }
}

impl From<StoreError> for StartError {
    fn from(error: StoreError) -> Self {
        Self::Database(error.0)
    }
}

impl Server {
    /// Opens the store, and returns once the server is listening.
    pub async fn start(mut config: Config) -> Result<Self, StartError> {
        let database = config.database.take();
        let folder = match database {
            None => Some(FolderLock::take(&config.data).await?),
            Some(_) => None,
        };
        let (listener, bound) = listen(config.listen, "--listen")?;
        config.listen = bound;
        let metrics =
            config.metrics_listen.map(|address| listen(address, "--metrics-listen")).transpose()?;
        // Before the store and the rooms, which take their counters when they start.
        let metrics = metrics.map(|(listener, bound)| (listener, bound, telemetry::install()));

        let (store, cluster): (Arc<dyn Store>, _) = match database {
            None => (Arc::new(Sqlite::open(&config.data)?), None),
            Some(url) => {
                let cluster = Cluster::join(&url, &config).await?;
                (cluster.store.clone(), Some(cluster))
            }
        };
        let app = Arc::new(App {
            exhibition: rooms::create(&*store, Kind::Exhibition).await?,
            store,
            cluster,
            rooms: rooms::Registry::new(),
            machine: Machine::start().map_err(StartError::Threads)?,
            reviews: Default::default(),
            live: Default::default(),
            seekers: Default::default(),
            limits: limits(&config),
            assets: Assets::new(mem::take(&mut config.assets)),
            stopping: Default::default(),
            tasks: Default::default(),
            config,
        });
        let server = Self {
            app: Arc::clone(&app),
            metrics: metrics.as_ref().map(|(_, bound, _)| *bound),
            folder,
        };
        if let Some(folder) = &server.folder {
            folder.announce(server.local_url())?;
        }

        cluster::start(&app);
        lobby::start(&app);
        chores::start(&app);
        let gate = Arc::clone(&app.limits.http);
        app.spawn(accept::serve(Arc::clone(&app), listener, gate, http::router(&app)));
        if let Some((listener, _, recorder)) = metrics {
            let (gate, router) =
                (Arc::clone(&app.limits.scrapes), telemetry::router(&app, recorder));
            app.spawn(accept::serve(Arc::clone(&app), listener, gate, router));
        }
        Ok(server)
    }

    /// What it listens on, with the real port.
    pub fn address(&self) -> SocketAddr {
        self.app.config.listen
    }

    /// Where it serves metrics, with the real port.
    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics
    }

    /// Where this machine reaches it.
    pub fn local_url(&self) -> String {
        format!("http://{}", address::local(self.address()))
    }

    /// Where other devices reach it, if they can.
    pub fn shared_url(&self) -> Option<String> {
        let site = match &self.app.config.public_url {
            Some(url) => Site::published(url),
            None => Site::asked_as(&"localhost".parse().ok()?, self.address(), address::lan),
        };
        site.reachable.then(|| site.root.to_string())
    }

    /// Finishes the writes under way, tells every client to come back, and lets go of the folder.
    pub async fn shut_down(self) {
        let app = &self.app;
        app.stopping.cancel();
        app.tasks.close();
        let drained = timeout(DRAIN, async {
            tokio::join!(app.rooms.stop(), cluster::leave(app));
            app.tasks.wait().await;
        });
        if drained.await.is_err() {
            tracing::warn!(tasks = app.tasks.len(), "stopping without waiting for the slowest");
        }
        let _ = timeout(CLOSE_STORE, app.store.close()).await;
    }
}

fn listen(
    address: SocketAddr,
    flag: &'static str,
) -> Result<(TcpListener, SocketAddr), StartError> {
    let bind = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // A restart must not wait for old connections to time out. On Windows the option means
        // something else: sharing the port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        let bound = socket.local_addr()?;
        Ok((socket.listen(BACKLOG)?, bound))
    };
    bind().map_err(|source| StartError::Listen { address, flag, source })
}

fn limits(config: &Config) -> Limits {
    let descriptors = rlimit::increase_nofile_limit(u64::MAX).unwrap_or(1024);
    let limits = Limits::new(
        config.rate_limits,
        config.max_connections,
        descriptors.try_into().unwrap_or(usize::MAX),
    );
    if limits.sockets.capacity < config.max_connections {
        let most = limits.sockets.capacity;
        tracing::info!("the limit on open files (ulimit -n) leaves room for {most} connections");
    }
    limits
}

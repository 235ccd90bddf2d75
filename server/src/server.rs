//! Starts, wires and stops the parts. This is the only file that knows them all.

mod error;

use std::{
    mem,
    net::{Ipv4Addr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use axum::{Extension, Router, middleware::from_fn_with_state};
use futures::future::OptionFuture;
use metrics_exporter_prometheus::PrometheusHandle;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

pub use self::error::StartError;
use crate::{
    actor::{Alone, Host, Ownership},
    admin::{
        self, Admin,
        backups::Backups,
        hosting::{self, Desktop, Hosting},
    },
    ai::Ai,
    base::{self, memory::Memory, tasks::Tasks, time::millis},
    bots::{self, BotList},
    classes::{self, Classes},
    cluster::{self, Advertised, Cluster},
    coach::{self, Coach},
    config::Config,
    lobby::{
        self, Lobby,
        exchange::{Exchange, InMemory, InPostgres},
    },
    net::{
        Net, accept, address,
        assets::{self, Assets},
        http,
        limits::Limits,
        listen::listen,
        tls::{Tls, redirect},
    },
    pages::{self, Pages, Pictures},
    players::{self, Players},
    rivals::{
        self, Rivals,
        push::{self, Push},
    },
    rooms::{self, Rooms, rules::Timeouts},
    status,
    store::{Db, backup_folder::BackupFolder, folder::FolderLock, sqlite::Sqlite},
    tournaments::{self, Tournaments},
};

/// Together under the 5 s that a stop may take.
const DRAIN: Duration = Duration::from_secs(3);
const CLOSE_STORE: Duration = Duration::from_millis(1500);

const LIMITS_SWEEP: Duration = Duration::from_secs(60);

/// A review that nobody has asked about for this long is dropped.
const REVIEW_UNWANTED: Duration = Duration::from_secs(5);
/// In a cluster, each node sees only its share of a client's requests.
const REVIEW_UNWANTED_AT_A_NODE: Duration = Duration::from_secs(60);

/// A running server.
pub struct Server {
    net: Arc<Net>,
    db: Db,
    host: Arc<Host>,
    cluster: Option<Arc<Cluster>>,
    metrics: Option<SocketAddr>,
    redirect: Option<SocketAddr>,
    local: SocketAddr,
    folder: Option<FolderLock>,
    backups: Option<Arc<Backups>>,
    stop: CancellationToken,
}

impl Server {
    /// Opens the store, and returns once the server is listening.
    pub async fn start(config: Config) -> Result<Self, StartError> {
        match (&config.database, &config.https) {
            (Some(_), Some(_)) => Err(StartError::Https(
                "a cluster's nodes speak plain HTTP; give the certificate to their load balancer"
                    .into(),
            )),
            (Some(_), None) => Self::assemble(config).await,
            (None, _) => {
                let data = config.data.clone();
                Self::assemble(config).await.map_err(|error| error.diagnosed(&data))
            }
        }
    }

    async fn assemble(mut config: Config) -> Result<Self, StartError> {
        let memory = Memory::find()?;
        let database = config.database.take();
        let folder = match database {
            None => Some(FolderLock::take(&config.data).await?),
            Some(_) => None,
        };
        let (listener, bound) = listen(config.listen, "--listen")?;
        config.listen = bound;
        let metrics =
            config.metrics_listen.map(|address| listen(address, "--metrics-listen")).transpose()?;
        let plain =
            config.http_listen.map(|address| listen(address, "--http-listen")).transpose()?;
        // This machine's commands have no name to check a certificate against, so they get a plain port.
        let loopback = |_| listen((Ipv4Addr::LOCALHOST, 0).into(), "--listen");
        let local = config.https.as_ref().map(loopback).transpose()?;
        // Before the store and the rooms, which take their counters when they start.
        let metrics = metrics.map(|(listener, bound)| (listener, bound, base::metrics::install()));

        let backups = (folder.is_some() && config.backups)
            .then(|| BackupFolder::open(&config.data, config.backup_folder.as_deref()))
            .transpose()?;
        backups.iter().try_for_each(BackupFolder::protect_before_opening)?;

        let tasks = Tasks::default();
        let (db, cluster) = open_store(database, &config, &tasks).await?;
        let ownership: Arc<dyn Ownership> = match &cluster {
            Some(cluster) => cluster.clone(),
            None => Arc::new(Alone(db.clone())),
        };
        let host = Host::new(db.clone(), ownership, tasks.clone(), config.timing.idle_room);
        let certified = config.https.as_ref().and_then(|https| https.public_url(bound.port()));
        let start_tls = |https| Tls::start(https, &config.data, bound, plain.is_some(), &tasks);
        let tls = config.https.clone().map(start_tls).transpose().map_err(StartError::Https)?;
        let net = Arc::new(Net {
            listen: config.listen,
            installation: players::queries::installation(&db).await?,
            public_url: config.public_url.clone().or(certified),
            tls,
            trusted_proxies: config.trusted_proxies.clone(),
            limits: limits(&config, memory),
            hints: Default::default(),
            heartbeat: config.timing.heartbeat,
            stall: config.timing.stall,
            tasks: tasks.clone(),
        });
        let (metrics_address, recorder) =
            metrics.as_ref().map(|(_, bound, recorder)| (*bound, recorder.clone())).unzip();
        let server = Self {
            net,
            db,
            host,
            cluster,
            metrics: metrics_address,
            redirect: plain.as_ref().map(|(_, bound)| *bound),
            local: local.as_ref().map_or(bound, |(_, bound)| *bound),
            folder,
            backups: backups.map(|it| Backups::start(it, config.timing.backup_check, &tasks)),
            stop: CancellationToken::new(),
        };
        let (router, metrics_router) = server.start_features(config, memory, recorder).await?;
        if let Some(folder) = &server.folder {
            folder.announce(server.local_url())?;
        }

        let net = &server.net;
        tasks.every(LIMITS_SWEEP, Arc::clone(net), |net| async move {
            net.limits.prune();
            Ok(())
        });
        let serve = |listener, tls, limit, router| {
            tasks.spawn(accept::serve(Arc::clone(net), listener, tls, Arc::clone(limit), router));
        };
        if let Some((listener, _)) = plain {
            serve(listener, None, &net.limits.http, redirect::routes());
        }
        if let Some((listener, _)) = local {
            serve(listener, None, &net.limits.http, router.clone());
        }
        serve(listener, net.tls.clone(), &net.limits.http, router);
        if let Some(((listener, ..), router)) = metrics.zip(metrics_router) {
            serve(listener, None, &net.limits.scrapes, router);
        }
        Ok(server)
    }

    /// Hands each feature the parts that it uses. Gives the public routes, and those of the metrics.
    async fn start_features(
        &self,
        mut config: Config,
        memory: Memory,
        recorder: Option<PrometheusHandle>,
    ) -> Result<(Router, Option<Router>), StartError> {
        let Self { net, db, host, cluster, .. } = self;
        let (tasks, timing) = (&net.tasks, config.timing);
        let assets = Arc::new(Assets::new(mem::take(&mut config.assets)));
        let ai = Arc::new(Ai::start(config.table_mib, memory).map_err(StartError::Threads)?);

        let players = Players::new(db.clone(), host).await?;

        let settings = rooms::Settings {
            timeouts: Timeouts {
                first_move: millis(timing.first_move),
                absence: millis(timing.absence),
                hold: millis(timing.hold),
            },
            exhibition_pace: millis(timing.exhibition_pace),
            rate_limits: config.rate_limits,
            analysis: config.analysis,
            build: assets.build.clone(),
        };
        let rooms = Rooms::new(db.clone(), host, players.clone(), ai.clone(), settings).await?;

        let rivals = Rivals::new(db.clone(), host, players.clone(), rooms.clone());
        let push_services = mem::take(&mut config.push_services);
        let push =
            Push::new(db.clone(), host, players.clone(), push_services, tasks.clone()).await?;

        let exchange: Box<dyn Exchange> = match cluster {
            Some(cluster) => Box::new(InPostgres::new(cluster.store.clone())),
            None => Box::new(InMemory::default()),
        };
        let lobby = Lobby::new(exchange, players.clone(), rooms.clone(), rivals.clone());

        let unwanted = if cluster.is_some() { REVIEW_UNWANTED_AT_A_NODE } else { REVIEW_UNWANTED };
        let coach = Coach::new(
            db.clone(),
            ai.clone(),
            players.clone(),
            rooms.clone(),
            tasks.clone(),
            config.analysis,
            unwanted,
        );

        let bots = BotList::new(db.clone(), host, &players);
        let tournaments =
            Tournaments::new(db.clone(), host, players.clone(), rooms.clone(), coach.clone());

        tournaments.add_missing_aliases().await?;

        let classes = Classes::new(
            db.clone(),
            host,
            players.clone(),
            &rooms,
            coach.clone(),
            tournaments.clone(),
        );

        let pages = Pages {
            db: db.clone(),
            rooms: rooms.clone(),
            coach: coach.clone(),
            assets: assets.clone(),
            pictures: Pictures::new(ai.clone()),
        };

        let data = std::path::absolute(&config.data).unwrap_or_else(|_| config.data.clone());
        let hosting = Hosting {
            backups: self.backups.clone(),
            desktop: config.desktop.then(|| Desktop { data, stop: self.stop.clone() }),
        };
        let admin = Admin::new(admin::Parts {
            hosting,
            db: db.clone(),
            host: host.clone(),
            net: net.clone(),
            players: players.clone(),
            rooms: rooms.clone(),
            tournaments: tournaments.clone(),
        })
        .await?;

        // Only now, when every feature has subscribed.
        host.start();
        players.sweep_sessions(tasks);
        rooms.start(tasks);
        lobby.start(tasks);
        rivals.start(tasks);
        classes.start(tasks);
        admin.start(ai.clone());
        status::log_activity(timing.activity, net, &rooms);

        let api = Router::new()
            .merge(players::routes(players.clone()))
            .merge(rooms::routes(rooms.clone()))
            .merge(lobby::routes(lobby))
            .merge(rivals::routes(rivals))
            .merge(push::routes(push))
            .merge(coach::routes(coach))
            .merge(coach::lessons::routes(db.clone()))
            .merge(bots::routes(bots))
            .merge(pages::codes::routes(db.clone()))
            .merge(tournaments::routes(tournaments))
            .merge(classes::routes(classes.clone()))
            .merge(admin::routes(admin))
            .merge(status::routes(db.clone(), assets.build.clone(), config.analysis))
            .route_layer(from_fn_with_state(classes, classes::guard_public_lists))
            .layer(Extension(players));

        let mut rest = assets::routes(assets).merge(pages::routes(pages));
        if let Some(cluster) = cluster {
            cluster.watch_lease(host.clone());
            rest = rest.merge(cluster::routes(cluster.clone(), host.clone()));
        }
        // Tests read this line, so that they try every route.
        tracing::trace!(?api, ?rest, "the routes");
        let metrics = recorder.map(|recorder| status::metrics(recorder, net.clone(), rooms, ai));
        Ok((http::router(api, rest), metrics))
    }

    /// What it listens on, with the real port.
    pub fn address(&self) -> SocketAddr {
        self.net.listen
    }

    /// Where it serves metrics, with the real port.
    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics
    }

    /// Where it redirects plain HTTP, with the real port.
    pub fn redirect_address(&self) -> Option<SocketAddr> {
        self.redirect
    }

    /// Whether [`Self::address`] speaks HTTPS.
    pub fn is_https(&self) -> bool {
        self.net.tls.is_some()
    }

    /// Where this machine reaches it by plain HTTP.
    pub fn local_url(&self) -> String {
        format!("http://{}", address::local(self.local))
    }

    /// Where other devices reach it, if they can.
    pub fn shared_url(&self) -> Option<String> {
        self.net.shared_url()
    }

    /// A link that signs this machine's browser in as the owner.
    pub async fn owner_link(&self) -> Result<String, StartError> {
        let published = self.net.public_url.as_ref().and_then(|_| self.shared_url());
        Ok(hosting::owner_link(&self.db, &published.unwrap_or_else(|| self.local_url())).await?)
    }

    /// Returns when the owner asks, on their page, for the server to stop.
    pub async fn stop_requested(&self) {
        self.stop.cancelled().await;
    }

    /// Finishes the writes under way, tells every client to come back, backs the database up, and
    /// lets go of the folder.
    pub async fn shut_down(self) {
        let Tasks { stopping, tracker } = &self.net.tasks;
        stopping.cancel();
        tracker.close();
        let drained = timeout(DRAIN, async {
            let leave = OptionFuture::from(self.cluster.as_ref().map(|cluster| cluster.leave()));
            tokio::join!(self.host.stop_actors(), leave);
            let back_up = OptionFuture::from(self.backups.clone().map(Backups::take_at_stop));
            tokio::join!(tracker.wait(), back_up);
        });
        if drained.await.is_err() {
            tracing::warn!(tasks = tracker.len(), "stopping without waiting for the slowest");
        }
        let _ = timeout(CLOSE_STORE, self.db.close()).await;
    }
}

/// `config` holds the port that was really bound.
async fn open_store(
    database: Option<String>,
    config: &Config,
    tasks: &Tasks,
) -> Result<(Db, Option<Arc<Cluster>>), StartError> {
    let Some(url) = database else {
        return Ok((Db::new(Arc::new(Sqlite::open(&config.data)?)), None));
    };
    let address = Advertised::resolve(config.advertise.as_ref(), config.listen)
        .ok_or(StartError::Advertise(config.listen))?;
    let cluster = Cluster::join(&url, address, config.timing.lease, tasks.clone()).await?;
    Ok((Db::new(cluster.store.clone()), Some(Arc::new(cluster))))
}

fn limits(config: &Config, memory: Memory) -> Limits {
    let fit_in_memory = memory.most_sockets(memory.table_mib(config.table_mib));
    let descriptors = rlimit::increase_nofile_limit(u64::MAX).unwrap_or(1024);
    let limits = Limits::new(
        config.rate_limits.then_some(config.people_per_address),
        config.max_connections.min(fit_in_memory),
        descriptors.try_into().unwrap_or(usize::MAX),
    );
    if limits.sockets.capacity < config.max_connections {
        let most = limits.sockets.capacity;
        let limit = if most == fit_in_memory { "memory" } else { "open files (ulimit -n)" };
        tracing::info!("the limit on {limit} leaves room for {most} connections");
    }
    limits
}

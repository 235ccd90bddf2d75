//! What every task of one server shares.

use std::{net::IpAddr, sync::Arc};

use cuatro_protocol::Code;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{
    Config,
    cluster::Cluster,
    http::Assets,
    limits::Limits,
    lobby::{LiveList, Seekers},
    machine::{Machine, Reviews},
    rooms::Registry,
    store::Store,
};

pub struct App {
    /// With the port that was really bound.
    pub config: Config,
    pub store: Arc<dyn Store>,
    /// None for a server that is alone.
    pub cluster: Option<Cluster>,
    pub rooms: Registry,
    pub machine: Machine,
    pub reviews: Reviews,
    pub live: LiveList,
    pub seekers: Seekers,
    pub limits: Limits,
    pub assets: Assets,
    pub exhibition: Code,
    pub stopping: CancellationToken,
    /// What a shutdown waits for.
    pub tasks: TaskTracker,
}

impl App {
    pub fn trusts(&self, proxy: IpAddr) -> bool {
        self.config.trusted_proxies.iter().any(|network| network.contains(&proxy.to_canonical()))
    }

    /// Runs background work until the server stops.
    pub fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn(self.stopping.clone().run_until_cancelled_owned(work));
    }
}

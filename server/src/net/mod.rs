//! HTTP and WebSockets: accepting, who is calling, limits, and the page's files. It knows no feature.

pub mod accept;
pub mod address;
pub mod assets;
mod caller;
mod cookies;
pub mod extract;
mod hints;
pub mod http;
pub mod language;
pub mod limits;
pub mod socket;
pub mod spreadsheet;

use std::{
    net::{IpAddr, SocketAddr},
    time::Duration,
};

use ipnet::IpNet;

use self::{address::PublicUrl, hints::Hints, limits::Limits};
pub use self::{
    caller::Caller,
    cookies::{CookieChanges, SetCookie, TokenCookie, owner_key},
    http::{Answer, Refused},
};
use crate::base::tasks::Tasks;

/// How this server meets its clients.
pub struct Net {
    /// With the port that was really bound.
    pub listen: SocketAddr,
    /// Tells this server, or cluster, from another on the same host.
    pub installation: String,
    pub public_url: Option<PublicUrl>,
    pub trusted_proxies: Vec<IpNet>,
    pub limits: Limits,
    pub hints: Hints,
    /// Between a socket's pings.
    pub heartbeat: Duration,
    /// For a request's head or body to arrive, and for a socket to take a write.
    pub stall: Duration,
    pub tasks: Tasks,
}

impl Net {
    fn trusts(&self, proxy: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|network| network.contains(&proxy.to_canonical()))
    }
}

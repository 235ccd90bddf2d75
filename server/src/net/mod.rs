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
pub mod listen;
mod minify;
pub mod socket;
pub mod spreadsheet;
pub mod tls;

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use ipnet::IpNet;

use self::{
    address::{PublicUrl, Site},
    hints::Hints,
    limits::Limits,
    tls::Tls,
};
pub use self::{
    caller::Caller,
    cookies::{CookieChanges, SetCookie, TokenCookie, owner_key},
    http::{Answer, Refused},
};
use crate::base::tasks::Tasks;

/// The settings and state that all connections share.
pub struct Net {
    /// The address that is listened on, with the port that was really bound.
    pub listen: SocketAddr,
    /// A random id that tells this server or cluster from another on the same host.
    pub installation: String,
    pub public_url: Option<PublicUrl>,
    /// The certificate, if the server itself speaks HTTPS.
    pub tls: Option<Arc<Tls>>,
    pub trusted_proxies: Vec<IpNet>,
    pub limits: Limits,
    pub hints: Hints,
    /// The time between a socket's pings.
    pub heartbeat: Duration,
    /// How long a request's head or body may take to arrive, and how long a socket may take to accept a write.
    pub stall: Duration,
    pub tasks: Tasks,
}

impl Net {
    /// Where other devices reach this server, if they can.
    pub fn shared_url(&self) -> Option<String> {
        let site = match (&self.public_url, &self.tls) {
            (Some(url), _) => Site::published(url),
            (None, Some(tls)) => tls.site(None, self.listen),
            (None, None) => Site::asked_as(&"localhost".parse().ok()?, self.listen, address::lan),
        };
        site.reachable.then(|| site.root.to_string())
    }

    fn trusts(&self, proxy: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|network| network.contains(&proxy.to_canonical()))
    }
}

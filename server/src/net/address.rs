//! Where other devices can reach this server.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    str::FromStr,
    sync::Arc,
};

use axum::http::uri::Authority;
use cuatro_protocol::Code;
use url::Url;

/// The address that the server is published at, which may end in a sub-path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl {
    pub(crate) origin: String,
    /// The sub-path. It is empty, or has a slash at its start and none at its end.
    pub(crate) path: String,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected an address like https://example.org/games/cuatro";
        let url = Url::parse(text).map_err(|_| EXPECTED)?;
        // A semicolon would end the cookie's path.
        if !["http", "https"].contains(&url.scheme()) || text.contains(['?', '#', '@', ';']) {
            return Err(EXPECTED);
        }
        Ok(Self {
            origin: url.origin().ascii_serialization(),
            path: url.path().trim_end_matches('/').to_owned(),
        })
    }
}

/// The server's root URL, as it is written in links that another device will open.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Site {
    pub root: Arc<str>,
    pub reachable: bool,
}

impl Site {
    pub fn published(url: &PublicUrl) -> Self {
        Self { root: format!("{}{}", url.origin, url.path).into(), reachable: true }
    }

    /// The site for a request that came through no proxy and named `host`. If that is this machine's own name, such as
    /// `localhost`, links use its address on the network.
    pub fn asked_as(
        host: &Authority,
        listen: SocketAddr,
        lan: impl FnOnce() -> Option<IpAddr>,
    ) -> Self {
        let as_asked = |reachable| Self { root: format!("http://{host}").into(), reachable };
        if listen.ip().is_loopback() {
            return as_asked(false);
        }
        if !is_this_machine(host.host()) {
            return as_asked(true);
        }
        let ip = if listen.ip().is_unspecified() { lan() } else { Some(listen.ip()) };
        ip.map_or_else(
            || as_asked(false),
            |ip| Self {
                root: format!("http://{}", SocketAddr::new(ip, listen.port())).into(),
                reachable: true,
            },
        )
    }

    /// The site of an HTTPS server that is reached as `host`.
    pub fn https(host: &str, port: u16) -> Self {
        let port = if port == 443 { String::new() } else { format!(":{port}") };
        Self { root: format!("https://{host}{port}").into(), reachable: !is_this_machine(host) }
    }

    pub fn tournament(&self, code: Code) -> String {
        format!("{}/t/{code}", self.root)
    }

    pub fn room(&self, code: Code) -> String {
        format!("{}/r/{code}", self.root)
    }
}

pub fn is_this_machine(host: &str) -> bool {
    match host.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(ip) => ip.to_canonical().is_loopback() || ip.is_unspecified(),
        Err(_) => host
            .trim_end_matches('.')
            .rsplit('.')
            .next()
            .is_some_and(|top| top.eq_ignore_ascii_case("localhost")),
    }
}

/// The address at which this machine can reach one of its own listeners.
pub fn local(listen: SocketAddr) -> SocketAddr {
    let ip = match listen.ip() {
        IpAddr::V4(ip) if ip.is_unspecified() => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(ip) if ip.is_unspecified() => Ipv6Addr::LOCALHOST.into(),
        ip => ip,
    };
    SocketAddr::new(ip, listen.port())
}

/// This machine's address on its network, from its own list of interfaces. Looked up each time,
/// since a laptop changes networks.
pub fn lan() -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    likeliest(interfaces.iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(ip) => Some((interface.name.as_str(), ip)),
        IpAddr::V6(_) => None,
    }))
}

fn likeliest<'a>(interfaces: impl Iterator<Item = (&'a str, Ipv4Addr)>) -> Option<IpAddr> {
    /// The interfaces of containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
    const VIRTUAL: &[&str] = &[
        "docker",
        "br-",
        "veth",
        "virbr",
        "vmnet",
        "vbox",
        "vEthernet",
        "VirtualBox",
        "VMware",
        "tun",
        "utun",
        "wg",
        "tailscale",
    ];
    interfaces
        .filter(|(_, ip)| !ip.is_loopback() && !ip.is_link_local())
        .min_by_key(|(name, ip)| {
            (VIRTUAL.iter().any(|kind| name.starts_with(kind)), !ip.is_private())
        })
        .map(|(_, ip)| ip.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn site(host: &str, listen: &str, lan: Option<&str>) -> (String, bool) {
        let lan = || lan.map(|ip| ip.parse().unwrap());
        let site = Site::asked_as(&host.parse().unwrap(), listen.parse().unwrap(), lan);
        (site.root.to_string(), site.reachable)
    }

    #[test]
    fn loopback_gives_way_to_the_lan_address() {
        for host in
            ["localhost:4444", "127.0.0.1:4444", "[::1]:4444", "0.0.0.0:4444", "a.localhost:4444"]
        {
            let site = site(host, "0.0.0.0:4444", Some("192.168.1.7"));
            assert_eq!(site, ("http://192.168.1.7:4444".into(), true), "{host}");
        }
    }

    #[test]
    fn any_other_host_is_kept() {
        assert_eq!(site("aula.lan:80", "0.0.0.0:4444", None), ("http://aula.lan:80".into(), true));
    }

    #[test]
    fn a_server_that_no_other_device_can_reach_says_so() {
        let unreachable = ("http://localhost:1".into(), false);
        assert_eq!(site("localhost:1", "127.0.0.1:1", Some("192.168.1.7")), unreachable);
        assert_eq!(site("localhost:1", "0.0.0.0:1", None), unreachable);
    }

    #[test]
    fn the_wifi_is_preferred_to_a_container_bridge() {
        let interfaces = [
            ("lo", "127.0.0.1"),
            ("docker0", "172.17.0.1"),
            ("eth0", "169.254.3.3"),
            ("wlan0", "192.168.1.7"),
        ];
        let chosen =
            likeliest(interfaces.into_iter().map(|(name, ip)| (name, ip.parse().unwrap())));
        assert_eq!(chosen, "192.168.1.7".parse().ok());
    }

    #[test]
    fn a_public_url_is_an_origin_and_a_path() {
        let url: PublicUrl = "https://Example.org:443/games/cuatro/".parse().unwrap();
        assert_eq!((&*url.origin, &*url.path), ("https://example.org", "/games/cuatro"));
        for wrong in
            ["example.org", "ftp://example.org", "https://example.org/?a", "http://a@b", ""]
        {
            assert!(wrong.parse::<PublicUrl>().is_err(), "{wrong}");
        }
    }
}

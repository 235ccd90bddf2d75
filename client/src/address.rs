//! Where a server is, read from what people type and paste.

use std::fmt;

use cuatro_protocol::Code;
use url::Url;

use crate::error::Error;

/// A server's root, which may be under a sub-path: an `http` or `https` URL with no user, query or
/// fragment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Address(Url);

impl Address {
    /// Reads `http(s)://` and `ws(s)://` addresses; one without a scheme is `http://`.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::read(text.trim()).ok_or_else(|| Error::bad_address(text))
    }

    fn read(text: &str) -> Option<Self> {
        let (scheme, rest) = text.split_once("://").unwrap_or(("http", text));
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "http" | "ws" => "http",
            "https" | "wss" => "https",
            _ => return None,
        };
        let mut url = Url::parse(&format!("{scheme}://{rest}")).ok()?;
        url.set_query(None);
        url.set_fragment(None);
        let path = url.path().trim_end_matches('/').to_owned();
        url.set_path(&path);
        // `Url` would take the first segment of a bare path for the host.
        let is_path = rest.starts_with(['/', '\\']);
        (!is_path && !url.authority().contains('@')).then_some(Self(url))
    }

    /// Splits a link such as `…/r/CODE`, whose `kind` is `r`, into its server and its code.
    pub fn parse_link(link: &str, kind: &str) -> Result<(Self, Code), Error> {
        let Self(mut url) = Self::parse(link)?;
        let bad = || Error::bad_address(link);
        let path = url.path().to_owned();
        let (root, code) = path.rsplit_once(&format!("/{kind}/")).ok_or_else(bad)?;
        url.set_path(root);
        Ok((Self(url), code.parse().map_err(|_| bad())?))
    }

    pub fn is_secure(&self) -> bool {
        self.0.scheme() == "https"
    }

    /// The address of a route, such as `/api/me`.
    pub fn url(&self, route: &str) -> Result<Url, Error> {
        let url = format!("{self}/{}", route.trim_start_matches('/'));
        url.parse().map_err(|_| Error::bad_address(route))
    }

    /// Whether this is `local`, the address of a server on this machine, however it is written.
    #[cfg(feature = "terminal")]
    pub fn leads_to(&self, local: &Self) -> bool {
        // Binding succeeds only for an address of this machine, and it sends nothing.
        let ours = |ip: std::net::IpAddr| std::net::UdpSocket::bind((ip, 0)).is_ok();
        let here = || match self.0.host() {
            Some(url::Host::Ipv4(ip)) => ours(ip.into()),
            Some(url::Host::Ipv6(ip)) => ours(ip.into()),
            host => host == Some(url::Host::Domain("localhost")),
        };
        self == local || (!self.is_secure() && self.0.port() == local.0.port() && here())
    }
}

/// Writes the address without a final slash. The identities file is keyed by this text.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.as_str().trim_end_matches('/'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_server_agree() {
        for (text, canonical) in [
            (" localhost:4444 ", "http://localhost:4444"),
            ("ws://LocalHost:4444/", "http://localhost:4444"),
            ("WSS://example.org:443/games/cuatro/?x=1#y", "https://example.org/games/cuatro"),
            ("ñandú.example/cuatro", "http://xn--and-6ma2c.example/cuatro"),
            ("http://[::1]:80", "http://[::1]"),
        ] {
            assert_eq!(Address::parse(text).unwrap().to_string(), canonical);
        }
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "http://", "ftp://x", "a b", "x:99999", "x:port", "me@x", ":4444", "/r"] {
            assert_eq!(Address::parse(text), Err(Error::bad_address(text)), "{text}");
        }
    }

    #[test]
    fn a_link_splits_at_its_last_room_path() {
        let (server, code) =
            Address::parse_link("https://x.org/r/c/r/k7qm-2xpd/?utm=1", "r").unwrap();
        assert_eq!((server.to_string().as_str(), code.as_str()), ("https://x.org/r/c", "K7QM2XPD"));
        assert!(Address::parse_link("https://x.org/g/K7QM2XPD", "r").is_err());
        assert!(Address::parse_link("https://x.org/r/K7QM", "r").is_err());
    }
}

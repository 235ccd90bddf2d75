//! Where a server is, read from what people type and paste.

use std::fmt;

use cuatro_protocol::Code;
use hyper::Uri;

use crate::Error;

/// A server's root, which may be under a sub-path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Address {
    pub secure: bool,
    /// In lower case; an IPv6 address keeps its brackets.
    host: String,
    pub port: u16,
    /// Empty, or with a slash before it and none after.
    pub prefix: String,
}

impl Address {
    /// Reads `http(s)://` and `ws(s)://` addresses; one without a scheme is `http://`.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::read(text.trim()).ok_or_else(|| Error::bad_address(text))
    }

    fn read(text: &str) -> Option<Self> {
        let (scheme, rest) = text.split_once("://").unwrap_or(("http", text));
        let secure = match scheme.to_ascii_lowercase().as_str() {
            "http" | "ws" => false,
            "https" | "wss" => true,
            _ => return None,
        };
        let uri: Uri = format!("http://{rest}").parse().ok()?;
        let host = uri.host().filter(|host| !host.is_empty())?;
        // `Uri` passes over a bad port and a user name in silence.
        let port = match uri.authority()?.as_str().strip_prefix(host)? {
            "" => default_port(secure),
            port => port.strip_prefix(':')?.parse().ok()?,
        };
        let prefix = uri.path().trim_end_matches('/').into();
        Some(Self { secure, host: host.to_ascii_lowercase(), port, prefix })
    }

    /// Splits a room's link, `…/r/CODE`, into its server and its code.
    pub fn parse_link(link: &str) -> Result<(Self, Code), Error> {
        let mut address = Self::parse(link)?;
        let bad = || Error::bad_address(link);
        let (prefix, code) = address.prefix.rsplit_once("/r/").ok_or_else(bad)?;
        let code = code.parse().map_err(|_| bad())?;
        address.prefix.truncate(prefix.len());
        Ok((address, code))
    }

    /// The host as a resolver and a certificate know it.
    pub fn host(&self) -> &str {
        self.host.trim_matches(['[', ']'])
    }

    /// Whether this is `local`, the address of a server on this machine, however it is written.
    #[cfg(feature = "terminal")]
    pub fn leads_to(&self, local: &Self) -> bool {
        // Only an address of this machine can be bound, and binding sends nothing.
        let ours = |ip: std::net::IpAddr| std::net::UdpSocket::bind((ip, 0)).is_ok();
        let here = || self.host == "localhost" || self.host().parse().is_ok_and(ours);
        self == local || (!self.secure && self.port == local.port && here())
    }

    /// The value of the `Host` header.
    pub fn authority(&self) -> String {
        if self.port == default_port(self.secure) {
            self.host.clone()
        } else {
            format!("{}:{}", self.host, self.port)
        }
    }
}

fn default_port(secure: bool) -> u16 {
    if secure { 443 } else { 80 }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scheme = if self.secure { "https" } else { "http" };
        write!(f, "{scheme}://{}{}", self.authority(), self.prefix)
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
            ("http://[::1]:80", "http://[::1]"),
        ] {
            assert_eq!(Address::parse(text).unwrap().to_string(), canonical);
        }
        assert_eq!(Address::parse("[::1]:4444").unwrap().host(), "::1");
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "http://", "ftp://x", "a b", "x:99999", "x:port", "me@x", ":4444", "/r"] {
            assert_eq!(Address::parse(text), Err(Error::bad_address(text)), "{text}");
        }
    }

    #[test]
    fn a_link_splits_at_its_last_room_path() {
        let (server, code) = Address::parse_link("https://x.org/r/c/r/k7qm-2xpd/?utm=1").unwrap();
        assert_eq!((server.to_string().as_str(), code.as_str()), ("https://x.org/r/c", "K7QM2XPD"));
        assert!(Address::parse_link("https://x.org/g/K7QM2XPD").is_err());
        assert!(Address::parse_link("https://x.org/r/K7QM").is_err());
    }
}

//! Where the other nodes reach this one.

use std::{net::SocketAddr, str::FromStr};

use axum::http::uri::Authority;

/// A host's name or address, with a port unless it is the one that the node listens on.
#[derive(Clone, Debug)]
pub struct Advertised(Authority);

impl FromStr for Advertised {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let sound = |place: &Authority| {
            let whole = place.host() == text || place.port_u16().is_some_and(|port| port != 0);
            whole && !text.contains('@') && !["", "0.0.0.0", "[::]"].contains(&place.host())
        };
        let place = text.parse().ok().filter(sound);
        place.map(Self).ok_or("expected this node's own address, like 10.0.0.7 or node1.lan:4444")
    }
}

impl Advertised {
    /// None if the node listens on every interface, and nobody has said which one to use.
    pub(crate) fn resolve(chosen: Option<&Self>, listen: SocketAddr) -> Option<String> {
        match chosen {
            Some(Self(place)) => {
                Some(format!("{}:{}", place.host(), place.port_u16().unwrap_or(listen.port())))
            }
            None => (!listen.ip().is_unspecified()).then(|| listen.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_flag_leaves_out_comes_from_the_listener() {
        let resolve = |chosen: Option<&str>, listen: &str| {
            let chosen = chosen.map(|text| text.parse().unwrap());
            Advertised::resolve(chosen.as_ref(), listen.parse().unwrap())
        };
        assert_eq!(resolve(None, "10.0.0.7:4444").unwrap(), "10.0.0.7:4444");
        assert_eq!(resolve(None, "0.0.0.0:4444"), None);
        assert_eq!(resolve(Some("node1.lan"), "0.0.0.0:4444").unwrap(), "node1.lan:4444");
        assert_eq!(resolve(Some("[fd00::7]:80"), "[::]:4444").unwrap(), "[fd00::7]:80");
        for wrong in ["", "0.0.0.0:4444", "http://node1", "node1:port", "node1:0", "ana@node1:1"] {
            assert!(wrong.parse::<Advertised>().is_err(), "{wrong}");
        }
    }
}

//! A browser's cookies for one host, which it sends to every port.

#![allow(dead_code, reason = "each test binary uses a part of this")]

use std::{collections::BTreeMap, net::SocketAddr};

use serde_json::Value;

use crate::wire::{Guest, Reply};

#[derive(Clone, Default)]
pub struct Jar {
    pub cookies: BTreeMap<String, String>,
    session_only: Vec<String>,
}

impl Jar {
    /// `player` is the one whom the request names, if any.
    pub fn guest(&self, address: SocketAddr, player: Option<&str>) -> Guest {
        let cookies: Vec<_> =
            self.cookies.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let guest = Guest::stranger(address).with("Cookie", &cookies.join("; "));
        player.map_or(guest.clone(), |player| guest.with("Cuatro-Player", player))
    }

    /// `request` is a method and a path.
    pub async fn call(
        &mut self,
        address: SocketAddr,
        player: Option<&str>,
        request: &str,
        body: Value,
    ) -> Reply {
        let (method, path) = request.split_once(' ').unwrap();
        let reply = self.guest(address, player).call(method, path, &body.to_string()).await;
        for line in reply.headers("set-cookie") {
            let (name, value) = line.split(';').next().unwrap().split_once('=').unwrap();
            self.cookies.insert(name.to_owned(), value.to_owned());
            self.session_only.retain(|other| other != name);
            self.session_only.extend((!line.contains("Max-Age")).then(|| name.to_owned()));
        }
        self.cookies.retain(|_, value| !value.is_empty());
        reply
    }

    pub fn close_browser(&mut self) {
        self.cookies.retain(|name, _| !self.session_only.contains(name));
    }
}

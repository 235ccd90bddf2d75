//! A server's owner: their commands, and their browser.

#![allow(dead_code, reason = "each test binary uses a part of this")]

use std::{ffi::OsString, net::SocketAddr, process::Output};

use serde_json::{Value, json};

use crate::{
    common::{Server, cuatro},
    wire::{Guest, Reply, text},
};

pub struct Owner([OsString; 2]);

impl Owner {
    pub fn of(server: &Server) -> Self {
        Self(["--data".into(), server.data().into()])
    }

    pub fn of_cluster(url: &str) -> Self {
        Self(["--database".into(), url.into()])
    }

    pub fn try_to(&self, words: &[&str]) -> std::io::Result<Output> {
        cuatro().arg("admin").args(words).args(&self.0).output()
    }

    /// Gives what the command prints.
    #[track_caller]
    pub fn run(&self, words: &[&str]) -> String {
        let output = self.try_to(words).unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn status(&self) -> Value {
        serde_json::from_str(&self.run(&["status", "--json"])).unwrap()
    }

    /// A new link's secret.
    pub fn secret(&self) -> String {
        self.run(&["link"]).trim().split_once("/admin#").unwrap().1.to_owned()
    }

    pub async fn browser(&self, address: SocketAddr) -> Guest {
        let browser = Guest::stranger(address);
        let welcome = open_link(&browser, &self.secret()).await;
        let (cookie, attributes) = welcome.header("set-cookie").unwrap().split_once(';').unwrap();
        assert!(attributes.contains("HttpOnly"));
        browser.with("Cookie", cookie)
    }
}

pub async fn open_link(browser: &Guest, secret: &str) -> Reply {
    browser.post("/api/admin/link", json!({ "secret": secret })).await
}

pub async fn id_of(guest: &Guest) -> String {
    text(&guest.get("/api/me").await.ok()["id"]).to_owned()
}

/// One field of each object in a list.
pub fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| text(&item[field])).collect()
}

pub async fn live_games(guest: &Guest) -> usize {
    guest.get("/api/rooms").await.ok()["rooms"].as_array().unwrap().len()
}

//! HAProxy before the nodes, with the settings that operators are given.

use std::{fmt::Write, fs, net::SocketAddr, process::Child};

use anyhow::{Context, Result};

use super::programs::{Home, find, on_free_port};

const SETTINGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../deploy/haproxy-cluster.cfg");

/// It ends with this value.
pub(super) struct Haproxy {
    pub address: SocketAddr,
    server: Child,
    home: Home,
}

impl Haproxy {
    pub fn start(nodes: &[SocketAddr]) -> Result<Self> {
        let (program, home) = (find("haproxy", "haproxy")?, Home::new()?);
        let shipped = fs::read_to_string(SETTINGS)?;
        let (settings, _) = shipped.split_once("    server node1").context("it has no node1")?;
        let mut settings = format!("global\n    maxconn 4000\n    nbthread 1\n{settings}");
        for (place, node) in nodes.iter().enumerate() {
            writeln!(settings, "    server node{place} {node}")?;
        }
        let (port, server) = on_free_port(|port| {
            let settings = settings.replace("bind :80", &format!("bind 127.0.0.1:{port}"));
            // It does not say that it is ready, but with this it logs its first check.
            home.write("haproxy.cfg", settings + "    option log-health-checks\n")?;
            home.serve(home.command(&program).args(["-db", "-f", "haproxy.cfg"]), "Health check")
        })?;
        Ok(Self { address: ([127, 0, 0, 1], port).into(), server, home })
    }

    /// How often it has taken a node for dead, and closed that node's connections.
    pub fn nodes_marked_down(&self) -> Result<usize> {
        Ok(fs::read_to_string(self.home.path().join("log"))?.matches(" is DOWN").count())
    }
}

impl Drop for Haproxy {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

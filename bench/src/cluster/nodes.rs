//! The nodes of one cluster, as processes that keep their ports through restarts.

use std::{net::SocketAddr, path::Path};

use anyhow::{Context, Result, ensure};

use super::programs::{on_free_port, signal};
use crate::{Launch, Process};

/// Running nodes, without rate limits. They end with this value.
pub struct Nodes(Vec<Node>);

struct Node {
    launch: Launch,
    address: SocketAddr,
    process: Option<Process>,
}

impl Nodes {
    /// Starts `count` of `binary` on the database at `url`. `finish` may add to each command.
    pub fn start(
        binary: &Path,
        url: &str,
        count: usize,
        finish: impl Fn(Launch) -> Launch,
    ) -> Result<Self> {
        let start = |port| {
            let serve = ["serve", "--no-rate-limits", "--log-json", "--log-level", "off"];
            let listen = ["--database", url, "--listen", &format!("127.0.0.1:{port}")];
            let launch = finish(Launch::new(binary).args(serve).args(listen));
            let process = launch.start()?;
            Ok(Node { launch, address: process.address, process: Some(process) })
        };
        (0..count).map(|_| Ok(on_free_port(start)?.1)).collect::<Result<_>>().map(Self)
    }

    /// Where each listens.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        self.0.iter().map(|node| node.address).collect()
    }

    /// One that is running.
    pub fn process(&self, node: usize) -> Result<&Process> {
        self.0[node].process.as_ref().context("the node is stopped")
    }

    /// Sends `STOP` or `CONT`.
    pub fn signal(&self, node: usize, name: &str) -> Result<()> {
        signal(self.process(node)?.id(), name)
    }

    /// SIGKILL.
    pub fn kill(&mut self, node: usize) {
        self.0[node].process = None;
    }

    /// SIGTERM, and waits for its end.
    pub fn shut_down(&mut self, node: usize) -> Result<()> {
        self.signal(node, "TERM")?;
        let status = self.0[node].process.take().context("the node is stopped")?.wait()?;
        ensure!(status.success(), "a node that was shut down ended with {status}");
        Ok(())
    }

    /// Starts one that has ended.
    pub fn revive(&mut self, node: usize) -> Result<()> {
        let node = &mut self.0[node];
        // A node exits if the database is too slow to let it in, and its supervisor tries again.
        node.process = Some(node.launch.start().or_else(|_| node.launch.start())?);
        Ok(())
    }
}

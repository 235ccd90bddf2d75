//! The server on this machine: whichever process holds the data folder, which may have to be this
//! one.

use std::{
    future,
    net::Ipv4Addr,
    path::{Path, PathBuf},
    time::Duration,
};

use cuatro_client::terminal;
use cuatro_server::{Config, FolderError, Server, StartError, holder};
use tokio::{sync::watch, time::sleep};

/// How often to look whether the holder is still there.
const POLL: Duration = Duration::from_millis(250);
/// A `cuatro serve` that is only restarting gets this long to take its folder back.
const GRACE: Duration = Duration::from_secs(1);
/// How often to try a server that has the folder's lock but no address, because it is starting or
/// stopping.
const TRIES: u32 = 100;

pub struct Local {
    folder: PathBuf,
    url: watch::Sender<String>,
    own: Option<Server>,
}

impl Local {
    pub async fn find(folder: &Path) -> Result<Self, StartError> {
        let (url, own) = join_or_start(folder).await?;
        // The identity is kept by folder, however its path is spelled.
        let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        Ok(Self { folder, url: watch::Sender::new(url), own })
    }

    pub fn server(&self) -> terminal::Server {
        terminal::Server::Local { folder: self.folder.clone(), url: self.url.subscribe() }
    }

    /// Follows whichever server holds the folder, and takes the folder over when none does. Returns
    /// only if that fails.
    pub async fn stand_by(&mut self) -> StartError {
        while self.own.is_none() {
            sleep(POLL).await;
            if holder(&self.folder).is_none() {
                sleep(GRACE).await;
            }
            let url;
            (url, self.own) = match join_or_start(&self.folder).await {
                Ok(found) => found,
                Err(error) => return error,
            };
            if *self.url.borrow() != url {
                self.url.send_replace(url);
            }
        }
        future::pending().await
    }

    pub async fn leave(self) {
        if let Some(server) = self.own {
            server.shut_down().await;
        }
    }
}

async fn join_or_start(folder: &Path) -> Result<(String, Option<Server>), StartError> {
    for _ in 0..TRIES {
        if let Some(holder) = holder(folder) {
            return Ok((holder.url, None));
        }
        let mut config = Config::new(folder);
        config.listen = (Ipv4Addr::LOCALHOST, 0).into();
        config.assets = crate::serve::web_assets();
        match Server::start(config).await {
            Ok(server) => return Ok((server.local_url(), Some(server))),
            Err(StartError::Folder(FolderError::Locked { .. })) => {}
            Err(error) => return Err(error),
        }
    }
    Err(FolderError::Locked { holder: None }.into())
}

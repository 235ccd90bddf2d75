//! What `cuatro admin` does. Being able to write to the database is what makes its user the owner:
//! it stores a key there, and then calls the running server as the owner's page does.

use std::{error::Error, time::Duration};

use axum::body::Bytes;
use cuatro_protocol::{
    Failure,
    admin::{ActResult, FoundPlayers, KeyRequest, ModeratedPlayer, Overview, OwnerAct},
    api::ServerInfo,
    keys::IssuedKey,
};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::Method;
use tokio_rustls::rustls::RootCertStore;

use super::keys;
use crate::{
    base::{ids::Token, tls},
    net::address::{PublicUrl, Site},
    store::{
        Db, FORMAT, folder,
        outside::{Access, Location},
        sql,
    },
};

const ANSWER_WITHIN: Duration = Duration::from_secs(30);

/// The result of a command. An error is one line for the user.
type CommandResult<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// Someone who has the server's database.
pub struct Owner {
    location: Location,
    db: Db,
}

impl Owner {
    /// Fails unless the database can be written to, and is in this build's format.
    pub async fn of(location: Location) -> CommandResult<Self> {
        let (db, format) = location.open(Access::Write).await?;
        if format < FORMAT {
            return Err("the database is of an older release; start this cuatro on it first".into());
        }
        Ok(Self { location, db })
    }

    /// A link that makes the browser that first opens it the owner's.
    pub async fn link(&self, public_url: Option<&PublicUrl>) -> CommandResult<String> {
        let root = match public_url {
            Some(url) => Site::published(url).root.to_string(),
            None => {
                let server = self.server().await?;
                let info = send(&server, Method::GET, "/api/server", None, String::new());
                serde_json::from_slice::<ServerInfo>(&info.await?)?.url
            }
        };
        Ok(format!("{root}/admin#{}", keys::make_link(&self.db).await?.reveal()))
    }

    /// Signs every browser out, and cancels every link.
    pub async fn revoke(&self) -> CommandResult<()> {
        Ok(keys::revoke_all(&self.db).await?)
    }

    /// What the owner's page shows.
    pub async fn overview(&self) -> CommandResult<Overview> {
        Ok(serde_json::from_slice(&self.call(Method::GET, "overview", String::new()).await?)?)
    }

    /// The player with that id, or those with that text in their name.
    pub async fn find(&self, text: &str) -> CommandResult<Vec<ModeratedPlayer>> {
        let path = format!("players?name={}", utf8_percent_encode(text, NON_ALPHANUMERIC));
        let found = self.call(Method::GET, &path, String::new()).await?;
        Ok(serde_json::from_slice::<FoundPlayers>(&found)?.players)
    }

    /// Returns once the act is stored. Gives whether it changed anything.
    pub async fn perform(&self, act: &OwnerAct) -> CommandResult<bool> {
        let result = self.call(Method::POST, "acts", serde_json::to_string(act)?).await?;
        Ok(serde_json::from_slice::<ActResult>(&result)?.changed)
    }

    /// Gives the player with that id a new key, in place of their last.
    pub async fn give_key(&self, player: String) -> CommandResult<IssuedKey> {
        let body = serde_json::to_string(&KeyRequest { player })?;
        Ok(serde_json::from_slice(&self.call(Method::POST, "keys", body).await?)?)
    }

    async fn call(&self, method: Method, path: &str, body: String) -> CommandResult<Bytes> {
        let server = self.server().await?;
        let key = keys::make_for_command(&self.db).await?;
        let answer = send(&server, method, &format!("/api/admin/{path}"), Some(&key), body).await;
        // If this fails, the key still expires by itself.
        let _ = keys::revoke(&self.db, &key).await;
        answer
    }

    /// The host and port of a server that is running on this database.
    async fn server(&self) -> CommandResult<String> {
        let running = match &self.location {
            Location::Cluster(_) => {
                let text =
                    "SELECT address FROM nodes WHERE expires > now() ORDER BY expires DESC LIMIT 1";
                self.db.one(sql!(text)).await?
            }
            Location::Folder(path) | Location::File(path) => {
                folder::holder(path).map(|holder| holder.url.replacen("http://", "", 1))
            }
        };
        Ok(running.ok_or("no server is running on this database; start it first")?)
    }
}

async fn send(
    server: &str,
    method: Method,
    path: &str,
    key: Option<&Token>,
    body: String,
) -> CommandResult<Bytes> {
    let client = tls::http_client(RootCertStore::empty()).timeout(ANSWER_WITHIN).build()?;
    let mut request = client.request(method, format!("http://{server}{path}")).body(body);
    if let Some(key) = key {
        request = request.bearer_auth(key.reveal());
    }
    let exchange = async {
        let answer = request.send().await?;
        Ok((answer.status(), answer.bytes().await?))
    };
    let (status, body) = exchange.await.map_err(|error: reqwest::Error| {
        let causes = std::iter::successors(Some(&error as &dyn Error), |&it| it.source());
        format!("cannot reach the server at {server}: {}", causes.last().unwrap_or(&error))
    })?;
    if status.is_success() {
        return Ok(body);
    }
    let failure = serde_json::from_slice::<Failure>(&body);
    Err(failure
        .map_or_else(|_| format!("{server} answered {status}"), |failure| failure.message)
        .into())
}

//! The user at one server: who they are there, and what its failures mean to them.

use std::path::{Path, PathBuf};

use cuatro_protocol::{
    Code, ErrorCode,
    api::{Identity, Me, NewPlayer, ProfileChange},
};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    flow::{Flow, Stop},
    identities::{FileError, Identities},
    options::Server,
    words::Lang,
};
use crate::{Client, Error, address::Address};

#[derive(Clone)]
pub struct Session {
    pub client: Client,
    pub lang: Lang,
    /// This machine's data folder, and a client of the server that holds it.
    local: Option<(PathBuf, Client)>,
    profile: Option<String>,
    /// Whether a new player is made as a bot.
    pub bot: bool,
    identities: Identities,
}

/// Reads a room's code, or its link, which also names a server.
pub fn read_room(lang: Lang, text: &str) -> Result<(Option<Client>, Code), String> {
    read_code_or_link(lang, "r", text)
}

/// Reads a tournament's code or link.
pub fn read_tournament(lang: Lang, text: &str) -> Result<(Option<Client>, Code), String> {
    read_code_or_link(lang, "t", text)
}

/// What someone typed to get in.
pub enum Entry {
    /// A room's or a tournament's code.
    Code(Code),
    /// A player's key, as it was typed.
    Key(String),
}

/// Reads the code or link of a room, a tournament or a key.
pub fn read_entry(lang: Lang, text: &str) -> Result<(Option<Client>, Entry), String> {
    if let Some((server, key)) = read_key(text) {
        return Ok((server, Entry::Key(key)));
    }
    let (server, code) = read_room(lang, text).or_else(|_| read_tournament(lang, text))?;
    Ok((server, Entry::Code(code)))
}

/// Recognises a key's link, `…/key#KEY`, or what is too long for a code and so may be a key.
pub fn read_key(text: &str) -> Option<(Option<Client>, String)> {
    if let Some((server, key)) = text.split_once("/key#") {
        return Some((Some(Client::new(server.trim()).ok()?), key.into()));
    }
    let length = text.chars().filter(|c| c.is_alphanumeric()).count();
    ((10..=20).contains(&length) && !text.contains(['/', ':'])).then(|| (None, text.into()))
}

fn read_code_or_link(lang: Lang, kind: &str, text: &str) -> Result<(Option<Client>, Code), String> {
    let by_code = text.parse().map(|code| (None, code));
    let by_link = |_| Client::from_link_to(kind, text).map(|(client, code)| (Some(client), code));
    by_code.or_else(by_link).map_err(|_| lang.not_a_code(text))
}

/// Reads a pairing code, or its link, `…/pair#CODE`.
pub fn read_pairing(lang: Lang, text: &str) -> Result<(Option<Client>, Code), String> {
    let read = || match text.split_once("/pair#") {
        Some((server, code)) => Some((Some(Client::new(server).ok()?), code.parse().ok()?)),
        None => Some((None, text.parse().ok()?)),
    };
    read().ok_or_else(|| lang.not_a_code(text))
}

impl Session {
    pub fn new(
        server: Server,
        lang: Lang,
        config_dir: &Path,
        profile: Option<String>,
    ) -> Result<Self, String> {
        let at = |url: &str| Client::new(url).map_err(|error| error.to_string());
        let (client, local) = match server {
            Server::At { client, local: None } => (client, None),
            Server::At { client, local: Some((folder, url)) } => {
                (client, Some((folder, at(&url)?)))
            }
            Server::Local { folder, mut url } => {
                let client = at(&url.borrow_and_update())?;
                let address = client.endpoint.address.clone();
                tokio::spawn(async move {
                    while url.changed().await.is_ok() {
                        if let Ok(moved) = Address::parse(&url.borrow_and_update()) {
                            address.send_replace(moved);
                        }
                    }
                });
                (client.clone(), Some((folder, client)))
            }
        };
        let identities = Identities::in_folder(config_dir);
        Ok(Self { client, lang, local, profile, bot: false, identities })
    }

    /// The same user, not yet signed in, if `client` leads to another server.
    pub fn elsewhere(&self, client: Option<Client>) -> Option<Self> {
        Some(Self { client: client?, ..self.clone() }).filter(|other| other.entry() != self.entry())
    }

    /// The same server without the token, so that the user's own rooms are only watched.
    pub fn anonymous(&self) -> Self {
        Self { client: self.client.anonymous(), ..self.clone() }
    }

    /// Becomes the stored player, or a new one. Returns a line to tell if the stored one is gone.
    pub async fn sign_in(&mut self, name: Option<&str>) -> Flow<Option<String>> {
        loop {
            let stored = self.stored_tokens()?;
            let player = match self.first_known(&stored).await? {
                Some(me) if name.is_none_or(|name| name == me.name) => me.name,
                Some(_) => {
                    let name = name.map(String::from);
                    self.change(ProfileChange { name, leaderboard: None }).await?.name
                }
                None => {
                    let new = NewPlayer { name: name.map(String::from), bot: self.bot, once: None };
                    let identity: Identity = self.post("/api/players", &new).await?;
                    self.client = self.client.clone().with_token(identity.token);
                    identity.name
                }
            };
            let token = self.client.token().unwrap_or_default();
            if stored.first().is_some_and(|first| first == token) {
                return Ok(None);
            }
            // If a second client has just signed in too, try again and become the same player.
            if self.store(token, &stored)? {
                return Ok((!stored.is_empty()).then(|| self.lang.identity_replaced(player)));
            }
        }
    }

    async fn first_known(&mut self, tokens: &[String]) -> Flow<Option<Me>> {
        for token in tokens {
            let client = self.client.clone().with_token(token);
            match client.get("/api/me").await {
                Err(error) if error.code() == Some(ErrorCode::NoIdentity) => {}
                me => {
                    self.client = client;
                    return me.map(Some).map_err(|error| self.failed(error));
                }
            }
        }
        self.client = self.client.anonymous();
        Ok(None)
    }

    /// The players whose tokens are stored for this server, the one in use first.
    pub async fn stored_players(&self) -> Flow<Vec<(Me, String)>> {
        let mut players = Vec::<(Me, _)>::new();
        for token in self.stored_tokens()? {
            match self.client.clone().with_token(&token).get::<Me>("/api/me").await {
                Ok(me) if players.iter().any(|(other, _)| other.id == me.id) => {}
                Ok(me) => players.push((me, token)),
                Err(error) if error.code() == Some(ErrorCode::NoIdentity) => {}
                Err(error) => return Err(self.failed(error)),
            }
        }
        if players.is_empty() {
            return Err(Stop::Failed(
                self.lang.error_code(ErrorCode::NoIdentity).unwrap_or_default(),
            ));
        }
        Ok(players)
    }

    /// Puts a token in use. Those before it stay in the file.
    pub fn become_player(&mut self, token: &str) -> Flow {
        while !self.store(token, &self.stored_tokens()?)? {}
        self.client = self.client.clone().with_token(token);
        Ok(())
    }

    /// This server's name in the identities file. For the local server it is the data folder,
    /// whatever its address.
    fn entry(&self) -> String {
        let server = match &self.local {
            Some((folder, holder)) if self.client.address().leads_to(&holder.address()) => {
                format!("file://{}", folder.display())
            }
            _ => self.client.url(),
        };
        self.profile.iter().fold(server, |key, profile| format!("{key}#{profile}"))
    }

    fn stored_tokens(&self) -> Flow<Vec<String>> {
        self.identities.tokens(&self.entry()).map_err(|error| self.unusable(error))
    }

    fn store(&self, token: &str, seen: &[String]) -> Flow<bool> {
        self.identities.adopt(&self.entry(), token, seen).map_err(|error| self.unusable(error))
    }

    fn unusable(&self, error: FileError) -> Stop {
        let path = self.identities.path.display();
        Stop::Failed(match error {
            FileError::Damaged { line } => self.lang.file_damaged(path, line),
            FileError::Io(cause) => self.lang.file_unusable(path, cause),
        })
    }

    pub fn failed(&self, error: Error) -> Stop {
        Stop::Failed(self.lang.failure(&self.client.url(), error))
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Flow<T> {
        self.client.get(path).await.map_err(|error| self.failed(error))
    }

    pub async fn post<T: DeserializeOwned>(&self, path: &str, body: &impl Serialize) -> Flow<T> {
        self.client.post(path, body).await.map_err(|error| self.failed(error))
    }

    pub async fn change(&self, change: ProfileChange) -> Flow<Me> {
        self.client.patch("/api/me", &change).await.map_err(|error| self.failed(error))
    }
}

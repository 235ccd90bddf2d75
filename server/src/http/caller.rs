//! Who is asking, and from where.

use std::{convert::Infallible, net::IpAddr, sync::Arc};

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, HeaderName, header, request::Parts, uri::Authority},
    response::AppendHeaders,
};
use cuatro_protocol::{Code, ErrorCode, Failure, TOKEN_COOKIE};

use super::Refused;
use crate::{
    address::{self, Site},
    app::App,
    ids::{DeviceId, RoomId, Token},
    limits::Address,
    refusal::refusal,
    store::{Profile, ProfileUpdate, Stored},
    time::{self, DAY},
};

/// The longest that browsers keep a cookie.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;

/// The other end of the TCP connection.
#[derive(Clone, Copy)]
pub struct Peer(pub IpAddr);

#[derive(Clone)]
pub struct Caller {
    pub address: Address,
    pub token: Option<Token>,
    /// It came with an `Authorization` header, which no other site can make a browser send.
    bearer: bool,
    own_origin: bool,
    host: Option<Authority>,
    /// A trusted proxy passed it on, and if so whether from https.
    proxied_securely: Option<bool>,
}

/// A caller whose token the server knows.
pub struct Known(pub Caller, pub Profile);

pub type SetCookie = AppendHeaders<Option<(HeaderName, String)>>;

fn text(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

impl FromRequestParts<Arc<App>> for Caller {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Infallible> {
        let headers = &parts.headers;
        let Peer(peer) = *parts.extensions.get().expect("every request passes `arrive`");
        let proxied = app.trusts(peer);
        let forwarded =
            |name| text(headers, name).filter(|_| proxied)?.split(',').next().map(str::trim);
        let host = forwarded("x-forwarded-host").or(text(headers, header::HOST));
        let host = host
            .filter(|host| host.len() <= 260 && !host.contains('@'))
            .and_then(|host| host.parse().ok());

        let own_origin = is_own_origin(app, headers, host.as_ref());
        let bearer = text(headers, header::AUTHORIZATION)
            .and_then(|value| value.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        let token = match bearer {
            Some((_, token)) => Token::parse(token.trim()),
            None => cookie(headers).filter(|_| own_origin),
        };
        Ok(Self {
            address: client(app, peer, headers).into(),
            token,
            bearer: bearer.is_some(),
            own_origin,
            host,
            proxied_securely: proxied.then(|| forwarded("x-forwarded-proto") == Some("https")),
        })
    }
}

impl FromRequestParts<Arc<App>> for Known {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Refused> {
        let Ok(caller) = Caller::from_request_parts(parts, app).await;
        let profile = caller.profile(app).await?.ok_or(ErrorCode::NoIdentity)?;
        Ok(Self(caller, profile))
    }
}

/// Each proxy appends the address that it heard from. The last one that is not ours is the
/// client; anything before it, the client wrote itself.
fn client(app: &App, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
    let values = headers.get_all("x-forwarded-for").iter().rev();
    let mut hops = values.flat_map(|value| value.to_str().unwrap_or_default().rsplit(','));
    let mut client = peer;
    while app.trusts(client)
        && let Some(Ok(hop)) = hops.next().map(|hop| hop.trim().parse())
    {
        client = hop;
    }
    client
}

/// Only browsers send `Origin`, and they send it on every socket and every request that changes
/// something.
fn is_own_origin(app: &App, headers: &HeaderMap, host: Option<&Authority>) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let origin = origin.to_str().unwrap_or_default();
    let its_host = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
    host.zip(its_host).is_some_and(|(host, its_host)| host == its_host)
        || app.config.public_url.as_ref().is_some_and(|public| public.origin == origin)
}

fn cookie(headers: &HeaderMap) -> Option<Token> {
    // Other sites on this host may have set cookies that are not text.
    let mut pairs = headers
        .get_all(header::COOKIE)
        .iter()
        .flat_map(|value| value.as_bytes().split(|&byte| byte == b';'));
    pairs.find_map(|pair| {
        Token::parse(
            str::from_utf8(pair).ok()?.trim().strip_prefix(TOKEN_COOKIE)?.strip_prefix('=')?,
        )
    })
}

impl Caller {
    pub fn is_foreign_page(&self) -> bool {
        !self.own_origin && !self.bearer
    }

    /// Asking also counts as that player's visit, which puts their expiry off.
    pub async fn profile(&self, app: &App) -> Stored<Option<Profile>> {
        let Some(token) = &self.token else { return Ok(None) };
        let (player, now) = (app.store.player_by_token(token.digest()).await?, time::wall());
        if let Some(player) = player.as_ref().filter(|player| now > player.seen_ms + DAY) {
            let seen = ProfileUpdate { seen_ms: Some(now), ..Default::default() };
            // Only expiry reads this, so a store that takes no writes need not fail the visit.
            let _ = app.store.update_player(player.id, seen).await;
        }
        Ok(player)
    }

    pub fn device(&self) -> Option<DeviceId> {
        self.token.as_ref().map(|token| DeviceId::of(&token.digest()))
    }

    pub fn host(&self) -> Option<&Authority> {
        self.host.as_ref()
    }

    pub fn site(&self, app: &App) -> Site {
        let listen = app.config.listen;
        match (&app.config.public_url, &self.host, self.proxied_securely) {
            (Some(public), ..) => Site::published(public),
            (None, Some(host), Some(secure)) if !address::is_this_machine(host.host()) => Site {
                root: format!("{}://{host}", if secure { "https" } else { "http" }).into(),
                reachable: true,
            },
            (None, Some(host), _) => Site::asked_as(host, listen, address::lan),
            (None, None, _) => {
                Site::asked_as(&Authority::from_static("localhost"), listen, address::lan)
            }
        }
    }

    /// Looks a code up, as a guess. Someone who sits in that room is not guessing, so a neighbour
    /// on the same address cannot lock them out of it.
    pub async fn find_room(&self, app: &App, typed: &str) -> Result<(Code, RoomId), Failure> {
        let found = match typed.parse() {
            Ok(code) => app.store.find_room(code).await?.map(|id| (code, id)),
            Err(_) => None,
        };
        if let Err(barred) = app.limits.guess(self.address, found.is_some()) {
            let seated = match self.profile(app).await? {
                Some(player) => app.store.seated_rooms(player.id).await?,
                None => Vec::new(),
            };
            return found.filter(|(_, id)| seated.contains(id)).ok_or_else(|| refusal(barred));
        }
        found.ok_or_else(|| refusal(ErrorCode::NoSuchRoom))
    }

    /// Gives this device a token, or with None takes its token away.
    pub fn set_cookie(&self, app: &App, token: Option<&Token>) -> SetCookie {
        let public = app.config.public_url.as_ref();
        let path = public
            .map(|public| public.path.as_str())
            .filter(|path| !path.is_empty())
            .unwrap_or("/");
        let https = public.map_or(self.proxied_securely == Some(true), |public| {
            public.origin.starts_with("https:")
        });
        let (value, seconds) = token.map_or(("", 0), |token| (token.reveal(), COOKIE_SECONDS));
        let secure = if https { "; Secure" } else { "" };
        let cookie = format!(
            "{TOKEN_COOKIE}={value}; Path={path}; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}"
        );
        AppendHeaders(Some((header::SET_COOKIE, cookie)))
    }

    /// Each visit gives the cookie its whole life again.
    pub fn renew_cookie(&self, app: &App) -> SetCookie {
        match &self.token {
            Some(token) if !self.bearer => self.set_cookie(app, Some(token)),
            _ => AppendHeaders(None),
        }
    }
}

//! Who is asking, and from where.

use std::{
    convert::Infallible,
    net::{IpAddr, SocketAddr},
    sync::Arc,
};

use axum::{
    extract::FromRequestParts,
    http::{Extensions, HeaderMap, Uri, header, request::Parts, uri::Authority},
};

use super::{
    Net,
    address::{self, Site},
    cookies::{CookieChanges, Cookies, SetCookie, TokenCookie},
    limits::Address,
};
use crate::base::ids::{DeviceId, PlayerId, Token};

#[derive(Clone)]
pub struct Caller {
    pub net: Arc<Net>,
    pub address: Address,
    pub token: Option<Token>,
    /// Which of a browser's players the request is for. The token counts only if it is theirs.
    pub acts_as: Option<PlayerId>,
    /// Whether the request has an `Authorization` header, which another site cannot make a browser send.
    bearer: bool,
    cookies: Cookies,
    own_origin: bool,
    host: Option<Authority>,
    /// None unless a trusted proxy passed the request on. Otherwise, whether it reached the proxy over HTTPS.
    proxied_securely: Option<bool>,
}

fn text(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self::of(&parts.extensions).clone())
    }
}

impl Caller {
    pub fn of(request: &Extensions) -> &Self {
        request.get().expect("every request passes `arrive`")
    }

    /// `peer` is the other end of the TCP connection.
    pub(super) fn new(net: &Arc<Net>, peer: IpAddr, uri: &Uri, headers: &HeaderMap) -> Self {
        let proxied = net.trusts(peer);
        let forwarded =
            |name| text(headers, name).filter(|_| proxied)?.split(',').next().map(str::trim);
        let host = forwarded("x-forwarded-host").or(text(headers, header::HOST));
        let host = host
            .filter(|host| host.len() <= 260 && !host.contains('@'))
            .and_then(|host| host.parse().ok());

        let own_origin = is_own_origin(net, headers, host.as_ref());
        hint_at_proxy(net, peer, headers, host.as_ref(), own_origin);
        let bearer = text(headers, header::AUTHORIZATION)
            .and_then(|value| value.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        let cookies = if own_origin { Cookies::read(net, headers) } else { Cookies::default() };
        let named = named_player(uri, headers).filter(|_| bearer.is_none());
        let acts_as = named.and_then(|id| id.parse().ok());
        let token = match bearer {
            Some((_, token)) => Token::parse(token.trim()),
            None if named.is_some() && acts_as.is_none() => None,
            None => cookies.chosen(acts_as).map(|cookie| cookie.token.clone()),
        };
        Self {
            net: Arc::clone(net),
            address: client(net, peer, headers).into(),
            token,
            acts_as,
            bearer: bearer.is_some(),
            cookies,
            own_origin,
            host,
            proxied_securely: proxied
                .then(|| forwarded("x-forwarded-proto").is_some_and(is_secure)),
        }
    }
}

/// A socket or a download cannot set a header, so it names its player in the query.
fn named_player<'a>(uri: &'a Uri, headers: &'a HeaderMap) -> Option<&'a str> {
    let in_query = || uri.query()?.split('&').find_map(|pair| pair.strip_prefix("as="));
    text(headers, "cuatro-player").or_else(in_query)
}

/// Reads `X-Forwarded-Proto`, where Traefik writes `wss` for a WebSocket.
fn is_secure(scheme: &str) -> bool {
    ["https", "wss"].iter().any(|secure| scheme.eq_ignore_ascii_case(secure))
}

/// Reads one entry of `X-Forwarded-For`, to which Azure adds a port.
fn hop_address(hop: &str) -> Option<IpAddr> {
    let hop = hop.trim();
    hop.parse().or_else(|_| hop.parse().map(|hop: SocketAddr| hop.ip())).ok()
}

/// Logs a warning if the request shows that a proxy is set up wrong.
fn hint_at_proxy(
    net: &Net,
    peer: IpAddr,
    headers: &HeaderMap,
    host: Option<&Authority>,
    own_origin: bool,
) {
    if headers.contains_key("x-forwarded-for")
        && !net.trusts(peer)
        && net.hints.untrusted_proxy.is_due()
    {
        tracing::warn!(
            "{peer} sends X-Forwarded-For; if it is your proxy, name it with --trusted-proxy, or everyone shares its limits"
        );
    }
    if own_origin {
        return;
    }
    let origin = text(headers, header::ORIGIN).and_then(|origin| origin.parse::<Uri>().ok());
    let Some((origin, host)) = origin.as_ref().and_then(Uri::authority).zip(host) else { return };
    // `Sec-Fetch-Site` tells us that a page called its own site, even if a proxy has changed `Host`.
    let ours =
        origin.host() == host.host() || text(headers, "sec-fetch-site") == Some("same-origin");
    if ours && net.hints.lost_host.is_due() {
        tracing::warn!(
            "a page at {origin} was taken for another site's, since its request names the host {host}; \
             have the proxy pass the Host with its port (nginx: $http_host), or set --public-url"
        );
    }
}

/// Each proxy appends the address that it heard from. The last one that is not ours is the
/// client; anything before it, the client wrote itself.
fn client(net: &Net, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
    let values = headers.get_all("x-forwarded-for").iter().rev();
    let mut hops = values.flat_map(|value| value.to_str().unwrap_or_default().rsplit(','));
    let mut client = peer;
    while net.trusts(client)
        && let Some(hop) = hops.next().and_then(hop_address)
    {
        client = hop;
    }
    client
}

/// Only browsers send `Origin`, and they send it on every socket and every request that changes
/// something.
fn is_own_origin(net: &Net, headers: &HeaderMap, host: Option<&Authority>) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let origin = origin.to_str().unwrap_or_default();
    let its_host = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
    host.zip(its_host).is_some_and(|(host, its_host)| host == its_host)
        || net.public_url.as_ref().is_some_and(|public| public.origin == origin)
}

impl Caller {
    pub fn is_own_origin(&self) -> bool {
        self.own_origin
    }

    pub fn is_foreign_page(&self) -> bool {
        !self.own_origin && !self.bearer
    }

    pub fn device(&self) -> Option<DeviceId> {
        self.token.as_ref().map(|token| DeviceId::of(&token.digest()))
    }

    pub fn host(&self) -> Option<&Authority> {
        self.host.as_ref()
    }

    pub fn site(&self) -> Site {
        let listen = self.net.listen;
        match (&self.net.public_url, &self.host, self.proxied_securely) {
            (Some(public), ..) => Site::published(public),
            (None, host, _) if let Some(tls) = &self.net.tls => tls.site(host.as_ref(), listen),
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

    fn is_https(&self) -> bool {
        let public = self.net.public_url.as_ref();
        let came_securely = self.net.tls.is_some() || self.proxied_securely == Some(true);
        public.map_or(came_securely, |url| url.origin.starts_with("https:"))
    }

    /// Every token in the browser's cookies, with the player whom its cookie is named after.
    pub fn token_cookies(&self) -> impl Iterator<Item = (Option<PlayerId>, &TokenCookie)> {
        self.cookies.tokens()
    }

    pub fn is_shared_computer(&self) -> bool {
        self.cookies.shared_computer
    }

    pub fn change_cookies(&self, change: impl FnOnce(&mut CookieChanges)) -> SetCookie {
        let mut changes = CookieChanges::new(&self.net, self.is_https(), &self.cookies);
        change(&mut changes);
        changes.finish()
    }

    /// Signs this browser in as the owner, or out if `key` is None.
    pub fn set_owner_cookie(&self, key: Option<&Token>) -> SetCookie {
        self.change_cookies(|cookies| cookies.set_owner_key(key))
    }

    /// Makes the caller this browser's default player, for requests that name none. The caller must be a known player.
    pub fn confirm_cookie(&self) -> SetCookie {
        let own = self.cookies.chosen(self.acts_as).filter(|_| !self.bearer);
        self.change_cookies(|cookies| own.into_iter().for_each(|own| cookies.set_default(own)))
    }

    /// Removes the caller's token from this browser, and leaves the other players' tokens. The caller must be a known
    /// player.
    pub fn remove_cookie(&self) -> SetCookie {
        self.change_cookies(|cookies| self.token.iter().for_each(|token| cookies.remove(token)))
    }

    /// Restarts the lifetime of the cookies. It is done at each visit.
    pub fn renew_cookie(&self) -> SetCookie {
        self.change_cookies(|cookies| cookies.renew())
    }
}

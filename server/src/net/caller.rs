//! Who is asking, and from where.

use std::{convert::Infallible, net::IpAddr, sync::Arc};

use axum::{
    extract::FromRequestParts,
    http::{Extensions, HeaderMap, HeaderName, header, request::Parts, uri::Authority},
    response::AppendHeaders,
};
use cookie::{Cookie, SameSite};
use cuatro_protocol::TOKEN_COOKIE;

use super::{
    Net,
    address::{self, Site},
    limits::Address,
};
use crate::base::ids::{DeviceId, Token};

/// The longest that browsers keep a cookie.
const COOKIE_SECONDS: i64 = 400 * 24 * 60 * 60;

#[derive(Clone)]
pub struct Caller {
    pub net: Arc<Net>,
    pub address: Address,
    pub token: Option<Token>,
    /// It came with an `Authorization` header, which no other site can make a browser send.
    bearer: bool,
    own_origin: bool,
    host: Option<Authority>,
    /// A trusted proxy passed it on, and if so whether from https.
    proxied_securely: Option<bool>,
}

pub type SetCookie = AppendHeaders<Option<(HeaderName, String)>>;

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
    pub(super) fn new(net: &Arc<Net>, peer: IpAddr, headers: &HeaderMap) -> Self {
        let proxied = net.trusts(peer);
        let forwarded =
            |name| text(headers, name).filter(|_| proxied)?.split(',').next().map(str::trim);
        let host = forwarded("x-forwarded-host").or(text(headers, header::HOST));
        let host = host
            .filter(|host| host.len() <= 260 && !host.contains('@'))
            .and_then(|host| host.parse().ok());

        let own_origin = is_own_origin(net, headers, host.as_ref());
        let bearer = text(headers, header::AUTHORIZATION)
            .and_then(|value| value.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        let token = match bearer {
            Some((_, token)) => Token::parse(token.trim()),
            None => cookie(headers).filter(|_| own_origin),
        };
        Self {
            net: Arc::clone(net),
            address: client(net, peer, headers).into(),
            token,
            bearer: bearer.is_some(),
            own_origin,
            host,
            proxied_securely: proxied.then(|| forwarded("x-forwarded-proto") == Some("https")),
        }
    }
}

/// Each proxy appends the address that it heard from. The last one that is not ours is the
/// client; anything before it, the client wrote itself.
fn client(net: &Net, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
    let values = headers.get_all("x-forwarded-for").iter().rev();
    let mut hops = values.flat_map(|value| value.to_str().unwrap_or_default().rsplit(','));
    let mut client = peer;
    while net.trusts(client)
        && let Some(Ok(hop)) = hops.next().map(|hop| hop.trim().parse())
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

fn cookie(headers: &HeaderMap) -> Option<Token> {
    // Other sites on this host may have set cookies that are not text.
    headers.get_all(header::COOKIE).iter().find_map(|value| {
        let cookies = Cookie::split_parse(String::from_utf8_lossy(value.as_bytes())).flatten();
        cookies
            .filter(|cookie| cookie.name() == TOKEN_COOKIE)
            .find_map(|ours| Token::parse(ours.value()))
    })
}

impl Caller {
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

    /// Gives this device a token, or with None takes its token away.
    pub fn set_cookie(&self, token: Option<&Token>) -> SetCookie {
        let public = self.net.public_url.as_ref();
        let path = public
            .map(|public| public.path.as_str())
            .filter(|path| !path.is_empty())
            .unwrap_or("/");
        let https = public.map_or(self.proxied_securely == Some(true), |public| {
            public.origin.starts_with("https:")
        });
        let (value, seconds) = token.map_or(("", 0), |token| (token.reveal(), COOKIE_SECONDS));
        let cookie = Cookie::build((TOKEN_COOKIE, value))
            .path(path)
            .max_age(cookie::time::Duration::seconds(seconds))
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(https);
        AppendHeaders(Some((header::SET_COOKIE, cookie.to_string())))
    }

    /// Each visit gives the cookie its whole life again.
    pub fn renew_cookie(&self) -> SetCookie {
        match &self.token {
            Some(token) if !self.bearer => self.set_cookie(Some(token)),
            _ => AppendHeaders(None),
        }
    }
}

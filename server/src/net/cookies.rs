//! The cookies that carry a browser's token.
//!
//! A browser sends a cookie to every port of a host, so each server has a cookie named after its
//! database. A browser that last came to release 1 has only the plain `cuatro_token`, which is its
//! player's one identity, so that is read too.

use axum::{
    http::{HeaderMap, HeaderName, header},
    response::AppendHeaders,
};
use cookie::{Cookie, SameSite, time::Duration};
use cuatro_protocol::TOKEN_COOKIE;

use super::Net;
use crate::base::ids::Token;

/// The longest that browsers keep a cookie.
const LIFE: Duration = Duration::days(400);

pub type SetCookie = AppendHeaders<Vec<(HeaderName, String)>>;

/// What a browser has sent.
#[derive(Clone, Default)]
pub struct Cookies {
    own: Option<Token>,
    plain: Option<Token>,
}

fn own_name(net: &Net) -> String {
    format!("{TOKEN_COOKIE}_{}", net.installation)
}

fn find(headers: &HeaderMap, name: &str) -> Option<Token> {
    // Other sites on this host may have set cookies that are not text.
    headers.get_all(header::COOKIE).iter().find_map(|value| {
        let cookies = Cookie::split_parse(String::from_utf8_lossy(value.as_bytes())).flatten();
        cookies.filter(|cookie| cookie.name() == name).find_map(|ours| Token::parse(ours.value()))
    })
}

fn line(net: &Net, https: bool, name: &str, token: Option<&Token>) -> (HeaderName, String) {
    let path = net.public_url.as_ref().map(|public| public.path.as_str());
    let (value, life) = token.map_or(("", Duration::ZERO), |token| (token.reveal(), LIFE));
    let cookie = Cookie::build((name, value))
        .path(path.filter(|path| !path.is_empty()).unwrap_or("/"))
        .max_age(life)
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(https);
    (header::SET_COOKIE, cookie.to_string())
}

fn owner_name(net: &Net) -> String {
    format!("cuatro_owner_{}", net.installation)
}

/// What makes a browser the owner's, if it is still good.
pub fn owner_key(net: &Net, headers: &HeaderMap) -> Option<Token> {
    find(headers, &owner_name(net))
}

pub fn set_owner_key(net: &Net, https: bool, key: Option<&Token>) -> SetCookie {
    AppendHeaders(vec![line(net, https, &owner_name(net), key)])
}

impl Cookies {
    pub fn read(net: &Net, headers: &HeaderMap) -> Self {
        if !headers.contains_key(header::COOKIE) {
            return Self::default();
        }
        Self { own: find(headers, &own_name(net)), plain: find(headers, TOKEN_COOKIE) }
    }

    pub fn token(&self) -> Option<&Token> {
        self.own.as_ref().or(self.plain.as_ref())
    }

    /// Stores `token`, or with None removes it. The plain cookie is removed if its token is this
    /// server's, and `known` is one that this server has vouched for.
    pub fn set(&self, net: &Net, https: bool, token: Option<&Token>, known: &Token) -> SetCookie {
        let is_ours = |plain: &&Token| {
            self.own.iter().chain([known]).any(|ours| ours.reveal() == plain.reveal())
        };
        let mut lines = vec![line(net, https, &own_name(net), token)];
        lines.extend(
            self.plain.iter().filter(is_ours).map(|_| line(net, https, TOKEN_COOKIE, None)),
        );
        AppendHeaders(lines)
    }

    /// Gives this server's cookie its whole life again.
    pub fn renew(&self, net: &Net, https: bool) -> SetCookie {
        AppendHeaders(
            self.own.iter().map(|own| line(net, https, &own_name(net), Some(own))).collect(),
        )
    }
}

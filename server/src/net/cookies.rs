//! The cookies that carry a browser's tokens.
//!
//! A browser sends a cookie to every port of a host, so the names include this server's own id:
//!
//! | cookie | holds |
//! | --- | --- |
//! | `cuatro_token_SERVER` | the token for a request that names no player |
//! | `cuatro_token_SERVER_PLAYER` | one player's token, in a browser that has had several |
//! | `cuatro_shared_SERVER` | a mark that this is a shared computer |
//! | `cuatro_token` | the token of a browser that last came to release 1. It is read, and never set |

use axum::{
    http::{HeaderMap, HeaderName, header},
    response::AppendHeaders,
};
use cookie::{Cookie, SameSite, time::Duration};
use cuatro_protocol::TOKEN_COOKIE;

use super::Net;
use crate::base::ids::{PlayerId, Token};

/// The longest that browsers keep a cookie.
const LIFE: Duration = Duration::days(400);
const OWNER_LIFE: Duration = Duration::days(30);
/// Appended to a token that ends with the browser's session, because a browser does not say how long its cookies last.
const SESSION_MARK: &str = ".session";

pub type SetCookie = AppendHeaders<Vec<(HeaderName, String)>>;

#[derive(Clone)]
pub struct TokenCookie {
    pub token: Token,
    pub session_only: bool,
}

impl TokenCookie {
    fn parse(value: &str) -> Option<Self> {
        let unmarked = value.strip_suffix(SESSION_MARK);
        let token = Token::parse(unmarked.unwrap_or(value))?;
        Some(Self { token, session_only: unmarked.is_some() })
    }

    pub fn holds(&self, token: &Token) -> bool {
        self.token.reveal() == token.reveal()
    }
}

/// The cookies that a browser has sent.
#[derive(Clone, Default)]
pub struct Cookies {
    default: Option<TokenCookie>,
    by_player: Vec<(PlayerId, TokenCookie)>,
    plain: Option<TokenCookie>,
    pub shared_computer: bool,
}

fn default_name(net: &Net) -> String {
    format!("{TOKEN_COOKIE}_{}", net.installation)
}

fn shared_name(net: &Net) -> String {
    format!("cuatro_shared_{}", net.installation)
}

fn owner_name(net: &Net) -> String {
    format!("cuatro_owner_{}", net.installation)
}

fn sent(headers: &HeaderMap) -> impl Iterator<Item = Cookie<'_>> {
    // Other sites on this host may have set cookies that are not text.
    let lines = headers.get_all(header::COOKIE).iter();
    lines.flat_map(|line| Cookie::split_parse(String::from_utf8_lossy(line.as_bytes())).flatten())
}

/// The owner's key, if the browser has sent one. The caller must check that it is still valid.
pub fn owner_key(net: &Net, headers: &HeaderMap) -> Option<Token> {
    let name = owner_name(net);
    sent(headers).filter(|it| it.name() == name).find_map(|ours| Token::parse(ours.value()))
}

impl Cookies {
    pub fn read(net: &Net, headers: &HeaderMap) -> Self {
        let mut cookies = Self::default();
        for cookie in sent(headers) {
            let (name, token) = (cookie.name(), TokenCookie::parse(cookie.value()));
            match name.strip_prefix(&default_name(net)) {
                Some("") => cookies.default = cookies.default.or(token),
                Some(rest) => {
                    let player = rest.strip_prefix('_').and_then(|id| id.parse().ok());
                    cookies.by_player.extend(player.zip(token));
                }
                None if name == TOKEN_COOKIE => cookies.plain = cookies.plain.or(token),
                None => cookies.shared_computer |= name == shared_name(net),
            }
        }
        cookies
    }

    /// The cookie named after `player`, or else the default one, which may be someone else's.
    pub fn chosen(&self, player: Option<PlayerId>) -> Option<&TokenCookie> {
        let named = self.by_player.iter().find(|(id, _)| Some(*id) == player);
        named.map(|(_, cookie)| cookie).or(self.default.as_ref()).or(self.plain.as_ref())
    }

    /// Every token, with the player whom its cookie is named after.
    pub fn tokens(&self) -> impl Iterator<Item = (Option<PlayerId>, &TokenCookie)> {
        let unnamed = self.default.iter().chain(&self.plain).map(|cookie| (None, cookie));
        unnamed.chain(self.by_player.iter().map(|(player, cookie)| (Some(*player), cookie)))
    }
}

/// The changes that an answer makes to a browser's cookies.
pub struct CookieChanges<'a> {
    net: &'a Net,
    https: bool,
    sent: &'a Cookies,
    lines: Vec<(HeaderName, String)>,
}

impl<'a> CookieChanges<'a> {
    pub(super) fn new(net: &'a Net, https: bool, sent: &'a Cookies) -> Self {
        Self { net, https, sent, lines: Vec::new() }
    }

    /// `cookie` must hold a token that this server knows.
    pub fn set_default(&mut self, cookie: &TokenCookie) {
        self.write_token(&default_name(self.net), Some(cookie));
        self.remove_plain(&cookie.token);
    }

    /// None removes the player's cookie.
    pub fn set_player(&mut self, player: PlayerId, cookie: Option<&TokenCookie>) {
        self.write_token(&format!("{}_{player}", default_name(self.net)), cookie);
        if let Some(cookie) = cookie {
            self.remove_plain(&cookie.token);
        }
    }

    /// Removes each cookie that holds this token.
    pub fn remove(&mut self, token: &Token) {
        let sent = self.sent;
        if sent.default.as_ref().is_some_and(|cookie| cookie.holds(token)) {
            self.write_token(&default_name(self.net), None);
        }
        for (player, _) in sent.by_player.iter().filter(|(_, cookie)| cookie.holds(token)) {
            self.set_player(*player, None);
        }
        self.remove_plain(token);
    }

    pub fn set_shared_computer(&mut self, shared: bool) {
        self.write(&shared_name(self.net), shared.then_some("1"), Some(LIFE));
    }

    /// Only the owner's routes are sent this cookie, and never from another site.
    pub fn set_owner_key(&mut self, key: Option<&Token>) {
        let life = (!self.sent.shared_computer).then_some(OWNER_LIFE);
        let mut cookie = self.build(&owner_name(self.net), key.map(Token::reveal), life);
        cookie.set_path(format!("{}/api/admin", self.public_path()));
        cookie.set_same_site(SameSite::Strict);
        self.lines.push((header::SET_COOKIE, cookie.to_string()));
    }

    /// Restarts the lifetime of each cookie that outlasts the session.
    pub fn renew(&mut self) {
        let sent = self.sent;
        if let Some(cookie) = sent.default.as_ref().filter(|cookie| !cookie.session_only) {
            self.write_token(&default_name(self.net), Some(cookie));
        }
        for (player, cookie) in sent.by_player.iter().filter(|(_, cookie)| !cookie.session_only) {
            self.set_player(*player, Some(cookie));
        }
        if sent.shared_computer {
            self.set_shared_computer(true);
        }
    }

    pub fn finish(self) -> SetCookie {
        AppendHeaders(self.lines)
    }

    /// Removes the plain `cuatro_token` cookie only if it holds our token. Any other may belong to another server on
    /// this host.
    fn remove_plain(&mut self, ours: &Token) {
        if self.sent.plain.as_ref().is_some_and(|plain| plain.holds(ours)) {
            self.write(TOKEN_COOKIE, None, None);
        }
    }

    fn write_token(&mut self, name: &str, cookie: Option<&TokenCookie>) {
        match cookie {
            Some(TokenCookie { token, session_only: true }) => {
                self.write(name, Some(&format!("{}{SESSION_MARK}", token.reveal())), None);
            }
            lasting => self.write(name, lasting.map(|it| it.token.reveal()), Some(LIFE)),
        }
    }

    fn write(&mut self, name: &str, value: Option<&str>, life: Option<Duration>) {
        self.lines.push((header::SET_COOKIE, self.build(name, value, life).to_string()));
    }

    /// With no value the cookie is removed, and with no life it ends with the session.
    fn build(&self, name: &str, value: Option<&str>, life: Option<Duration>) -> Cookie<'static> {
        let path = Some(self.public_path()).filter(|path| !path.is_empty()).unwrap_or("/");
        let mut cookie = Cookie::build((name.to_owned(), value.unwrap_or_default().to_owned()))
            .path(path.to_owned())
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(self.https)
            .build();
        cookie.set_max_age(if value.is_some() { life } else { Some(Duration::ZERO) });
        cookie
    }

    fn public_path(&self) -> &str {
        self.net.public_url.as_ref().map_or("", |public| public.path.as_str())
    }
}

//! Several players in one browser: arriving beside the others, signing out, and shared computers.

use std::{ops::RangeInclusive, sync::Arc, time::Duration};

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, StatusCode, header},
};
use cuatro_protocol::{
    ErrorCode,
    api::Identity,
    keys::{Browser, BrowserChange, BrowserPlayer},
};

use super::{Players, Profile, device_label, keys, queries};
use crate::{
    base::{
        ids::{PlayerId, Token},
        tasks::Tasks,
        time::{self, Millis},
    },
    net::{
        Answer, Caller, CookieChanges, SetCookie, TokenCookie,
        extract::{Body, bad_request},
    },
    store::{Db, ROWS_A_WRITE, Sql, StoreResult, sql},
};

const MAX_PLAYERS: usize = 8;
/// Some browsers restore a session's cookies after a restart, so the server ends the sign-in too.
pub const SESSION_LASTS: Millis = 12 * 60 * 60 * 1000;
const SESSION_SWEEP: Duration = Duration::from_secs(60);
/// Long enough not to be guessed, since it stands for the token.
const ONCE_LENGTH: RangeInclusive<usize> = 22..=128;

type Shared = State<Arc<Players>>;

pub fn check_once(once: Option<&str>) -> Answer<()> {
    if once.is_some_and(|once| !ONCE_LENGTH.contains(&once.len())) {
        return Err(bad_request("`once` has 22 to 128 characters"));
    }
    Ok(())
}

/// The players whose tokens the caller's cookies hold, and the cookies that lead to nobody.
struct Present {
    players: Vec<(Profile, TokenCookie)>,
    stale: Vec<PlayerId>,
}

impl Present {
    async fn read(db: &Db, caller: &Caller) -> StoreResult<Self> {
        let (mut players, mut stale) = (Vec::<(Profile, _)>::new(), Vec::new());
        // Twice the limit leaves room for stale cookies, and bounds what one request can ask.
        for (named, cookie) in caller.token_cookies().take(2 * MAX_PLAYERS) {
            match queries::by_token(db, cookie.token.digest()).await? {
                Some(player) if players.iter().any(|(other, _)| other.id == player.id) => {}
                Some(player) => players.push((player, cookie.clone())),
                None => stale.extend(named),
            }
        }
        Ok(Self { players, stale })
    }

    /// Gives each player but `except` a cookie of their own, and removes the stale ones.
    fn write(&self, cookies: &mut CookieChanges, except: Option<PlayerId>) {
        let known = self.players.iter().map(|(player, cookie)| (player.id, Some(cookie)));
        for (player, cookie) in self.stale.iter().map(|&player| (player, None)).chain(known) {
            if Some(player) != except {
                cookies.set_player(player, cookie);
            }
        }
    }
}

/// A player who is about to be signed in on the caller's device, beside whoever is there.
pub struct Arrival<'a> {
    caller: &'a Caller,
    present: Present,
    cookie: TokenCookie,
}

impl<'a> Arrival<'a> {
    /// Chooses the token, and stores nothing. With the same `once` it chooses the same.
    pub async fn plan(
        db: &Db,
        caller: &'a Caller,
        player: PlayerId,
        once: Option<&str>,
        stay: bool,
    ) -> Answer<Self> {
        check_once(once)?;
        let present = Present::read(db, caller).await?;
        let held = present.players.iter().find(|(other, _)| other.id == player);
        let token = match held {
            Some((_, cookie)) => cookie.token.clone(),
            None if present.players.len() >= MAX_PLAYERS => {
                return Err(ErrorCode::DeviceFull.into());
            }
            None => {
                // A new token costs the store what a new player does.
                caller.net.limits.players.spend(caller.address)?;
                once.map_or_else(Token::random, |once| Token::shared(once, player))
            }
        };
        // Typing a card again must not shorten the stay of someone whose device this is.
        let stay = stay || held.is_some_and(|(_, cookie)| !cookie.session_only);
        let cookie = TokenCookie { token, session_only: !stay || caller.is_shared_computer() };
        Ok(Self { caller, present, cookie })
    }

    pub fn token(&self) -> &Token {
        &self.cookie.token
    }

    pub fn replace_token(&mut self, token: Token) {
        self.cookie.token = token;
    }

    /// To write after the token: when it ends, and its device's name.
    pub fn statements(&self, headers: &HeaderMap) -> Vec<Sql> {
        [self.expiry()].into_iter().chain(set_label(self.token(), headers)).collect()
    }

    pub fn expiry(&self) -> Sql {
        set_expiry(&self.cookie)
    }

    pub fn welcome(self, player: Profile) -> (SetCookie, Json<Identity>) {
        let Present { players, stale } = &self.present;
        let cookies = self.caller.change_cookies(|cookies| {
            cookies.set_default(&self.cookie);
            // A browser's only player needs only the default cookie.
            if !players.is_empty() || !stale.is_empty() {
                self.present.write(cookies, Some(player.id));
                cookies.set_player(player.id, Some(&self.cookie));
            }
        });
        (cookies, identity(player, self.token()))
    }
}

pub fn identity(player: Profile, token: &Token) -> Json<Identity> {
    let token = token.reveal().to_owned();
    Json(Identity { id: player.id.to_string(), name: player.name, token })
}

/// A device needs a name only once it is one of several.
pub fn set_label(token: &Token, headers: &HeaderMap) -> Option<Sql> {
    let user_agent = headers.get(header::USER_AGENT)?.to_str().ok()?;
    Some(queries::set_label(token.digest(), &device_label::of(user_agent)?))
}

fn set_expiry(cookie: &TokenCookie) -> Sql {
    let token = cookie.token.digest();
    if !cookie.session_only {
        return sql!("DELETE FROM session_tokens WHERE token = $1", token);
    }
    let text = "INSERT INTO session_tokens (token, expires_ms)
                SELECT digest, $2 FROM tokens WHERE digest = $1
                ON CONFLICT (token) DO UPDATE SET expires_ms = $2";
    sql!(text, token, time::wall() + SESSION_LASTS)
}

pub async fn list(State(players): Shared, caller: Caller) -> Answer<Json<Browser>> {
    let mut listed = Vec::new();
    for (player, cookie) in Present::read(&players.db, &caller).await?.players {
        listed.push(BrowserPlayer {
            id: player.id.to_string(),
            name: player.name,
            key_saved: keys::is_saved(&players.db, player.id).await?,
            session_only: cookie.session_only,
        });
    }
    listed.sort_by_cached_key(|player| (player.name.to_lowercase(), player.id.clone()));
    Ok(Json(Browser { players: listed, shared: caller.is_shared_computer() }))
}

pub async fn change(
    State(players): Shared,
    caller: Caller,
    Body(BrowserChange { shared }): Body<BrowserChange>,
) -> Answer<(StatusCode, SetCookie, ())> {
    let own = players.holder(&caller).await?.map(|player| player.id);
    let mut present = Present::read(&players.db, &caller).await?;
    let mut statements = Vec::new();
    for (player, cookie) in &mut present.players {
        // Unmarking the computer keeps only the caller: the others expect to be forgotten.
        if shared || Some(player.id) == own {
            cookie.session_only = shared;
            statements.push(set_expiry(cookie));
        }
    }
    if !statements.is_empty() {
        players.db.write_all(statements).await?;
    }
    let cookies = caller.change_cookies(|cookies| {
        cookies.set_shared_computer(shared);
        // This route is not sent the owner's cookie, so it can remove it but cannot shorten it.
        if shared && !caller.is_shared_computer() {
            cookies.set_owner_key(None);
        }
        present.write(cookies, None);
        let default = caller.token_cookies().find(|(named, _)| named.is_none());
        for (_, cookie) in &present.players {
            if default.is_some_and(|(_, default)| default.holds(&cookie.token)) {
                cookies.set_default(cookie);
            }
        }
    });
    Ok((StatusCode::NO_CONTENT, cookies, ()))
}

/// Succeeds for someone who is banned or signed out already, so that it can always be done.
pub async fn sign_out(
    State(players): Shared,
    caller: Caller,
) -> Answer<(StatusCode, SetCookie, ())> {
    let Some((player, token)) = players.holder(&caller).await?.zip(caller.token.as_ref()) else {
        return Ok((StatusCode::NO_CONTENT, caller.change_cookies(|_| {}), ()));
    };
    players.revoke(player.id, token.digest()).await?;
    Ok((StatusCode::NO_CONTENT, caller.remove_cookie(), ()))
}

impl Players {
    pub fn sweep_sessions(self: &Arc<Self>, tasks: &Tasks) {
        tasks.every(SESSION_SWEEP, Arc::clone(self), |players| async move {
            // To SQLite the two columns differ in type, and it would use no index. `substr` drops the type.
            let text = "SELECT player, digest FROM tokens WHERE digest IN
                        (SELECT substr(token, 1) FROM session_tokens WHERE expires_ms < $1 LIMIT $2)";
            loop {
                let ended: Vec<_> = players.db.all(sql!(text, time::wall(), ROWS_A_WRITE)).await?;
                if ended.is_empty() {
                    return Ok(());
                }
                for (player, token) in ended {
                    players.revoke(player, token).await?;
                }
            }
        });
    }
}

//! A server and a player's token: what every request and socket needs.

use hyper::{
    HeaderMap,
    header::{AUTHORIZATION, HeaderValue, USER_AGENT},
};
use tokio::sync::watch;

use crate::address::Address;

/// Lets an operator tell this library's traffic from a browser's.
const AGENT: &str = concat!("cuatro-client/", env!("CARGO_PKG_VERSION"));

#[derive(Clone)]
pub(crate) struct Endpoint {
    /// Changes only for the terminal client's own server, whose port does.
    pub address: watch::Sender<Address>,
    pub token: Option<String>,
}

impl Endpoint {
    pub fn address(&self) -> Address {
        self.address.borrow().clone()
    }

    pub fn headers(&self) -> HeaderMap {
        let mut headers = HeaderMap::new();
        headers.insert(USER_AGENT, HeaderValue::from_static(AGENT));
        // A token that is not a valid header value is no server's token.
        let bearer = self.token.as_ref().and_then(|token| format!("Bearer {token}").parse().ok());
        headers.extend(bearer.map(|value| (AUTHORIZATION, value)));
        headers
    }
}

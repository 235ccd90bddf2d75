//! A server and a player's token: what every request and socket needs.

use reqwest::{
    Method, RequestBuilder,
    header::{AUTHORIZATION, HeaderValue, USER_AGENT},
};
use tokio::sync::watch;

use crate::{address::Address, error::Error, transport};

/// Lets an operator tell this library's traffic from a browser's.
const AGENT: &str = concat!("cuatro-client/", env!("CARGO_PKG_VERSION"));

#[derive(Clone)]
pub(crate) struct Endpoint {
    /// The server's address. It changes only for the server that the terminal client starts, whose
    /// port can change.
    pub address: watch::Sender<Address>,
    pub token: Option<String>,
}

impl Endpoint {
    pub fn address(&self) -> Address {
        self.address.borrow().clone()
    }

    /// A request for a route such as `/api/me`, made as this player.
    pub fn request(&self, method: Method, route: &str) -> Result<RequestBuilder, Error> {
        let address = self.address();
        let request = transport::client(&address).request(method, address.url(route)?);
        // A token that is not a valid header value cannot be one that a server made.
        let bearer = self.token.as_ref().map(|token| format!("Bearer {token}"));
        let bearer = bearer.and_then(|bearer| bearer.parse::<HeaderValue>().ok());
        let headers = bearer.into_iter().map(|bearer| (AUTHORIZATION, bearer)).collect();
        Ok(request.header(USER_AGENT, AGENT).headers(headers))
    }
}

//! The database's URL. It may hold a password, so no message here repeats any of it.

use percent_encoding::percent_decode_str;
use tokio_postgres::{
    Config,
    config::{Host, SslMode},
};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::tls::{self, Trust};
use crate::store::{StoreError, StoreResult};

const EXPECTED: &str = "expected a URL like postgres://USER:PASSWORD@HOST:5432/DATABASE";

#[derive(Clone)]
pub struct Address {
    pub config: Config,
    pub tls: MakeRustlsConnect,
}

impl Address {
    pub fn parse(url: &str) -> StoreResult<Self> {
        let wrong = |why: &str| StoreError(format!("{why}; {EXPECTED}"));
        if !["postgres://", "postgresql://"].iter().any(|scheme| url.starts_with(scheme)) {
            return Err(wrong("that is not a PostgreSQL URL"));
        }
        // The driver takes whatever follows the first @ for the host. That could be a part of the
        // password, which would then be looked up and printed.
        let credentials = url.rsplit_once('@').and_then(|(start, _)| start.split_once("://"));
        if credentials.is_some_and(|(_, credentials)| credentials.contains(['@', '/', '?'])) {
            return Err(wrong(
                "in a user, a password or an option, write @ as %40, / as %2F and ? as %3F",
            ));
        }
        let (url, mode, roots) = take_tls_options(url);
        let mut config: Config =
            url.parse().map_err(|error| wrong(&StoreError::from(error).to_string()))?;
        if config.get_hosts().is_empty() {
            return Err(wrong("the URL names no host"));
        }
        let (ssl_mode, verified) = match mode.as_deref() {
            Some("disable") => (SslMode::Disable, false),
            None | Some("prefer") => (SslMode::Prefer, false),
            Some("require") => (SslMode::Require, false),
            Some("verify-full") => (SslMode::Require, true),
            Some(_) => {
                return Err(StoreError(
                    "sslmode is disable, prefer, require or verify-full".into(),
                ));
            }
        };
        config.ssl_mode(ssl_mode);
        if config.get_application_name().is_none() {
            config.application_name("cuatro");
        }
        let trust = match roots.as_deref() {
            None if !verified => Trust::Anyone,
            None | Some("system") => Trust::System,
            Some(file) => Trust::File(file),
        };
        // Whoever names the certificates to trust does not mean to go on without TLS.
        if roots.is_some() && ssl_mode == SslMode::Prefer {
            config.ssl_mode(SslMode::Require);
        }
        Ok(Self { config, tls: tls::connector(trust)? })
    }

    /// Says where it failed, with no more of the URL than the host and the port.
    pub fn blame(&self, error: StoreError) -> StoreError {
        let host = match &self.config.get_hosts()[0] {
            Host::Tcp(name) => name.clone(),
            #[cfg(unix)]
            Host::Unix(folder) => folder.display().to_string(),
        };
        let port = self.config.get_ports().first().unwrap_or(&5432);
        StoreError(format!("PostgreSQL at {host}:{port}: {error}"))
    }
}

/// The driver knows neither `verify-full` nor `sslrootcert`.
fn take_tls_options(url: &str) -> (String, Option<String>, Option<String>) {
    let (place, query) = url.split_once('?').unwrap_or((url, ""));
    let (mut mode, mut roots, mut others) = (None, None, Vec::new());
    for option in query.split('&').filter(|option| !option.is_empty()) {
        let decoded = |value| Some(percent_decode_str(value).decode_utf8_lossy().into_owned());
        match option.split_once('=') {
            Some(("sslmode", value)) => mode = decoded(value),
            Some(("sslrootcert", value)) => roots = decoded(value),
            _ => others.push(option),
        }
    }
    (format!("{place}?{}", others.join("&")), mode, roots)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_other_options_reach_the_driver() {
        let url = "postgres://ana:a%3Fb%40c@db:6432/games?sslmode=require&application_name=four";
        let config = Address::parse(url).unwrap().config;
        assert_eq!(config.get_password(), Some(&b"a?b@c"[..]));
        assert_eq!(config.get_dbname(), Some("games"));
        assert_eq!(config.get_ssl_mode(), SslMode::Require);
        assert_eq!(config.get_application_name(), Some("four"));
    }
}

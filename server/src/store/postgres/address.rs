//! The database's URL. It may hold a password, so no message here repeats any of it.

use percent_encoding::percent_decode_str;
use tokio_postgres::Config;

use super::{primary::Primary, tls::TlsOptions};
use crate::store::{StoreError, StoreResult};

const EXPECTED: &str = "expected a URL like postgres://USER:PASSWORD@HOST:5432/DATABASE";

#[derive(Clone)]
pub struct Address {
    pub config: Config,
    pub primary: Primary,
}

impl Address {
    pub fn parse(url: &str) -> StoreResult<Self> {
        let wrong = |why: &str| StoreError::Other(format!("{why}; {EXPECTED}"));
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
        let (url, tls) = take_tls_options(url);
        let mut config: Config =
            url.parse().map_err(|error| wrong(&StoreError::from(error).to_string()))?;
        let (hosts, ports) = (config.get_hosts().len(), config.get_ports().len());
        if hosts == 0 {
            return Err(wrong("the URL names no host"));
        }
        if ports > 1 && ports != hosts {
            return Err(wrong("give one port, or one for each host"));
        }
        let tls = tls.read()?;
        config.ssl_mode(tls.mode);
        Ok(Self { primary: Primary::among(&config, tls), config })
    }

    /// Adds the hosts and ports to an error, and nothing else of the URL.
    pub fn blame(&self, error: StoreError) -> StoreError {
        StoreError::Other(format!("PostgreSQL at {}: {error}", self.primary.places()))
    }
}

/// Splits the TLS options off the URL, since the driver refuses most of them.
fn take_tls_options(url: &str) -> (String, TlsOptions) {
    let (place, query) = url.split_once('?').unwrap_or((url, ""));
    let (mut tls, mut others) = (TlsOptions::default(), Vec::new());
    for option in query.split('&').filter(|option| !option.is_empty()) {
        let decoded = |value| Some(percent_decode_str(value).decode_utf8_lossy().into_owned());
        match option.split_once('=') {
            Some(("sslmode", value)) => tls.sslmode = decoded(value),
            Some(("sslrootcert", value)) => tls.sslrootcert = decoded(value),
            Some(("sslcert", value)) => tls.sslcert = decoded(value),
            Some(("sslkey", value)) => tls.sslkey = decoded(value),
            _ => others.push(option),
        }
    }
    (format!("{place}?{}", others.join("&")), tls)
}

#[cfg(test)]
mod tests {
    use tokio_postgres::config::SslMode;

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

//! TLS to the database. The system's library does it, as it does for PostgreSQL's own clients:
//! rustls refuses the certificates that PostgreSQL's manual teaches people to make.

use std::{fmt::Display, fs};

use native_tls::{Certificate, Identity, TlsConnector};
use postgres_native_tls::{MakeTlsConnector, set_postgresql_alpn};
use tokio_postgres::config::SslMode;

use crate::store::{StoreError, StoreResult};

/// The options of a URL that the driver does not know, or not with all their values.
#[derive(Default)]
pub struct TlsOptions {
    pub sslmode: Option<String>,
    pub sslrootcert: Option<String>,
    pub sslcert: Option<String>,
    pub sslkey: Option<String>,
}

impl TlsOptions {
    /// Whether to use TLS, and how.
    pub fn connector(&self) -> StoreResult<(SslMode, MakeTlsConnector)> {
        let mode = self.sslmode.as_deref().unwrap_or("prefer");
        let system_roots = self.sslrootcert.as_deref() == Some("system");
        let root_file = self.sslrootcert.as_deref().filter(|_| !system_roots);
        let use_tls = match mode {
            "disable" => SslMode::Disable,
            // Whoever names the certificates to trust does not mean to go on without TLS.
            "allow" | "prefer" if self.sslrootcert.is_none() => SslMode::Prefer,
            "verify-ca" if root_file.is_none() => {
                return Err(StoreError(
                    "sslmode=verify-ca needs your authority's PEM file in sslrootcert".into(),
                ));
            }
            "allow" | "prefer" | "require" | "verify-ca" | "verify-full" => SslMode::Require,
            _ => {
                return Err(StoreError(
                    "sslmode is disable, allow, prefer, require, verify-ca or verify-full".into(),
                ));
            }
        };
        // Anyone can get a certificate from a public authority, so with those the name must match.
        let check_name = mode == "verify-full" || system_roots;

        let mut builder = TlsConnector::builder();
        set_postgresql_alpn(&mut builder);
        builder.danger_accept_invalid_certs(!check_name && root_file.is_none());
        builder.danger_accept_invalid_hostnames(!check_name);
        if let Some(file) = root_file {
            builder.disable_built_in_roots(true);
            for root in roots(file)? {
                builder.add_root_certificate(root);
            }
        }
        if let Some(identity) = self.identity()? {
            builder.identity(identity);
        }
        let connector =
            builder.build().map_err(|error| StoreError(format!("cannot set TLS up: {error}")))?;
        Ok((use_tls, MakeTlsConnector::new(connector)))
    }

    fn identity(&self) -> StoreResult<Option<Identity>> {
        let (certificate, key) = match (&self.sslcert, &self.sslkey) {
            (None, None) => return Ok(None),
            (Some(certificate), Some(key)) => (certificate, key),
            _ => return Err(StoreError("sslcert and sslkey go together".into())),
        };
        let identity = Identity::from_pkcs8(&read("sslcert", certificate)?, &read("sslkey", key)?);
        identity.map(Some).map_err(|error| {
            StoreError(format!(
                "cannot use sslcert {certificate} with sslkey {key}: {error}; \
                 `openssl pkey -in KEY -out NEW` writes a key as unencrypted PKCS#8"
            ))
        })
    }
}

fn roots(file: &str) -> StoreResult<Vec<Certificate>> {
    let roots = Certificate::stack_from_pem(&read("sslrootcert", file)?)
        .map_err(|error| unreadable("sslrootcert", file, error))?;
    if roots.is_empty() {
        return Err(unreadable("sslrootcert", file, "it holds no PEM certificate"));
    }
    Ok(roots)
}

fn read(option: &str, file: &str) -> StoreResult<Vec<u8>> {
    fs::read(file).map_err(|error| unreadable(option, file, error))
}

fn unreadable(option: &str, file: &str, why: impl Display) -> StoreError {
    StoreError(format!("cannot read {option} {file}: {why}"))
}

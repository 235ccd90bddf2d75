//! The TLS options of the database's URL, which mean what they do to `psql`.

use std::{fmt::Display, fs, io, sync::Arc};

use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;
use tokio_rustls::rustls::{
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    sign::{CertifiedKey, SingleCertAndKey},
};

use super::certificates::{self, Trust, Verifier};
use crate::{
    base::tls,
    store::{StoreError, StoreResult},
};

/// The options of a URL that the driver does not know, or not with all their values.
#[derive(Default)]
pub struct TlsOptions {
    pub sslmode: Option<String>,
    pub sslrootcert: Option<String>,
    pub sslcert: Option<String>,
    pub sslkey: Option<String>,
}

/// How to connect to a host.
#[derive(Clone)]
pub struct Tls {
    pub mode: SslMode,
    /// Tried if the handshake fails, or the server refuses the login.
    pub fallback: Option<SslMode>,
    pub connector: MakeRustlsConnect,
}

impl TlsOptions {
    pub fn read(&self) -> StoreResult<Tls> {
        let sslmode = self.sslmode.as_deref().unwrap_or("prefer");
        let system_roots = self.sslrootcert.as_deref() == Some("system");
        let root_file = self.sslrootcert.as_deref().filter(|_| !system_roots);
        let (mode, fallback) = match sslmode {
            "disable" => (SslMode::Disable, None),
            // Whoever names the certificates to trust does not mean to go on without TLS.
            "allow" if self.sslrootcert.is_none() => (SslMode::Disable, Some(SslMode::Require)),
            "prefer" if self.sslrootcert.is_none() => (SslMode::Prefer, Some(SslMode::Disable)),
            "verify-ca" if root_file.is_none() => {
                return Err(StoreError::Other(
                    "sslmode=verify-ca needs your authority's PEM file in sslrootcert".into(),
                ));
            }
            "allow" | "prefer" | "require" | "verify-ca" | "verify-full" => {
                (SslMode::Require, None)
            }
            _ => {
                return Err(StoreError::Other(
                    "sslmode is disable, allow, prefer, require, verify-ca or verify-full".into(),
                ));
            }
        };
        // Anyone can get a certificate from a public authority, so with those the name must match.
        let check_name = sslmode == "verify-full" || system_roots;
        let config = tls::client_config()
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier(root_file, check_name)?));
        let mut config = match self.identity()? {
            Some(own) => config.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(own))),
            None => config.with_no_client_auth(),
        };
        config.alpn_protocols = vec![b"postgresql".to_vec()];
        Ok(Tls { mode, fallback, connector: MakeRustlsConnect::new(config) })
    }

    /// Compares the keys itself, since rustls's own check refuses a version 1 certificate.
    fn identity(&self) -> StoreResult<Option<CertifiedKey>> {
        let (chain_file, key_file) = match (&self.sslcert, &self.sslkey) {
            (None, None) => return Ok(None),
            (Some(chain_file), Some(key_file)) => (chain_file, key_file),
            _ => return Err(StoreError::Other("sslcert and sslkey go together".into())),
        };
        let chain = read_certificates("sslcert", chain_file)?;
        let certificate = certificates::parse(&chain[0])
            .map_err(|error| unusable("sslcert", chain_file, error))?;
        let key = PrivateKeyDer::from_pem_slice(&read("sslkey", key_file)?).map_err(|_| {
            let why = "it holds no unencrypted key; `openssl pkey -in KEY -out NEW` decrypts one";
            unusable("sslkey", key_file, why)
        })?;
        let key = tls::provider().key_provider.load_private_key(key);
        let key = key.map_err(|error| unusable("sslkey", key_file, error))?;
        if key.public_key() != certificates::public_key(&certificate) {
            return Err(unusable("sslkey", key_file, format!("it does not match {chain_file}")));
        }
        Ok(Some(CertifiedKey::new(chain, key)))
    }
}

fn verifier(root_file: Option<&str>, check_name: bool) -> StoreResult<Verifier> {
    let trust = match root_file {
        Some(file) => {
            let all = read_certificates("sslrootcert", file)?.into_iter();
            Trust::Own(all.flat_map(|der| certificates::parse(&der).map(|it| (der, it))).collect())
        }
        None if check_name => Trust::System(tls::system_roots()),
        None => Trust::Anyone,
    };
    let algorithms = tls::provider().signature_verification_algorithms;
    Ok(Verifier { trust, check_name, algorithms })
}

/// Gives at least one.
fn read_certificates(option: &str, file: &str) -> StoreResult<Vec<CertificateDer<'static>>> {
    let all = CertificateDer::pem_slice_iter(&read(option, file)?).collect::<Result<Vec<_>, _>>();
    all.ok()
        .filter(|all| !all.is_empty())
        .ok_or_else(|| unusable(option, file, "it holds no PEM certificate"))
}

fn read(option: &str, file: &str) -> StoreResult<Vec<u8>> {
    fs::read(file).map_err(|error| {
        let denied = error.kind() == io::ErrorKind::PermissionDenied;
        let advice = if denied { "; under systemd, pass it with LoadCredential=" } else { "" };
        StoreError::Other(format!("cannot read {option} {file}: {error}{advice}"))
    })
}

fn unusable(option: &str, file: &str, why: impl Display) -> StoreError {
    StoreError::Other(format!("cannot use {option} {file}: {why}"))
}

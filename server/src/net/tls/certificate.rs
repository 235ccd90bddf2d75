//! A certificate with its key, read from PEM.

use std::sync::Arc;

use tokio_rustls::rustls::{
    self, InconsistentKeys, ServerConfig,
    crypto::ring,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    sign::{CertifiedKey, SingleCertAndKey},
};
use x509_cert::{
    der::Decode,
    ext::pkix::{SubjectAltName, name::GeneralName},
};

use crate::base::{
    time::{Millis, millis},
    tls::provider,
};

pub struct Certificate {
    pub config: Arc<ServerConfig>,
    /// The first host name that it is for, other than a wildcard.
    pub name: Option<String>,
    pub issued_ms: Millis,
    pub expires_ms: Millis,
}

#[derive(Debug, thiserror::Error)]
pub enum PemError {
    #[error("holds no certificate; give a PEM file that starts with the server's own certificate")]
    NoCertificate,
    #[error(
        "holds no usable private key; give an RSA, ECDSA or Ed25519 key as PEM, with no password"
    )]
    NoKey,
    #[error("is not the key of the certificate; give the two files that were made together")]
    Mismatch,
}

impl Certificate {
    pub fn from_pem(chain: &[u8], key: &[u8]) -> Result<Self, PemError> {
        let chain = CertificateDer::pem_slice_iter(without_bom(chain));
        let chain: Vec<_> = chain.collect::<Result<_, _>>().map_err(|_| PemError::NoCertificate)?;
        let leaf = chain.first().and_then(|leaf| x509_cert::Certificate::from_der(leaf).ok());
        let leaf = leaf.ok_or(PemError::NoCertificate)?.tbs_certificate;

        let key = PrivateKeyDer::from_pem_slice(without_bom(key)).map_err(|_| PemError::NoKey)?;
        let key = ring::sign::any_supported_type(&key).map_err(|_| PemError::NoKey)?;
        let pair = CertifiedKey::new(chain, key);
        pair.keys_match().map_err(|error| match error {
            rustls::Error::InconsistentKeys(InconsistentKeys::KeyMismatch) => PemError::Mismatch,
            _ => PemError::NoCertificate,
        })?;

        let names = leaf.get::<SubjectAltName>().ok().flatten();
        let name = names.iter().flat_map(|(_, names)| &names.0).find_map(|name| {
            let GeneralName::DnsName(name) = name else { return None };
            (!name.as_str().starts_with('*')).then(|| name.to_string())
        });
        Ok(Self {
            config: server_config(pair, b"http/1.1"),
            name,
            issued_ms: millis(leaf.validity.not_before.to_unix_duration()),
            expires_ms: millis(leaf.validity.not_after.to_unix_duration()),
        })
    }

    /// Renewal begins when a third of the certificate's life is left, so that the authority can be down for weeks
    /// without harm.
    pub fn renewal_ms(&self) -> Millis {
        self.expires_ms - self.expires_ms.saturating_sub(self.issued_ms) / 3
    }
}

/// Editors on Windows put this mark before the first line.
fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

pub fn server_config(pair: CertifiedKey, protocol: &[u8]) -> Arc<ServerConfig> {
    let mut config = ServerConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()
        .expect("ring supports the default versions")
        .with_no_client_auth()
        .with_cert_resolver(Arc::new(SingleCertAndKey::from(pair)));
    config.alpn_protocols = vec![protocol.to_vec()];
    Arc::new(config)
}

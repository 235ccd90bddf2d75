//! The one TLS stack, and the HTTP client that runs on it.

use std::sync::Arc;

use reqwest::{ClientBuilder, redirect::Policy};
use tokio_rustls::rustls::{
    ClientConfig, ConfigBuilder, RootCertStore, WantsVerifier,
    crypto::{CryptoProvider, ring},
};

#[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds anywhere")]
pub fn provider() -> Arc<CryptoProvider> {
    Arc::new(ring::default_provider())
}

pub fn client_config() -> ConfigBuilder<ClientConfig, WantsVerifier> {
    ClientConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()
        .expect("ring supports the default versions")
}

/// The system's certificate authorities, or those in the file that `SSL_CERT_FILE` names.
pub fn system_roots() -> RootCertStore {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    roots
}

/// A client that trusts `roots`, and connects only to the host that a request names: it follows no
/// redirect and uses no proxy.
pub fn http_client(roots: RootCertStore) -> ClientBuilder {
    let tls = client_config().with_root_certificates(roots).with_no_client_auth();
    ClientBuilder::new().tls_backend_preconfigured(tls).redirect(Policy::none()).no_proxy()
}

//! HTTPS. Each handshake uses the current certificate, so a new one disturbs no connection.

mod acme;
mod authority;
mod certificate;
mod domain;
mod files;
pub mod redirect;

use std::{
    io,
    net::SocketAddr,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use ::time::UtcDateTime;
use axum::http::uri::Authority;
use cuatro_protocol::admin::CertificateStatus;
use tokio::{io::AsyncWriteExt, net::TcpStream, sync::watch};
use tokio_rustls::{
    LazyConfigAcceptor,
    rustls::{ServerConfig, server::Acceptor},
    server::TlsStream,
};

use url::Url;

use self::certificate::Certificate;
pub use self::domain::Domain;
use super::address::{self, Site};
use crate::base::tasks::Tasks;

/// The protocol by which an authority asks for proof during a handshake (RFC 8737).
const ACME_PROTOCOL: &[u8] = b"acme-tls/1";

/// Where the server's certificate comes from.
#[derive(Clone)]
pub enum Https {
    /// From an authority, by ACME.
    Automatic {
        /// The name to get it for.
        domain: Domain,
        /// The authority's directory.
        directory: Url,
        /// A PEM file of the roots that vouch for the authority, if the system's do not.
        root: Option<PathBuf>,
    },
    /// From PEM files that something else keeps current.
    Files {
        /// The certificate, and then its chain.
        certificate: PathBuf,
        /// Its private key.
        key: PathBuf,
    },
}

impl Https {
    /// The public address that a certificate's name implies.
    pub(crate) fn public_url(&self, port: u16) -> Option<address::PublicUrl> {
        let Self::Automatic { domain, .. } = self else { return None };
        format!("https://{domain}:{port}").parse().ok()
    }

    /// The directory of the default authority.
    pub const LETS_ENCRYPT: &str = instant_acme::LetsEncrypt::Production.url();
}

/// What the server shows an authority to prove that the name is its own.
#[derive(Clone)]
enum Proof {
    Handshake(Arc<ServerConfig>),
    Page { token: String, text: String },
}

#[derive(Default)]
pub struct Tls {
    current: watch::Sender<Option<Arc<Certificate>>>,
    proof: Mutex<Option<Proof>>,
    /// Why the certificate could not be obtained, renewed or reloaded.
    problem: Mutex<Option<String>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Tls {
    /// Loads the certificate and keeps it current. The error is one line for the user.
    pub fn start(
        https: Https,
        data: &Path,
        listen: SocketAddr,
        has_plain_listener: bool,
        tasks: &Tasks,
    ) -> Result<Arc<Self>, String> {
        let tls = Arc::new(Self::default());
        match https {
            Https::Files { certificate, key } => files::start(&tls, certificate, key, tasks)?,
            Https::Automatic { domain, directory, root } => {
                let authority = authority::Authority::new(directory, root.as_deref())?;
                acme::start(&tls, domain, authority, data, listen, has_plain_listener, tasks);
            }
        }
        Ok(tls)
    }

    /// Gives None if the connection was an authority checking our proof. Waits if the first certificate has not come
    /// yet.
    pub async fn accept(&self, stream: TcpStream) -> io::Result<Option<TlsStream<TcpStream>>> {
        let handshake = LazyConfigAcceptor::new(Acceptor::default(), stream).await?;
        let hello = handshake.client_hello();
        if hello.alpn().is_some_and(|protocols| protocols.eq([ACME_PROTOCOL])) {
            let proof = lock(&self.proof).clone();
            if let Some(Proof::Handshake(config)) = proof {
                handshake.into_stream(config).await?.shutdown().await?;
            }
            return Ok(None);
        }
        let mut current = self.current.subscribe();
        let certificate = current.wait_for(Option::is_some).await.ok().and_then(|now| now.clone());
        let Some(certificate) = certificate else { return Ok(None) };
        handshake.into_stream(Arc::clone(&certificate.config)).await.map(Some)
    }

    /// The address for links. It is the one that the request `asked` for, unless that works only on this machine.
    pub fn site(&self, asked: Option<&Authority>, listen: SocketAddr) -> Site {
        if let Some(host) = asked.filter(|host| !address::is_this_machine(host.host())) {
            return Site::https(host.host(), host.port_u16().unwrap_or(443));
        }
        let certified = self.current.borrow().as_ref().and_then(|current| current.name.clone());
        let lan = || address::lan().filter(|_| !listen.ip().is_loopback()).map(|ip| ip.to_string());
        Site::https(certified.or_else(lan).as_deref().unwrap_or("localhost"), listen.port())
    }

    pub fn status(&self) -> CertificateStatus {
        CertificateStatus {
            expires_ms: self.current.borrow().as_ref().map(|certificate| certificate.expires_ms),
            problem: lock(&self.problem).clone(),
        }
    }

    fn serve(&self, certificate: Certificate) {
        let seconds = certificate.expires_ms / 1000;
        let expires = UtcDateTime::from_unix_timestamp(seconds as i64).unwrap_or(UtcDateTime::MAX);
        metrics::gauge!("cuatro_certificate_expiry_timestamp_seconds").set(seconds as f64);
        self.current.send_replace(Some(Arc::new(certificate)));
        tracing::info!(expires = %expires.date(), "serving a certificate");
    }

    /// Logs a problem, unless it is the one already shown.
    fn report(&self, problem: Option<String>) {
        let mut shown = lock(&self.problem);
        if let Some(problem) = problem.as_ref().filter(|_| *shown != problem) {
            tracing::error!("{problem}");
        }
        *shown = problem;
    }
}

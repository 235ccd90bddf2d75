//! Gets a certificate from an authority, keeps it in the data folder, and renews it (RFC 8555).

use std::{
    error::Error,
    fs,
    io::{self, Write},
    iter,
    net::SocketAddr,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use instant_acme::{
    Account, AuthorizationStatus, ChallengeHandle, ChallengeType, Identifier, Key, NewOrder, Order,
    OrderStatus, Problem, RetryPolicy,
};
use rcgen::{CertificateParams, CustomExtension, KeyPair};
use tokio::time::sleep;
use tokio_rustls::rustls::{crypto::ring, pki_types::PrivatePkcs8KeyDer, sign::CertifiedKey};

use super::{
    ACME_PROTOCOL, Domain, Proof, Tls,
    authority::Authority,
    certificate::{Certificate, server_config},
    lock,
};
use crate::{
    base::{tasks::Tasks, time},
    store::folder,
};

/// The wait after a failure doubles from the first to the longest.
const FIRST_WAIT: Duration = Duration::from_secs(2);
const LONGEST_WAIT: Duration = Duration::from_secs(60 * 60);
/// Let's Encrypt allows five failed checks of a name an hour, and each attempt makes up to two.
const WAIT_AFTER_REFUSAL: Duration = Duration::from_secs(30 * 60);
/// A timer stops while the machine sleeps, so the date is read at least this often.
const BETWEEN_LOOKS: Duration = Duration::from_secs(60);

const POLLING: RetryPolicy = RetryPolicy::new().backoff(1.5).timeout(Duration::from_secs(120));

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(
        "the authority did not find this server under that name ({0}); point the name's DNS at this machine, open port 443 or 80 to the internet, and restart"
    )]
    NotFound(String),
    #[error("the authority refused ({0}); check --domain")]
    Refused(String),
    #[error(
        "the authority is not answering as it should ({0}); check the network, --acme-directory and --acme-root"
    )]
    Away(String),
    #[error("the new certificate is old by this machine's date; set its clock")]
    Clock,
    #[error("cannot write in {}: {}; make room there, or let the server's user write", .0.display(), .1)]
    Disk(PathBuf, io::Error),
}

impl From<instant_acme::Error> for Failure {
    fn from(error: instant_acme::Error) -> Self {
        match error {
            instant_acme::Error::Api(problem) => problem.into(),
            error => {
                let causes = iter::successors(Some(&error as &dyn Error), |&error| error.source());
                Self::Away(causes.last().unwrap_or(&error).to_string())
            }
        }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        let kind = problem.r#type.as_deref().and_then(|urn| urn.rsplit(':').next());
        let detail = problem.detail.as_deref().or(kind).unwrap_or_default().replace('\n', " ");
        match kind.unwrap_or_default() {
            "connection" | "dns" | "tls" | "incorrectResponse" | "unauthorized" => {
                Self::NotFound(detail)
            }
            "badNonce" | "serverInternal" | "" => Self::Away(detail),
            _ if problem.status.is_some_and(|status| status >= 500) => Self::Away(detail),
            _ => Self::Refused(detail),
        }
    }
}

struct Renewer {
    tls: Arc<Tls>,
    domain: Domain,
    authority: Authority,
    /// Each authority has its own folder, so that a test authority's certificate is not served after a switch to a real
    /// one.
    folder: PathBuf,
    listen: SocketAddr,
    has_plain_listener: bool,
}

pub fn start(
    tls: &Arc<Tls>,
    domain: Domain,
    authority: Authority,
    data: &Path,
    listen: SocketAddr,
    has_plain_listener: bool,
    tasks: &Tasks,
) {
    let host = authority.directory.host_str().unwrap_or_default().replace(':', "-");
    let folder = data.join("certificates").join(host);
    let renewer =
        Renewer { tls: Arc::clone(tls), domain, authority, folder, listen, has_plain_listener };
    let stored = fs::read(renewer.certificate_file()).unwrap_or_default();
    if let Ok(certificate) = Certificate::from_pem(&stored, &stored) {
        tls.serve(certificate);
    }
    tasks.spawn(renewer.run());
}

impl Renewer {
    /// The file holds the private key too, so that one rename replaces both.
    fn certificate_file(&self) -> PathBuf {
        self.folder.join(format!("{}.pem", self.domain))
    }

    fn until_renewal(&self) -> Duration {
        let due_ms = self.tls.current.borrow().as_ref().map_or(0, |current| current.renewal_ms());
        Duration::from_millis(due_ms.saturating_sub(time::wall()))
    }

    async fn run(self) {
        let mut wait = FIRST_WAIT;
        loop {
            while !self.until_renewal().is_zero() {
                sleep(self.until_renewal().min(BETWEEN_LOOKS)).await;
            }
            let renewed = self.renew().await;
            *lock(&self.tls.proof) = None;
            let Err(failure) = renewed else {
                self.tls.report(None);
                wait = FIRST_WAIT;
                continue;
            };
            let domain = format!("{} (on {})", self.domain, self.listen);
            self.tls.report(Some(match self.tls.status().expires_ms {
                Some(_) => format!("cannot renew the certificate for {domain}, so the last one is served: {failure}"),
                None => format!("cannot get a certificate for {domain}: {failure}"),
            }));
            if matches!(failure, Failure::NotFound(_) | Failure::Refused(_)) {
                wait = wait.max(WAIT_AFTER_REFUSAL);
            }
            sleep(wait).await;
            wait = LONGEST_WAIT.min(wait * 2);
        }
    }

    async fn renew(&self) -> Result<(), Failure> {
        let account = self.account().await?;
        let mut order = match self.proven_order(&account, ChallengeType::TlsAlpn01).await {
            Err(Failure::NotFound(_)) if self.has_plain_listener => {
                self.proven_order(&account, ChallengeType::Http01).await
            }
            order => order,
        }?;
        let key = order.finalize().await?;
        let pem = key + &order.poll_certificate(&POLLING).await?;
        let certificate = Certificate::from_pem(pem.as_bytes(), pem.as_bytes())
            .map_err(|_| Failure::Away("its certificate cannot be used".into()))?;
        let saved = self.save(&self.certificate_file(), pem.as_bytes());
        self.tls.serve(certificate);
        saved?;
        if self.until_renewal().is_zero() { Err(Failure::Clock) } else { Ok(()) }
    }

    /// Only the key is stored. Registering a key again gives its account, or a new one if the
    /// authority has forgotten it.
    async fn account(&self) -> Result<Account, Failure> {
        let file = self.folder.join("account.key");
        let stored = PrivatePkcs8KeyDer::from(fs::read(&file).unwrap_or_default());
        let (key, der) = match Key::from_pkcs8_der(stored.clone_key()) {
            Ok(key) => (key, stored),
            Err(_) => Key::generate_pkcs8()?,
        };
        // The key is saved each time. That proves that the folder can be written to before a certificate is requested.
        self.save(&file, der.secret_pkcs8_der())?;
        let builder = Account::builder_with_http(Box::new(self.authority.clone()));
        Ok(builder
            .create_from_key((key, der.into()), self.authority.directory.to_string())
            .await?
            .0)
    }

    async fn proven_order(&self, account: &Account, how: ChallengeType) -> Result<Order, Failure> {
        let names = [Identifier::Dns(self.domain.to_string())];
        let mut order = account.new_order(&NewOrder::new(&names)).await?;
        let mut authorizations = order.authorizations();
        while let Some(authorization) = authorizations.next().await {
            let mut authorization = authorization?;
            if authorization.status == AuthorizationStatus::Pending {
                let not_offered = || Failure::NotFound(format!("it offers no {how:?} challenge"));
                let mut challenge = authorization.challenge(how.clone()).ok_or_else(not_offered)?;
                let proof = self.proof(&challenge).map_err(|why| Failure::Away(why.to_string()))?;
                *lock(&self.tls.proof) = Some(proof);
                challenge.set_ready().await?;
            }
        }
        match order.poll_ready(&POLLING).await {
            Ok(OrderStatus::Ready) => Ok(order),
            Ok(_) | Err(instant_acme::Error::Api(_)) => Err(why_invalid(order).await),
            Err(error) => Err(error.into()),
        }
    }

    fn proof(&self, challenge: &ChallengeHandle) -> Result<Proof, Box<dyn Error>> {
        let answer = challenge.key_authorization();
        if challenge.r#type == ChallengeType::Http01 {
            return Ok(Proof::Page {
                token: challenge.token.clone(),
                text: answer.as_str().into(),
            });
        }
        let mut params = CertificateParams::new([self.domain.to_string()])?;
        params.custom_extensions =
            vec![CustomExtension::new_acme_identifier(answer.digest().as_ref())];
        let key = KeyPair::generate()?;
        let chain = vec![params.self_signed(&key)?.der().clone()];
        let key =
            ring::sign::any_supported_type(&PrivatePkcs8KeyDer::from(key.serialize_der()).into())?;
        Ok(Proof::Handshake(server_config(CertifiedKey::new(chain, key), ACME_PROTOCOL)))
    }

    fn save(&self, file: &Path, contents: &[u8]) -> Result<(), Failure> {
        let partial = file.with_added_extension("partial");
        let write = || {
            folder::create_private(&self.folder)?;
            let mut copy = folder::private_file().create(true).truncate(true).open(&partial)?;
            copy.write_all(contents)?;
            copy.sync_all()?;
            drop(copy);
            folder::rename_durably(&partial, file)
        };
        write().map_err(|error| Failure::Disk(self.folder.clone(), error))
    }
}

/// The reason is usually in the challenge that failed, and not in the order.
async fn why_invalid(mut order: Order) -> Failure {
    let mut problem = order.state().error.clone();
    let mut authorizations = order.authorizations();
    while let Some(Ok(mut authorization)) = authorizations.next().await {
        if let Ok(state) = authorization.refresh().await {
            problem = state.challenges.iter().find_map(|each| each.error.clone()).or(problem);
        }
    }
    problem.map_or_else(|| Failure::Away("it gave no reason".into()), Failure::from)
}

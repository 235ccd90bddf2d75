//! Checks the database's certificate as `psql` does.
//!
//! rustls refuses three things that PostgreSQL's manual teaches people to make: a version 1
//! certificate, an authority's certificate used by a server, and a host named only in the subject.
//! They are accepted here only from the authorities in the operator's own `sslrootcert`.

use std::net::IpAddr;

use tokio_rustls::rustls::{
    CertificateError, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
    client::{
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        verify_server_cert_signed_by_trust_anchor,
    },
    crypto::{WebPkiSupportedAlgorithms, verify_tls13_signature_with_raw_key},
    pki_types::{
        CertificateDer, ServerName, SignatureVerificationAlgorithm, SubjectPublicKeyInfoDer,
        UnixTime,
    },
    server::ParsedCertificate,
};
use webpki::RawPublicKeyEntity;
use x509_cert::{
    Certificate, Version,
    der::{
        Decode, Encode, EncodeValue,
        oid::{
            ObjectIdentifier,
            db::{rfc4519::COMMON_NAME, rfc5280},
        },
    },
    ext::pkix::{BasicConstraints, ExtendedKeyUsage, KeyUsage, SubjectAltName, name::GeneralName},
};

/// A certificate that marks any other extension as critical is refused (RFC 5280, 4.2).
const KNOWN_EXTENSIONS: [ObjectIdentifier; 5] = [
    rfc5280::ID_CE_BASIC_CONSTRAINTS,
    rfc5280::ID_CE_CERTIFICATE_POLICIES,
    rfc5280::ID_CE_EXT_KEY_USAGE,
    rfc5280::ID_CE_KEY_USAGE,
    rfc5280::ID_CE_SUBJECT_ALT_NAME,
];

/// Who may vouch for the database.
#[derive(Debug)]
pub enum Trust {
    /// TLS then only keeps the traffic private.
    Anyone,
    System(RootCertStore),
    /// The certificates in `sslrootcert`, each as read and as parsed.
    Own(Vec<(CertificateDer<'static>, Certificate)>),
}

#[derive(Debug)]
pub struct Verifier {
    pub trust: Trust,
    pub check_name: bool,
    pub algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        der: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        host: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let check_chain = |roots: &RootCertStore, own_roots: &[&Certificate]| {
            let leaf = parse(der)?;
            if leaf.tbs_certificate.version == Version::V1 || is_authority(&leaf, 0) {
                let chain = intermediates.iter().map(parse).collect::<Result<Vec<_>, _>>()?;
                return Ok(self.check_own_chain(&leaf, &chain, own_roots, now)?);
            }
            let (parsed, all) = (ParsedCertificate::try_from(der)?, self.algorithms.all);
            verify_server_cert_signed_by_trust_anchor(&parsed, roots, intermediates, now, all)
        };
        match &self.trust {
            Trust::Anyone => return Ok(ServerCertVerified::assertion()),
            Trust::System(roots) => check_chain(roots, &[])?,
            // rustls ignores a root's dates, and psql does not. Each root is tried alone, since a
            // renewed one may share the file with its expired self.
            Trust::Own(roots) => {
                let verdicts = roots.iter().map(|(der, root)| {
                    let mut alone = RootCertStore::empty();
                    alone.add_parsable_certificates([der.clone()]);
                    check_chain(&alone, &[root])?;
                    Ok(check_dates(root, now)?)
                });
                let unknown = Err(Error::from(CertificateError::UnknownIssuer));
                let best = verdicts.min_by_key(|verdict| (verdict.is_err(), *verdict == unknown));
                best.unwrap_or(unknown)?;
            }
        }
        if self.check_name
            && !names_host(&parse(der)?, &host.to_str(), self.trusts_subject(intermediates))
        {
            return Err(CertificateError::NotValidForName.into());
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        der: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let mapped = self.algorithms.mapping.iter().filter(|(scheme, _)| *scheme == signed.scheme);
        let algorithms = mapped.flat_map(|(_, algorithms)| algorithms.iter().copied());
        has_signed(&parse(der)?, message, signed.signature(), algorithms)
            .then(HandshakeSignatureValid::assertion)
            .ok_or(CertificateError::BadSignature.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        der: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let key = public_key(&parse(der)?).ok_or(CertificateError::BadEncoding)?;
        verify_tls13_signature_with_raw_key(message, &key, signed, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

impl Verifier {
    /// rustls enforces name constraints on alternative names only. If the subject counted under a
    /// constrained authority, that authority could name any host there.
    fn trusts_subject(&self, intermediates: &[CertificateDer<'_>]) -> bool {
        let Trust::Own(roots) = &self.trust else { return false };
        !roots.iter().any(|(_, root)| constrains_names(root))
            && intermediates.iter().all(|der| parse(der).is_ok_and(|it| !constrains_names(&it)))
    }

    /// Follows the signatures from `leaf`, through the intermediates in the order that the server
    /// sent them, until one is by one of `roots`.
    fn check_own_chain(
        &self,
        leaf: &Certificate,
        intermediates: &[Certificate],
        roots: &[&Certificate],
        now: UnixTime,
    ) -> Result<(), CertificateError> {
        let mut issuers = intermediates.iter().enumerate();
        let mut certificate = leaf;
        loop {
            check_dates(certificate, now)?;
            if !is_for_servers(certificate) {
                return Err(CertificateError::InvalidPurpose);
            }
            if roots.iter().any(|root| self.has_issued(root, certificate)) {
                return Ok(());
            }
            certificate = match issuers.next() {
                Some((below, issuer))
                    if is_authority(issuer, below)
                        && signs_certificates(issuer)
                        && self.has_issued(issuer, certificate) =>
                {
                    issuer
                }
                _ => return Err(CertificateError::UnknownIssuer),
            };
        }
    }

    /// False for an issuer with name constraints, since nothing here would enforce them.
    fn has_issued(&self, issuer: &Certificate, certificate: &Certificate) -> bool {
        let mut named = Vec::new();
        if issuer.tbs_certificate.subject != certificate.tbs_certificate.issuer
            || constrains_names(issuer)
            || certificate.signature_algorithm.encode_value(&mut named).is_err()
        {
            return false;
        }
        let algorithms = self
            .algorithms
            .all
            .iter()
            .copied()
            .filter(|it| it.signature_alg_id().as_ref() == named);
        certificate.tbs_certificate.to_der().is_ok_and(|message| {
            has_signed(issuer, &message, certificate.signature.raw_bytes(), algorithms)
        })
    }
}

pub fn parse(der: &CertificateDer<'_>) -> Result<Certificate, Error> {
    Certificate::from_der(der).map_err(|_| CertificateError::BadEncoding.into())
}

pub fn public_key(certificate: &Certificate) -> Option<SubjectPublicKeyInfoDer<'static>> {
    Some(certificate.tbs_certificate.subject_public_key_info.to_der().ok()?.into())
}

fn check_dates(certificate: &Certificate, now: UnixTime) -> Result<(), CertificateError> {
    let validity = &certificate.tbs_certificate.validity;
    if now.as_secs() < validity.not_before.to_unix_duration().as_secs() {
        return Err(CertificateError::NotValidYet);
    }
    if now.as_secs() > validity.not_after.to_unix_duration().as_secs() {
        return Err(CertificateError::Expired);
    }
    Ok(())
}

fn has_signed(
    signer: &Certificate,
    message: &[u8],
    signature: &[u8],
    mut algorithms: impl Iterator<Item = &'static dyn SignatureVerificationAlgorithm>,
) -> bool {
    let Some(key) = public_key(signer) else { return false };
    RawPublicKeyEntity::try_from(&key)
        .is_ok_and(|key| algorithms.any(|it| key.verify_signature(it, message, signature).is_ok()))
}

/// Whether it may issue certificates, with `below` more authorities between it and the server.
fn is_authority(certificate: &Certificate, below: usize) -> bool {
    let Ok(Some((_, limits))) = certificate.tbs_certificate.get::<BasicConstraints>() else {
        return false;
    };
    limits.ca && limits.path_len_constraint.is_none_or(|most| below <= most.into())
}

fn signs_certificates(issuer: &Certificate) -> bool {
    let usage = issuer.tbs_certificate.get::<KeyUsage>();
    usage.is_ok_and(|usage| usage.is_none_or(|(_, usage)| usage.key_cert_sign()))
}

/// False if its issuer limited it to other uses, or in a way that nothing here enforces.
fn is_for_servers(certificate: &Certificate) -> bool {
    let mut extensions = certificate.tbs_certificate.extensions.iter().flatten();
    let Ok(uses) = certificate.tbs_certificate.get::<ExtendedKeyUsage>() else { return false };
    uses.is_none_or(|(_, uses)| uses.0.contains(&rfc5280::ID_KP_SERVER_AUTH))
        && extensions.all(|it| !it.critical || KNOWN_EXTENSIONS.contains(&it.extn_id))
}

fn constrains_names(issuer: &Certificate) -> bool {
    let mut extensions = issuer.tbs_certificate.extensions.iter().flatten();
    extensions.any(|extension| extension.extn_id == rfc5280::ID_CE_NAME_CONSTRAINTS)
}

/// The subject's common name counts only if it is trusted, and no alternative name is of the host's kind.
fn names_host(certificate: &Certificate, host: &str, trust_subject: bool) -> bool {
    let Ok(alternatives) = certificate.tbs_certificate.get::<SubjectAltName>() else {
        return false;
    };
    let (mut domains, mut addresses) = (Vec::new(), Vec::new());
    for name in alternatives.iter().flat_map(|(_, names)| &names.0) {
        match name {
            GeneralName::DnsName(domain) => domains.push(domain.as_str()),
            GeneralName::IpAddress(address) => addresses.push(address.as_bytes()),
            _ => {}
        }
    }
    let address = host.parse().ok().map(|address| match address {
        IpAddr::V4(address) => address.octets().to_vec(),
        IpAddr::V6(address) => address.octets().to_vec(),
    });
    let lacks_kind = if address.is_some() { addresses.is_empty() } else { domains.is_empty() };
    if trust_subject && lacks_kind {
        let mut subject = certificate.tbs_certificate.subject.0.iter().flat_map(|it| it.0.iter());
        let common_name = subject.find(|part| part.oid == COMMON_NAME);
        domains.extend(common_name.and_then(|name| str::from_utf8(name.value.value()).ok()));
    }
    let matches = |name: &&str| match (name.strip_prefix("*."), host.split_once('.')) {
        (Some(parent), Some((_, rest))) => address.is_none() && parent.eq_ignore_ascii_case(rest),
        _ => name.eq_ignore_ascii_case(host),
    };
    domains.iter().any(matches) || address.as_ref().is_some_and(|it| addresses.contains(&&it[..]))
}

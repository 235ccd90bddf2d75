//! TLS to PostgreSQL, with certificates made as its manual says. Each URL is also given to `psql`,
//! which must reach the same verdict.

use std::{fs, path::Path, process::Command};

use tempfile::TempDir;

use crate::{prelude::*, starting::serve};

/// The manual's commands, with smaller keys. `x509 -req` writes a version 1 certificate before
/// OpenSSL 3.2, and the name is only in the subject.
const RECIPE: &str = "
    new='-nodes -text -newkey ec -pkeyopt ec_paramgen_curve:P-256'
    openssl req -new -x509 -days 365 $new -out self.crt -keyout self.key -subj /CN=localhost
    openssl req -new $new -out root.csr -keyout root.key -subj /CN=root
    echo basicConstraints=critical,CA:true >ca.cnf
    openssl x509 -req -in root.csr -text -days 3650 -extfile ca.cnf -signkey root.key -out root.crt
    for name in localhost cuatro; do
        openssl req -new $new -out $name.csr -keyout $name.key -subj /CN=$name
        openssl x509 -req -in $name.csr -text -days 365 -CA root.crt -CAkey root.key -CAcreateserial -out $name.crt
    done
    # Through an authority in between, and through a certificate that is no authority.
    openssl req -new $new -out middle.csr -keyout middle.key -subj /CN=middle
    openssl x509 -req -in middle.csr -days 365 -extfile ca.cnf -CA root.crt -CAkey root.key -out middle.crt
    openssl req -new $new -out other.csr -keyout other.key -subj /CN=root
    openssl x509 -req -in other.csr -days 365 -extfile ca.cnf -signkey other.key -out other.crt
    issue() {
        name=$1 issuer=$2 && shift 2
        openssl x509 -req -in localhost.csr -CA $issuer.crt -CAkey $issuer.key -CAcreateserial -out $name.crt $*
        cat $issuer.crt >>$name.crt
        cp localhost.key $name.key
    }
    issue chained middle -days 365
    issue forged cuatro -days 365
    issue lookalike other -days 365
    issue expired root -days -1
    openssl x509 -req -in root.csr -days -1 -extfile ca.cnf -signkey root.key -out lapsed.crt
    cat lapsed.crt self.crt root.crt >renewed.crt
    echo subjectAltName=DNS:db.example,IP:127.0.0.1 >names.cnf
    issue named root -days 365 -extfile names.cnf
    # Through authorities that the root has limited.
    limit() {
        (cat ca.cnf && echo $2) >$1.cnf
        openssl x509 -req -in middle.csr -days 365 -extfile $1.cnf -CA root.crt -CAkey root.key -out $1.crt
        cp middle.key $1.key
    }
    limit clients extendedKeyUsage=clientAuth
    limit signer keyUsage=digitalSignature
    limit strange 1.2.3.4=critical,ASN1:NULL
    limit fenced 'nameConstraints=critical,permitted;DNS:example.org'
    for by in clients signer strange; do issue by-$by $by -days 365 -extfile ca.cnf; done
    echo basicConstraints=CA:false >leaf.cnf
    issue by-fenced fenced -days 365 -extfile leaf.cnf -subj /CN=127.0.0.1
    chmod og-rwx *.key";

struct Secured {
    database: Database,
    files: TempDir,
}

impl Secured {
    /// A database that takes only TLS, shows the certificate `own`, and lets people in by `method`.
    fn start(own: &str, method: &str) -> Self {
        Self::with(own, &format!("hostssl all all 127.0.0.1/32 {method}"), "")
    }

    /// `access` is its `pg_hba.conf`.
    fn with(own: &str, access: &str, settings: &str) -> Self {
        let files = tempfile::tempdir().unwrap();
        let made = Command::new("sh").args(["-ec", RECIPE]).current_dir(&files).output().unwrap();
        assert!(made.status.success(), "{made:?}");
        fs::write(files.path().join("tls.conf"), access).unwrap();
        let settings = format!(
            "fsync = off\nssl = on\nhba_file = 'data/tls.conf'\nssl_ca_file = 'root.crt'\n\
             ssl_cert_file = '{own}.crt'\nssl_key_file = '{own}.key'\n{settings}"
        );
        let paths: Vec<_> =
            fs::read_dir(&files).unwrap().map(|file| file.unwrap().path()).collect();
        let paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
        Self { database: Database::with(&settings, &paths).unwrap(), files }
    }

    /// In `options`, `~` is the certificates' folder.
    fn url(&self, host: &str, options: &str) -> String {
        let options = options.replace('~', self.files.path().to_str().unwrap());
        format!("{}?{options}", self.database.url().replace("127.0.0.1", host))
    }

    async fn accepts(&self, host: &str, options: &str) {
        let url = self.url(host, options);
        self.database.sql_at(&url, "SELECT").expect(options);
        let node = node(&url, LONG_LEASE);
        Table::set(node.address).await.play("4").await;
    }

    #[track_caller]
    fn refuses(&self, host: &str, options: &str, reason: &str) {
        let url = self.url(host, options);
        self.database.sql_at(&url, "SELECT").expect_err(options);
        let said = refusal(&mut serve(&url));
        assert!(said.contains(reason), "{options}: {said}");
    }
}

#[tokio::test]
async fn a_certificate_from_ones_own_authority_is_checked_as_far_as_asked() {
    let secured = Secured::start("localhost", "scram-sha-256");
    secured.accepts("127.0.0.1", "").await;
    secured.accepts("127.0.0.1", "sslmode=allow").await;
    secured.accepts("127.0.0.1", "sslmode=require&sslrootcert=~/root.crt").await;
    secured.accepts("127.0.0.1", "sslmode=verify-ca&sslrootcert=~/root.crt").await;
    secured.accepts("localhost", "sslmode=verify-full&sslrootcert=~/root.crt").await;

    secured.refuses("127.0.0.1", "sslmode=verify-full&sslrootcert=~/root.crt", "NotValidForName");
    for mode in ["require", "verify-ca", "verify-full"] {
        let options = format!("sslmode={mode}&sslrootcert=~/self.crt");
        secured.refuses("localhost", &options, "UnknownIssuer");
    }
    secured.refuses("localhost", "sslmode=verify-full", "UnknownIssuer");
    secured.refuses("localhost", "sslmode=verify-ca", "sslrootcert");
    secured.refuses("localhost", "sslmode=verify-ca&sslrootcert=~/ca.cnf", "no PEM certificate");
    secured.refuses("localhost", "sslmode=disable", "no encryption");
}

#[tokio::test]
async fn a_self_signed_certificate_is_its_own_root_and_a_client_shows_one_too() {
    let secured = Secured::start("self", "cert");
    let checked = "sslmode=verify-full&sslrootcert=~/self.crt";
    let client = format!("{checked}&sslcert=~/cuatro.crt");
    secured.accepts("localhost", &format!("{client}&sslkey=~/cuatro.key")).await;

    secured.refuses("localhost", checked, "requires a valid client certificate");
    secured.refuses("localhost", &client, "go together");
    secured.refuses("localhost", &format!("{client}&sslkey=~/self.key"), "does not match");
    secured.refuses("localhost", &format!("{client}&sslkey=~/cuatro.crt"), "no unencrypted key");
}

const CHECKED: &str = "sslmode=verify-full&sslrootcert=~/root.crt";
/// The same root, past its date.
const LAPSED: &str = "sslmode=verify-full&sslrootcert=~/lapsed.crt";

#[tokio::test]
async fn a_chain_must_lead_to_the_root_through_authorities_and_be_in_date() {
    let access = "hostssl all all 127.0.0.1/32 trust";
    let old_protocol = Secured::with("chained", access, "ssl_max_protocol_version = 'TLSv1.2'");
    old_protocol.accepts("localhost", CHECKED).await;
    old_protocol.refuses("localhost", LAPSED, "Expired");
    for (own, reason) in
        [("forged", "UnknownIssuer"), ("lookalike", "UnknownIssuer"), ("expired", "Expired")]
    {
        Secured::start(own, "trust").refuses("localhost", CHECKED, reason);
    }
}

#[tokio::test]
async fn an_authority_is_held_to_its_limits() {
    for (own, host, reason) in [
        ("by-clients", "localhost", "InvalidPurpose"),
        ("by-signer", "localhost", "UnknownIssuer"),
        ("by-strange", "localhost", "InvalidPurpose"),
        ("by-fenced", "127.0.0.1", "NotValidForName"),
    ] {
        Secured::start(own, "trust").refuses(host, CHECKED, reason);
    }
}

#[tokio::test]
async fn alternative_names_take_the_place_of_the_subject() {
    let secured = Secured::start("named", "trust");
    secured.accepts("127.0.0.1", CHECKED).await;
    secured.refuses("127.0.0.1", LAPSED, "Expired");
    secured.accepts("127.0.0.1", "sslmode=verify-full&sslrootcert=~/renewed.crt").await;
    secured.refuses("localhost", CHECKED, "NotValidForName");
}

#[tokio::test]
async fn prefer_goes_on_without_tls_where_only_that_is_let_in() {
    let secured = Secured::with("self", "hostnossl all all 127.0.0.1/32 scram-sha-256", "");
    secured.accepts("127.0.0.1", "").await;
    secured.refuses("127.0.0.1", "sslmode=require", "no pg_hba.conf entry");
    secured.refuses("127.0.0.1", "password=wrong", "password authentication failed");
}

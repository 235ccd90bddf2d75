//! HTTPS: with a given certificate, and with one from Pebble, a certificate authority for tests.

use std::{fs, io, net::SocketAddr, path::Path, sync::Arc};

use rcgen::{CertificateParams, KeyPair, date_time_ymd};
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::{
    TlsConnector,
    client::TlsStream,
    rustls::{
        ClientConfig, RootCertStore,
        crypto::ring,
        pki_types::{CertificateDer, pem::PemObject},
    },
};

use crate::{common::cuatro, operations::assert_fails_in_one_line, owner::Owner, prelude::*};

/// A self-signed certificate and its key, as PEM. By far the most of its life is over.
fn certificate_for(name: &str) -> (String, String) {
    let mut params = CertificateParams::new([name.to_owned()]).unwrap();
    (params.not_before, params.not_after) = (date_time_ymd(1971, 1, 1), date_time_ymd(2048, 1, 1));
    let key = KeyPair::generate().unwrap();
    (params.self_signed(&key).unwrap().pem(), key.serialize_pem())
}

async fn handshake(to: SocketAddr, name: &str, root: &str) -> io::Result<TlsStream<TcpStream>> {
    let mut roots = RootCertStore::empty();
    roots.add(CertificateDer::from_pem_slice(root.as_bytes()).unwrap()).unwrap();
    #[allow(deprecated, reason = "the server uses ring too")]
    let config = ClientConfig::builder_with_provider(ring::default_provider().into())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_root_certificates(roots)
        .with_no_client_auth();
    let stream = TcpStream::connect(to).await?;
    stream.set_nodelay(true)?;
    TlsConnector::from(Arc::new(config)).connect(name.to_owned().try_into().unwrap(), stream).await
}

/// Waits until `root` vouches for the server. Gives an address that carries plain connections to it
/// over TLS.
async fn tunnel(to: SocketAddr, name: &str, root: &str) -> SocketAddr {
    eventually(async || handshake(to, name, root).await.ok()).await;
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (address, name, root) = (listener.local_addr().unwrap(), name.to_owned(), root.to_owned());
    tokio::spawn(async move {
        while let Ok((mut plain, _)) = listener.accept().await {
            plain.set_nodelay(true).unwrap();
            let mut secure = handshake(to, &name, &root).await.unwrap();
            tokio::spawn(
                async move { tokio::io::copy_bidirectional(&mut plain, &mut secure).await },
            );
        }
    });
    address
}

async fn logs(server: &Server, words: &str) {
    eventually(async || server.log().contains(words).then_some(())).await;
}

fn problem(server: &Server) -> Value {
    Owner::of(server).status()["hosting"]["certificate"]["problem"].take()
}

fn text_of(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[tokio::test]
async fn a_given_certificate_is_served_and_reloaded_without_dropping_a_socket() {
    let folder = tempfile::tempdir().unwrap();
    let (chain, key) = (folder.path().join("chain.pem"), folder.path().join("key.pem"));
    let (old, new) = (certificate_for("aula.test"), certificate_for("aula.test"));
    fs::write(&chain, format!("\u{feff}{}", old.0.replace('\n', "\r\n"))).unwrap();
    fs::write(&key, &old.1).unwrap();
    let files = ["--tls-cert", text_of(&chain), "--tls-key", text_of(&key)];
    let mut server = Server::with(&[&files[..], &["--http-listen", "127.0.0.1:0"]].concat());
    let root = format!("https://aula.test:{}", server.address.port());
    let secure = tunnel(server.address, "aula.test", &old.0).await;
    let mut table = Table::set(secure).await;
    table.play("12").await;

    let welcome = Guest::stranger(secure).post("/api/players", json!({})).await;
    assert!(welcome.header("set-cookie").unwrap().contains("Secure"));
    assert!(Owner::of(&server).run(&["link"]).starts_with(&format!("{root}/admin#")));
    let plain = Guest::stranger(server.redirect.unwrap()).with("Host", "aula.test");
    let moved = plain.get("/r/ABC?x=1").await;
    assert_eq!(
        (moved.status, moved.header("location")),
        (308, Some(&*format!("{root}/r/ABC?x=1")))
    );

    // Between the two writes, the files do not belong together.
    fs::write(&chain, &new.0).unwrap();
    logs(&server, "is not the key of the certificate").await;
    assert!(text(&problem(&server)).contains("still serving the previous certificate"));
    handshake(server.address, "aula.test", &old.0).await.unwrap();
    fs::write(&key, &new.1).unwrap();
    tunnel(server.address, "aula.test", &new.0).await;
    eventually(async || problem(&server).is_null().then_some(())).await;
    assert_eq!(table.play("12121").await["result"]["winner"], 1);

    let _silent = TcpStream::connect(server.address).await.unwrap();
    assert!(server.terminate().success() && !server.log().contains("without waiting"));
    assert_eq!(table.ana.closed().await, 1012);
}

#[test]
fn what_cannot_be_served_is_refused_in_one_line() {
    let folder = tempfile::tempdir().unwrap();
    let (ours, other) = (certificate_for("aula.test"), certificate_for("aula.test"));
    for (name, pem) in [("chain", &ours.0), ("key", &ours.1), ("other", &other.1)] {
        fs::write(folder.path().join(name), pem).unwrap();
    }
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port_taken =
        format!("--tls-cert chain --tls-key key --http-listen {}", taken.local_addr().unwrap());
    for (flags, words) in [
        ("--tls-cert chain --tls-key other", "other is not the key of the certificate"),
        ("--tls-cert key --tls-key chain", "key holds no certificate"),
        ("--tls-cert chain --tls-key chain", "chain holds no usable private key"),
        ("--tls-cert nothing --tls-key key", "cannot read nothing"),
        (
            "--domain localhost --acme-directory https://127.0.0.1:1 --acme-root key",
            "key holds no certificate",
        ),
        ("--tls-cert chain --tls-key key --database postgres://127.0.0.1:1/none", "load balancer"),
        (&port_taken, "that port, or choose another address with --http-listen"),
    ] {
        let mut command = cuatro();
        command.current_dir(&folder).args(["serve", "--listen", "127.0.0.1:0", "--data", "data"]);
        assert_fails_in_one_line(command.args(flags.split(' ')).output(), words);
    }
}

mod pebble {
    use std::{
        net::Ipv4Addr,
        process::{Child, Command},
    };

    use super::*;

    /// It is started after the server, because it must be told the server's ports.
    struct Pebble {
        folder: tempfile::TempDir,
        /// A loopback address of its own, on which its fixed ports are free.
        ip: Ipv4Addr,
        own_certificate: String,
        child: Option<Child>,
    }

    /// Nothing listens on it.
    const CLOSED: u16 = 1;

    impl Pebble {
        fn new() -> Self {
            let folder = tempfile::tempdir().unwrap();
            let ip = Ipv4Addr::new(127, rand::random_range(1..255), rand::random(), 2);
            let (own_certificate, key) = certificate_for(&ip.to_string());
            fs::write(folder.path().join("own.pem"), &own_certificate).unwrap();
            fs::write(folder.path().join("own.key"), key).unwrap();
            Self { folder, ip, own_certificate, child: None }
        }

        fn server(&self, prepare: impl FnOnce(&Path)) -> Server {
            let (directory, root) =
                (format!("https://{}:14000/dir", self.ip), self.folder.path().join("own.pem"));
            let authority = ["--acme-directory", &directory, "--acme-root", text_of(&root)];
            let rest =
                ["--domain", "localhost", "--http-listen", "127.0.0.1:0", "--no-rate-limits"];
            Server::prepared(&[&authority[..], &rest].concat(), &[], prepare)
        }

        /// It looks for the server at these two ports. Gives the root of what it issues.
        async fn start(&mut self, tls_port: u16, http_port: u16) -> String {
            let (folder, ip) = (self.folder.path(), self.ip);
            let config = json!({"pebble": {
                "listenAddress": format!("{ip}:14000"), "managementListenAddress": format!("{ip}:15000"),
                "certificate": "own.pem", "privateKey": "own.key", "tlsPort": tls_port, "httpPort": http_port,
            }});
            fs::write(folder.join("config.json"), config.to_string()).unwrap();
            let log = fs::File::create(folder.join("log")).unwrap();
            let mut command = Command::new("pebble");
            command.args(["-config", "config.json"]).current_dir(folder);
            command.env("PEBBLE_VA_NOSLEEP", "1").env("PEBBLE_WFE_NONCEREJECT", "0");
            let child = command.stdout(log.try_clone().unwrap()).stderr(log).spawn();
            self.child = Some(child.expect("tests/prepare installs pebble"));
            let management =
                tunnel((ip, 15000).into(), &ip.to_string(), &self.own_certificate).await;
            Guest::stranger(management).get("/roots/0").await.text().to_owned()
        }

        fn orders(&self) -> usize {
            fs::read_to_string(self.folder.path().join("log"))
                .unwrap()
                .matches("Added order")
                .count()
        }
    }

    impl Drop for Pebble {
        fn drop(&mut self) {
            if let Some(child) = &mut self.child {
                let _ = child.kill();
                let _ = child.wait();
            }
        }
    }

    #[tokio::test]
    async fn one_command_serves_a_game_and_a_restart_asks_for_nothing() {
        let mut pebble = Pebble::new();
        let mut server = pebble.server(|_| {});
        let root = pebble.start(server.address.port(), CLOSED).await;
        let secure = tunnel(server.address, "localhost", &root).await;
        let mut table = Table::set(secure).await;
        table.play("121212").await;
        let url = table.guests[0].get("/api/server").await.ok()["url"].take();
        assert_eq!(url, format!("https://localhost:{}", server.address.port()));

        server.restart();
        assert_eq!(table.guests[0].join(&table.code).await.play(1).await["result"]["winner"], 1);
        assert_eq!((pebble.orders(), problem(&server)), (1, Value::Null));
    }

    #[tokio::test]
    async fn an_old_certificate_serves_until_the_authority_is_back_and_no_socket_drops() {
        let mut pebble = Pebble::new();
        let (old, key) = certificate_for("localhost");
        let server = pebble.server(|data| {
            let folder = data.join(format!("certificates/{}", pebble.ip));
            fs::create_dir_all(&folder).unwrap();
            fs::write(folder.join("localhost.pem"), key + &old).unwrap();
        });
        let mut table = Table::set(tunnel(server.address, "localhost", &old).await).await;
        table.play("12").await;
        logs(&server, "cannot renew the certificate for localhost").await;
        assert!(text(&problem(&server)).contains("the authority is not answering"));

        // Only plain HTTP reaches the server this time, so it must turn to the other proof.
        let root = pebble.start(CLOSED, server.redirect.unwrap().port()).await;
        tunnel(server.address, "localhost", &root).await;
        assert_eq!(table.play("12121").await["result"]["winner"], 1);
        eventually(async || problem(&server).is_null().then_some(())).await;
    }

    #[tokio::test]
    async fn a_name_that_does_not_lead_here_is_explained() {
        let mut pebble = Pebble::new();
        let server = pebble.server(|_| {});
        pebble.start(CLOSED, CLOSED).await;
        logs(&server, "point the name's DNS at this machine").await;
        assert!(text(&problem(&server)).contains("cannot get a certificate for localhost"));
    }
}

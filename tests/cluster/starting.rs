//! Joining a cluster, and being refused.

use std::{fs, process::Command};

use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::{Error, client::IntoClientRequest};

use crate::prelude::*;

pub fn serve(url: &str) -> Command {
    let mut command = cuatro();
    command.args(["serve", "--listen", "127.0.0.1:0", "--database", url]);
    command
}

#[test]
fn nodes_that_start_together_on_an_empty_database_all_come_up() {
    let database = database();
    let nodes: Vec<_> = std::thread::scope(|scope| {
        let start = || scope.spawn(|| node(&database.url(), LONG_LEASE));
        [(); 6].map(|()| start()).map(|starting| starting.join().unwrap()).into()
    });
    let counts =
        "SELECT (SELECT count(*) FROM live_nodes), (SELECT count(*) FROM cluster), count(*)
                  FROM rooms";
    assert_eq!(database.sql(counts).unwrap(), "6|1|1");
    assert_eq!(fs::read_dir(nodes[0].data()).unwrap().count(), 0);
}

#[test]
fn a_wrong_url_or_password_gets_one_line_without_the_password() {
    let mut database = own_database();
    let url = database.url();
    for (wrong, reason) in [
        (url.replace("postgres://", "mysql://"), "not a PostgreSQL URL"),
        (url.replace("open-", "open@"), "%40"),
        ("postgres://127.0.0.1/db?user=me@home&password=sesame".to_owned(), "%40"),
        (url.replace("@127.0.0.1", ""), "port"),
        (format!("{url}?sslmode=always"), "sslmode is"),
        (format!("{url}?colour=red"), "unknown option"),
        (format!("{url}?sslmode=require"), "does not support TLS"),
        (format!("{url}?sslrootcert=/no/such.pem"), "cannot read sslrootcert"),
        (url.replace("open-", "close-"), "password authentication failed"),
        (format!("{url}2"), "\"postgres2\" does not exist"),
    ] {
        let said = refusal(&mut serve(&wrong));
        assert!(said.contains(reason), "{said}");
    }
    database
        .sql("CREATE DATABASE postgres3 ENCODING LATIN1 LOCALE 'C' TEMPLATE template0")
        .unwrap();
    assert!(refusal(&mut serve(&format!("{url}3"))).contains("--encoding UTF8"));
    database.stop().unwrap();
    assert!(refusal(&mut serve(&url)).contains("Connection refused"));

    let help = cuatro().env("CUATRO_DATABASE", &url).args(["serve", "--help"]).output().unwrap();
    assert!(!String::from_utf8(help.stdout).unwrap().contains(PASSWORD));
    for misplaced in [&["copy", &url][..], &["serve", &url], &[&url]] {
        let said = String::from_utf8(cuatro().args(misplaced).output().unwrap().stderr).unwrap();
        assert!(said.contains("after --database") && !said.contains(PASSWORD), "{said}");
    }
}

#[test]
fn a_newer_database_is_refused_and_left_alone() {
    let database = database();
    node(&database.url(), LONG_LEASE).terminate();
    database.sql("INSERT INTO cuatro_migrations VALUES (999)").unwrap();
    assert!(refusal(&mut serve(&database.url())).contains("upgrade cuatro"));
    assert_eq!(database.sql("SELECT count(*) FROM nodes").unwrap(), "0");
}

#[tokio::test]
async fn a_node_is_reached_at_the_address_that_it_advertises() {
    let database = database();
    let a = node(&database.url(), &[LONG_LEASE, &["--advertise", "localhost"]].concat());
    let pair = Pair { b: node(&database.url(), LONG_LEASE), a, database };
    let table = Table::set(pair.a.address).await;
    assert_eq!(pair.owner(&table.code), format!("localhost:{}", pair.a.address.port()));
    assert_eq!(through(&pair.b, &table.guests[1]).join(&table.code).await.state["you"], json!([2]));
}

#[tokio::test]
async fn a_link_without_the_secret_is_refused_and_no_secret_is_logged() {
    let mut pair = Pair::on(own_database(), &[LONG_LEASE, &["--log-level", "trace"]].concat());
    let mut table = pair.table(json!({"mode": "online"})).await;
    table.play("44").await;
    for proof in [None, Some(String::new()), Some("0".repeat(64))] {
        let url = format!("ws://{}/_cluster/link", pair.a.address);
        let mut request = url.into_client_request().unwrap();
        if let Some(proof) = proof {
            request.headers_mut().insert("cuatro-proof", proof.parse().unwrap());
        }
        let stream = TcpStream::connect(pair.a.address).await.unwrap();
        let answer = tokio_tungstenite::client_async(request, stream).await;
        assert!(matches!(answer, Err(Error::Http(answer)) if answer.status() == 403));
    }

    let bytes = "SELECT string_agg(get_byte(secret, n)::text, ', ' ORDER BY n)
                 FROM cluster, generate_series(0, 7) n";
    let secret = pair.database.sql(bytes).unwrap();
    pair.database.sql("UPDATE cluster SET secret = sha256('another cluster')").unwrap();
    let outsider = node(&pair.database.url(), LONG_LEASE);
    let _waiting = Guest::stranger(outsider.address).open(&format!("/ws/{}", table.code)).await;
    eventually(async || outsider.log().contains("403").then_some(())).await;

    pair.database.stop().unwrap();
    table.ana.assert_refused(table.ana.disc(4), "unavailable").await;
    for log in [pair.a.log(), pair.b.log(), outsider.log()] {
        assert!(!log.contains(PASSWORD) && !log.contains(&secret), "{log}");
        // As a proof, or the secret in hex, would be.
        assert!(log.split(|c: char| !c.is_ascii_hexdigit()).all(|run| run.len() < 64), "{log}");
    }
}

#[tokio::test]
async fn tls_is_used_when_offered_and_checked_when_asked() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, text: String| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    };
    let certify = || rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let own = certify();
    let certificate = file("server.crt", own.cert.pem());
    let key = file("server.key", own.signing_key.serialize_pem());
    let other = file("other.crt", certify().cert.pem());
    let only_tls = file("tls.conf", "hostssl all all 127.0.0.1/32 scram-sha-256".to_owned());
    let settings = "ssl = on\nhba_file = 'data/tls.conf'";
    let database = Database::with(settings, &[&certificate, &key, &only_tls]).unwrap();

    let url = database.url();
    let checked =
        |by: &std::path::Path| format!("{url}?sslmode=verify-full&sslrootcert={}", by.display());
    for url in [url.clone(), checked(&certificate)] {
        let node = node(&url, LONG_LEASE);
        Table::set(node.address).await.play("4").await;
    }
    assert!(refusal(&mut serve(&format!("{url}?sslmode=disable"))).contains("no encryption"));
    let by_another_name = checked(&certificate).replace("@127.0.0.1", "@localhost");
    for url in [checked(&other), by_another_name, format!("{url}?sslmode=verify-full")] {
        assert!(refusal(&mut serve(&url)).contains("certificate"));
    }
}

#[test]
fn a_setting_that_can_lose_moves_is_named_in_the_log() {
    let database = database();
    for (value, warned) in [("on", false), ("local", true), ("off", true)] {
        let url = format!("{}?options=-csynchronous_commit%3D{value}", database.url());
        let log = node(&url, LONG_LEASE).log();
        assert_eq!(log.contains(&format!("synchronous_commit = {value}")), warned, "{log}");
    }
}

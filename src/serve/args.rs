//! The flags of `cuatro serve`.

use std::{
    borrow::Cow,
    fs, io,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    path::{Path, PathBuf},
    time::Duration,
};

use clap::builder::BoolishValueParser;
use cuatro_server::{Advertised, Config, Domain, Https, PublicUrl, Url};
use ipnet::IpNet;

use super::{default_data_dir, web_assets};

pub const EXAMPLES: &str = "\
Examples:
  cuatro serve
  cuatro serve --domain example.org
  cuatro serve --tls-cert fullchain.pem --tls-key privkey.pem
  cuatro serve --listen 127.0.0.1:4444 --trusted-proxy 127.0.0.1 \\
      --public-url https://example.org/games/cuatro
  cuatro serve --data ./tournament --no-analysis
  cuatro serve --database postgres://cuatro:PASSWORD@db.lan/cuatro --advertise 10.0.0.7";

#[derive(clap::Args)]
pub struct Args {
    /// Where to listen; port 0 picks a free one [default: 0.0.0.0:4444, or 0.0.0.0:443 for HTTPS]
    #[arg(long, env = "CUATRO_LISTEN", value_name = "ADDR:PORT")]
    listen: Option<SocketAddr>,
    /// The folder that holds the database [default: the user's data folder]
    #[arg(long, env = "CUATRO_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// Where the daily backups go [default: `backups` in the data folder]
    #[arg(long, env = "CUATRO_BACKUPS", value_name = "DIR", conflicts_with = "database")]
    backups: Option<PathBuf>,
    /// Take no backups, not even before an upgrade
    #[arg(long, env = "CUATRO_NO_BACKUPS", value_parser = BoolishValueParser::new())]
    no_backups: bool,
    /// Be a node of this PostgreSQL database's cluster, and use no data folder
    // A string, because clap would repeat a value that it cannot parse, password and all.
    #[arg(long, env = "CUATRO_DATABASE", value_name = "URL", hide_env_values = true)]
    database: Option<String>,
    /// Where the cluster's other nodes reach this one [default: the address in --listen]
    #[arg(long, env = "CUATRO_ADVERTISE", value_name = "HOST[:PORT]", requires = "database")]
    advertise: Option<Advertised>,
    /// The address in invitations, which may end in a sub-path
    #[arg(long, env = "CUATRO_PUBLIC_URL", value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// An address or network whose X-Forwarded-* headers are believed; may be repeated
    #[arg(long, env = "CUATRO_TRUSTED_PROXY", value_name = "NETWORK", value_delimiter = ',', value_parser = network)]
    trusted_proxy: Vec<IpNet>,
    /// The most WebSockets to hold at once
    #[arg(long, env = "CUATRO_MAX_CONNECTIONS", value_name = "N", default_value_t = Config::MAX_CONNECTIONS)]
    max_connections: usize,
    /// How many people may share one address, as in a school; it scales every per-address limit
    #[arg(long, env = "CUATRO_PEOPLE_PER_ADDRESS", value_name = "N", default_value_t = Config::PEOPLE_PER_ADDRESS, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    people_per_address: u32,
    /// Lift every rate and per-address limit, for benchmarks
    #[arg(long, env = "CUATRO_NO_RATE_LIMITS", value_parser = BoolishValueParser::new())]
    no_rate_limits: bool,
    /// Switch the analysis board off
    #[arg(long, env = "CUATRO_NO_ANALYSIS", value_parser = BoolishValueParser::new())]
    no_analysis: bool,
    /// Memory for the solver's table, in MiB [default: an eighth of what is available, up to 256]
    #[arg(long, env = "CUATRO_TABLE_MIB", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=crate::solve::MAX_TABLE_MIB))]
    table_mib: Option<u16>,
    /// A push service to post notifications to, in place of the browsers' known ones; may be repeated
    #[arg(long, env = "CUATRO_PUSH_SERVICE", value_name = "ORIGIN", value_delimiter = ',')]
    push_service: Vec<cuatro_server::PushService>,
    /// Post no notifications
    #[arg(long, env = "CUATRO_NO_PUSH", value_parser = BoolishValueParser::new())]
    no_push: bool,
    /// Serve Prometheus metrics at /metrics on this address
    #[arg(long, env = "CUATRO_METRICS_LISTEN", value_name = "ADDR:PORT")]
    metrics_listen: Option<SocketAddr>,
    /// Write logs as JSON, one object a line
    #[arg(long, env = "CUATRO_LOG_JSON", value_parser = BoolishValueParser::new())]
    pub log_json: bool,
    /// How much to log: off, error, warn, info, debug or trace [default: info]
    #[arg(long, env = "CUATRO_LOG_LEVEL", value_name = "LEVEL")]
    pub log_level: Option<tracing::level_filters::LevelFilter>,
    #[command(flatten)]
    https: HttpsArgs,
    #[command(flatten)]
    internal: Internal,
}

#[derive(clap::Args)]
#[command(next_help_heading = "HTTPS")]
struct HttpsArgs {
    /// Get a certificate for this name and keep it renewed, which accepts the authority's terms
    #[arg(long, env = "CUATRO_DOMAIN", value_name = "NAME", group = "certificate")]
    domain: Option<Domain>,
    /// The certificate authority's ACME directory
    #[arg(long, env = "CUATRO_ACME_DIRECTORY", value_name = "URL", default_value = Https::LETS_ENCRYPT, requires = "domain")]
    acme_directory: Url,
    /// A PEM file of the roots that vouch for that directory [default: the system's]
    #[arg(long, env = "CUATRO_ACME_ROOT", value_name = "FILE", requires = "domain")]
    acme_root: Option<PathBuf>,
    /// Serve this PEM certificate and chain, and reload it when it changes
    #[arg(
        long,
        env = "CUATRO_TLS_CERT",
        value_name = "FILE",
        group = "certificate",
        requires = "tls_key"
    )]
    tls_cert: Option<PathBuf>,
    /// That certificate's private key
    #[arg(long, env = "CUATRO_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// Where plain HTTP is redirected to HTTPS [default: port 80, if HTTPS is on port 443]
    #[arg(long, env = "CUATRO_HTTP_LISTEN", value_name = "ADDR:PORT", requires = "certificate")]
    http_listen: Option<SocketAddr>,
}

impl HttpsArgs {
    fn source(self) -> Option<Https> {
        match (self.domain, self.tls_cert.zip(self.tls_key)) {
            (Some(domain), _) => Some(Https::Automatic {
                domain,
                directory: self.acme_directory,
                root: self.acme_root,
            }),
            (None, files) => files.map(|(certificate, key)| Https::Files { certificate, key }),
        }
    }
}

/// Where an HTTPS server listens, and where it redirects plain HTTP.
fn https_addresses(
    listen: Option<SocketAddr>,
    http_listen: Option<SocketAddr>,
) -> (SocketAddr, Option<SocketAddr>) {
    let listen = listen.unwrap_or((Ipv4Addr::UNSPECIFIED, 443).into());
    (listen, http_listen.or((listen.port() == 443).then_some((listen.ip(), 80).into())))
}

// For our own tests and for work on the web client. They are not offered, and may change.
#[derive(clap::Args)]
struct Internal {
    #[arg(long, hide = true)]
    web_dir: Option<PathBuf>,
    #[arg(long, hide = true)]
    first_move_s: Option<u64>,
    #[arg(long, hide = true)]
    absence_s: Option<u64>,
    #[arg(long, hide = true)]
    hold_ms: Option<u64>,
    #[arg(long, hide = true)]
    exhibition_pace_ms: Option<u64>,
    #[arg(long, hide = true)]
    heartbeat_ms: Option<u64>,
    #[arg(long, hide = true)]
    stall_ms: Option<u64>,
    #[arg(long, hide = true)]
    idle_room_ms: Option<u64>,
    #[arg(long, hide = true)]
    lease_ms: Option<u64>,
    #[arg(long, hide = true)]
    activity_ms: Option<u64>,
    #[arg(long, hide = true)]
    backup_check_ms: Option<u64>,
}

impl Args {
    pub fn config(self) -> io::Result<Config> {
        let mut config = Config::new(self.data.unwrap_or_else(default_data_dir));
        let http_listen = self.https.http_listen;
        config.https = self.https.source();
        (config.listen, config.http_listen) = match config.https {
            Some(_) => https_addresses(self.listen, http_listen),
            None => (self.listen.unwrap_or(Config::LISTEN), None),
        };
        config.backups = !self.no_backups;
        config.backup_folder = self.backups;
        config.database = self.database;
        config.advertise = self.advertise;
        config.public_url = self.public_url;
        config.trusted_proxies = self.trusted_proxy;
        config.max_connections = self.max_connections;
        config.people_per_address = self.people_per_address;
        config.rate_limits = !self.no_rate_limits;
        config.analysis = !self.no_analysis;
        config.table_mib = self.table_mib.map(usize::from);
        if self.no_push {
            config.push_services.clear();
        } else if !self.push_service.is_empty() {
            config.push_services = self.push_service;
        }
        config.metrics_listen = self.metrics_listen;

        let (internal, timing) = (self.internal, &mut config.timing);
        for (wait, chosen) in [
            (&mut timing.first_move, internal.first_move_s.map(Duration::from_secs)),
            (&mut timing.absence, internal.absence_s.map(Duration::from_secs)),
            (&mut timing.hold, internal.hold_ms.map(Duration::from_millis)),
            (&mut timing.exhibition_pace, internal.exhibition_pace_ms.map(Duration::from_millis)),
            (&mut timing.heartbeat, internal.heartbeat_ms.map(Duration::from_millis)),
            (&mut timing.stall, internal.stall_ms.map(Duration::from_millis)),
            (&mut timing.idle_room, internal.idle_room_ms.map(Duration::from_millis)),
            (&mut timing.lease, internal.lease_ms.map(Duration::from_millis)),
            (&mut timing.activity, internal.activity_ms.map(Duration::from_millis)),
            (&mut timing.backup_check, internal.backup_check_ms.map(Duration::from_millis)),
        ] {
            *wait = chosen.unwrap_or(*wait);
        }
        config.assets = match internal.web_dir {
            Some(folder) => files_under(&folder, "")?,
            None => web_assets(),
        };
        Ok(config)
    }
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let single = || text.parse::<IpAddr>().map(IpNet::from);
    text.parse()
        .or_else(|_| single())
        .map_err(|_| "expected an address like 127.0.0.1, or a network like 10.0.0.0/8")
}

fn files_under(folder: &Path, prefix: &str) -> io::Result<Vec<(String, Cow<'static, [u8]>)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            files.extend(files_under(&entry.path(), &format!("{name}/"))?);
        } else {
            files.push((name, fs::read(entry.path())?.into()));
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn https_takes_the_usual_ports_unless_told_otherwise() {
        let at = |text: &str| text.parse::<SocketAddr>().ok();
        for (listen, http_listen, https, http) in [
            ("", "", "0.0.0.0:443", "0.0.0.0:80"),
            ("[::]:443", "", "[::]:443", "[::]:80"),
            ("127.0.0.1:8443", "", "127.0.0.1:8443", ""),
            ("", "0.0.0.0:8080", "0.0.0.0:443", "0.0.0.0:8080"),
        ] {
            assert_eq!(
                https_addresses(at(listen), at(http_listen)),
                (at(https).unwrap(), at(http))
            );
        }
    }
}

//! The addresses that the server posts notifications to. A subscription's address comes from a
//! client, so without this list anyone could have the server post into its own network.

use std::str::FromStr;

use url::{Origin, Url};

/// Those of Chrome and its relatives, Firefox, Safari and Edge.
const KNOWN: [&str; 5] = [
    "https://fcm.googleapis.com",
    // Chromium, and Chrome outside its stable channel.
    "https://jmt17.google.com",
    "https://*.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
];

/// A push service's origin, such as `https://push.example.org`. `*.` before the host stands for
/// any subdomain.
#[derive(Clone, Debug)]
pub struct PushService {
    origin: Url,
    subdomains: bool,
}

impl PushService {
    /// The services that browsers are known to use.
    pub fn known() -> Vec<Self> {
        KNOWN.iter().filter_map(|origin| origin.parse().ok()).collect()
    }

    pub(super) fn serves(&self, endpoint: &str) -> bool {
        let Ok(url) = Url::parse(endpoint) else { return false };
        let (Some(host), Some(ours)) = (url.host_str(), self.origin.host_str()) else {
            return false;
        };
        let rest = host.strip_suffix(ours);
        let same_host =
            rest.is_some_and(
                |rest| if self.subdomains { rest.ends_with('.') } else { rest.is_empty() },
            );
        // The address must be exactly as this parser would write it, so that the HTTP client's parser cannot read
        // another host in it.
        same_host
            && url.as_str() == endpoint
            && url.scheme() == self.origin.scheme()
            && url.port() == self.origin.port()
            && url.username().is_empty()
            && url.password().is_none()
    }
}

impl FromStr for PushService {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let plain = text.trim().replacen("://*.", "://", 1);
        let origin = Url::parse(&plain).ok().filter(|url| {
            matches!(url.origin(), Origin::Tuple(..))
                && url.scheme().starts_with("http")
                && url.path() == "/"
        });
        let origin = origin
            .ok_or("expected an origin like https://push.example.org or https://*.example.org")?;
        Ok(Self { origin, subdomains: plain != text.trim() })
    }
}

#[test]
fn only_a_listed_origin_is_served() {
    let services = ["https://push.example", "https://*.notify.example"]
        .map(|it| it.parse::<PushService>().unwrap());
    let served = |endpoint| services.iter().any(|service| service.serves(endpoint));
    for endpoint in ["https://push.example/send/a:b", "https://eu-2.notify.example/w/?token=a%2b"] {
        assert!(served(endpoint), "{endpoint}");
    }
    for endpoint in [
        "http://push.example/send",
        "https://push.example:8443/send",
        "https://a.push.example/send",
        "https://notify.example/send",
        "https://xnotify.example/send",
        "https://push.example.other.example/send",
        "https://push.example@other.example/send",
        "https://push.example\\@other.example/send",
        "push.example",
    ] {
        assert!(!served(endpoint), "{endpoint}");
    }
    assert_eq!(PushService::known().len(), KNOWN.len());
    assert!("push.example".parse::<PushService>().is_err());
}

//! The name that a certificate is requested for.

use std::{fmt, str::FromStr};

use url::{Host, Url};

/// A host name in lower-case ASCII, which is also safe as a file's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Domain(String);

impl FromStr for Domain {
    type Err = &'static str;

    /// Also takes the name as it is copied from a browser: `https://Example.org/`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected one host name such as example.org, with no port or path";
        let text = text.trim();
        let url = if text.contains("://") { text.to_owned() } else { format!("https://{text}") };
        let url = Url::parse(&url).map_err(|_| EXPECTED)?;
        let Some(Host::Domain(name)) = url.host() else { return Err(EXPECTED) };
        let name = name.trim_end_matches('.');
        let is_label = |label: &str| {
            !label.is_empty() && label.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'-')
        };
        let is_bare = url.port().is_none() && url.path() == "/" && !text.contains(['@', '?', '#']);
        if is_bare && name.split('.').all(is_label) { Ok(Self(name.into())) } else { Err(EXPECTED) }
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_read_as_people_type_it() {
        let read = |text: &str| text.parse::<Domain>().map(|domain| domain.0);
        for typed in ["example.org", " Example.ORG. ", "https://example.org/", "http://example.org"]
        {
            assert_eq!(read(typed).unwrap(), "example.org");
        }
        assert_eq!(read("españa.example").unwrap(), "xn--espaa-rta.example");
        for wrong in
            ["", "..", "10.0.0.1", "[::1]", "*.a.org", "a.org:8443", "a.org/b", "a.org,b.org"]
        {
            assert!(read(wrong).is_err(), "{wrong}");
        }
    }
}

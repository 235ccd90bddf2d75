//! A notification's encryption (RFC 8291) and signature (RFC 8292).

use std::{
    num::NonZeroUsize,
    ops::Range,
    sync::{Mutex, PoisonError},
};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD as BASE64};
use lru::LruCache;
use ring::{
    rand::SystemRandom,
    signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair, KeyPair},
};
use serde_json::json;
use url::Url;
use web_push_native::{Auth, p256::PublicKey};

use crate::store::{StoreError, StoreResult};

/// Services refuse a token that lasts more than a day.
const TOKEN_LASTS_S: u64 = 12 * 60 * 60;
/// Apple asks for a new token no more than once an hour.
const TOKEN_REUSED_S: u64 = TOKEN_LASTS_S / 2;
const TOKENS_KEPT: NonZeroUsize = NonZeroUsize::new(256).unwrap();
/// The contact of a server with no public name. Apple refuses a token with none, or with a local one.
const NO_CONTACT: &str = "mailto:nobody@example.org";

/// Where the header of an encrypted message has the size of its records.
const RECORD_SIZE_AT: Range<usize> = 16..20;
const RECORD_SIZE: u32 = 4096;

pub struct ServerKey {
    pair: EcdsaKeyPair,
    /// By service and contact: when the header was signed, and the header.
    signed: Mutex<LruCache<(String, String), (u64, String)>>,
}

impl ServerKey {
    pub fn generate() -> StoreResult<Vec<u8>> {
        let pkcs8 =
            EcdsaKeyPair::generate_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, &SystemRandom::new());
        Ok(pkcs8
            .map_err(|_| StoreError::Other("the system gave no random numbers".into()))?
            .as_ref()
            .to_vec())
    }

    pub fn read(pkcs8: &[u8]) -> StoreResult<Self> {
        let pair =
            EcdsaKeyPair::from_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, pkcs8, &SystemRandom::new());
        let signed = Mutex::new(LruCache::new(TOKENS_KEPT));
        Ok(Self { pair: pair.map_err(StoreError::damaged)?, signed })
    }

    pub fn public(&self) -> String {
        BASE64.encode(self.pair.public_key())
    }

    /// The `Authorization` header for the service at `origin`, from the server at `site`.
    pub fn authorization(&self, origin: &str, site: &str, now_s: u64) -> Option<String> {
        let key = (origin.to_owned(), contact(site));
        let mut signed = self.signed.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((since_s, header)) = signed.get(&key)
            && (*since_s..since_s + TOKEN_REUSED_S).contains(&now_s)
        {
            return Some(header.clone());
        }
        let claims = json!({ "aud": origin, "exp": now_s + TOKEN_LASTS_S, "sub": key.1 });
        let parts = [json!({ "typ": "JWT", "alg": "ES256" }), claims];
        let token = parts.map(|part| BASE64.encode(part.to_string())).join(".");
        let signature = BASE64.encode(self.pair.sign(&SystemRandom::new(), token.as_bytes()).ok()?);
        let header = format!("vapid t={token}.{signature}, k={}", self.public());
        signed.put(key, (now_s, header.clone()));
        Some(header)
    }
}

/// RFC 8292 wants an `https:` or a `mailto:` address. A browser subscribes only over HTTPS or on
/// loopback, so a public name that we saw as `http:` is behind a proxy that does the TLS.
fn contact(site: &str) -> String {
    let is_public = |name: &str| {
        name.rsplit_once('.').is_some_and(|(_, last)| !["local", "localhost"].contains(&last))
    };
    match site.split_once("://") {
        Some((_, rest))
            if Url::parse(site).is_ok_and(|url| url.domain().is_some_and(is_public)) =>
        {
            format!("https://{rest}")
        }
        _ => NO_CONTACT.to_owned(),
    }
}

pub fn decode(base64url: &str) -> Option<Vec<u8>> {
    BASE64.decode(base64url.trim_end_matches('=')).ok()
}

/// None unless `browser_key` is a point of the curve, and `auth` has 16 bytes.
pub fn encrypt(browser_key: &[u8], auth: &[u8], plain: Vec<u8>) -> Option<Vec<u8>> {
    let auth = Auth::from(<[u8; 16]>::try_from(auth).ok()?);
    let browser_key = PublicKey::from_sec1_bytes(browser_key).ok()?;
    let mut message = web_push_native::encrypt(plain, &browser_key, &auth).ok()?;
    // The library writes the one record's exact size, and RFC 8291 wants a greater number.
    message[RECORD_SIZE_AT].copy_from_slice(&RECORD_SIZE.to_be_bytes());
    Some(message)
}

#[test]
fn a_token_is_reused_for_hours_and_only_for_its_own_service() {
    let key = ServerKey::read(&ServerKey::generate().unwrap()).unwrap();
    let at = |origin, now_s| key.authorization(origin, "https://example.org", now_s).unwrap();
    let first = at("https://a.example", 1000);
    assert_ne!(at("https://b.example", 1000), first);
    assert_eq!(at("https://a.example", 1000 + 3600), first);
    let second = at("https://a.example", 1000 + TOKEN_REUSED_S);
    assert_ne!(second, first);
    // The clock was put back, so the kept token could end more than a day from now.
    assert_ne!(at("https://a.example", 0), second);
}

#[test]
fn the_contact_is_a_public_https_address_or_a_mailto() {
    for site in ["https://example.org/games", "http://example.org/games"] {
        assert_eq!(contact(site), "https://example.org/games");
    }
    for site in ["http://localhost:4444", "http://192.0.2.7:4444", "https://aula.local"] {
        assert_eq!(contact(site), NO_CONTACT);
    }
}

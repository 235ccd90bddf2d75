//! A notification's encryption (RFC 8291) and signature (RFC 8292), from ring's primitives.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD as BASE64};
use ring::{
    aead, agreement,
    error::Unspecified,
    hkdf::{HKDF_SHA256, Salt},
    rand::SystemRandom,
    signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair, KeyPair},
};
use serde_json::json;

use crate::store::{StoreError, StoreResult};

pub const AUTH_BYTES: usize = 16;
/// A message is one record, and far shorter than this.
const RECORD_SIZE: u32 = 4096;
const LAST_RECORD: u8 = 2;
/// Services refuse a signature that lasts more than a day.
const SIGNATURE_LASTS_S: u64 = 12 * 60 * 60;

pub struct ServerKey(EcdsaKeyPair);

impl ServerKey {
    pub fn generate() -> StoreResult<Vec<u8>> {
        let pkcs8 =
            EcdsaKeyPair::generate_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, &SystemRandom::new());
        Ok(pkcs8
            .map_err(|_| StoreError("the system gave no random numbers".into()))?
            .as_ref()
            .to_vec())
    }

    pub fn read(pkcs8: &[u8]) -> StoreResult<Self> {
        EcdsaKeyPair::from_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, pkcs8, &SystemRandom::new())
            .map(Self)
            .map_err(StoreError::damaged)
    }

    pub fn public(&self) -> String {
        BASE64.encode(self.0.public_key())
    }

    /// The `Authorization` header for the service at `origin`.
    pub fn authorization(
        &self,
        origin: &str,
        site: &str,
        now_s: u64,
    ) -> Result<String, Unspecified> {
        let header = json!({ "typ": "JWT", "alg": "ES256" });
        let claims = json!({ "aud": origin, "exp": now_s + SIGNATURE_LASTS_S, "sub": site });
        let signed = [header, claims].map(|part| BASE64.encode(part.to_string())).join(".");
        let signature = BASE64.encode(self.0.sign(&SystemRandom::new(), signed.as_bytes())?);
        Ok(format!("vapid t={signed}.{signature}, k={}", self.public()))
    }
}

pub fn decode(base64url: &str) -> Option<Vec<u8>> {
    BASE64.decode(base64url.trim_end_matches('=')).ok()
}

/// Fails if `browser_key` is no point of the curve.
pub fn encrypt(browser_key: &[u8], auth: &[u8], plain: &[u8]) -> Result<Vec<u8>, Unspecified> {
    let private =
        agreement::EphemeralPrivateKey::generate(&agreement::ECDH_P256, &SystemRandom::new())?;
    let public = private.compute_public_key()?;
    let browser = agreement::UnparsedPublicKey::new(&agreement::ECDH_P256, browser_key);
    agreement::agree_ephemeral(private, &browser, |secret| {
        seal(secret, [browser_key, public.as_ref()], auth, &rand::random::<[u8; 16]>(), plain)
    })?
}

fn seal(
    secret: &[u8],
    [browser_key, our_key]: [&[u8]; 2],
    auth: &[u8],
    salt: &[u8],
    plain: &[u8],
) -> Result<Vec<u8>, Unspecified> {
    let material = hkdf(auth, secret, &[b"WebPush: info\0", browser_key, our_key])?;
    let key = hkdf(salt, &material, &[b"Content-Encoding: aes128gcm\0"])?;
    let nonce = hkdf(salt, &material, &[b"Content-Encoding: nonce\0"])?;
    let key = aead::UnboundKey::new(&aead::AES_128_GCM, &key[..aead::AES_128_GCM.key_len()])?;
    let nonce = aead::Nonce::try_assume_unique_for_key(&nonce[..aead::NONCE_LEN])?;
    let mut record = [plain, &[LAST_RECORD]].concat();
    aead::LessSafeKey::new(key).seal_in_place_append_tag(nonce, aead::Aad::empty(), &mut record)?;
    Ok([salt, &RECORD_SIZE.to_be_bytes(), &[our_key.len() as u8], our_key, &record].concat())
}

/// A shorter output is the start of this one.
fn hkdf(salt: &[u8], secret: &[u8], info: &[&[u8]]) -> Result<[u8; 32], Unspecified> {
    let mut output = [0; 32];
    Salt::new(HKDF_SHA256, salt).extract(secret).expand(info, HKDF_SHA256)?.fill(&mut output)?;
    Ok(output)
}

#[test]
fn the_example_of_rfc_8291_comes_out() {
    let [secret, browser_key, our_key, auth, salt] = [
        "kyrL1jIIOHEzg3sM2ZWRHDRB62YACZhhSlknJ672kSs",
        "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",
        "BP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A8",
        "BTBZMqHH6r4Tts7J_aSIgg",
        "DGv6ra1nlYgDCS1FRnbzlw",
    ]
    .map(|text| decode(text).unwrap());
    let plain = b"When I grow up, I want to be a watermelon";
    assert_eq!(
        BASE64.encode(seal(&secret, [&browser_key, &our_key], &auth, &salt, plain).unwrap()),
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6Tlz\
         AC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN",
    );
}

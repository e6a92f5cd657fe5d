//! The key of a mock that issues online players' tokens.

use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::rsa::{self, KeySize};
use aws_lc_rs::signature::{KeyPair, RSA_PKCS1_SHA256};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde_json::{Value, json};

pub struct SigningKey(rsa::KeyPair);

impl SigningKey {
    pub fn generate() -> Self {
        Self(rsa::KeyPair::generate(KeySize::Rsa2048).unwrap())
    }

    /// A JSON Web Key Set that has this key under the name `id`.
    pub fn key_set(&self, id: usize) -> Value {
        // In DER, 256 bytes of the modulus come before the exponent, which is 65537.
        let (n, e) = (URL_SAFE_NO_PAD.encode(&self.0.public_key().as_ref()[9..265]), "AQAB");
        json!({ "keys": [{ "kty": "RSA", "kid": id.to_string(), "n": n, "e": e }] })
    }

    /// An RS256 token that names the key `id`.
    pub fn sign(&self, id: usize, claims: &Value) -> String {
        let parts = [&json!({ "alg": "RS256", "kid": id.to_string() }), claims];
        let signed = parts.map(|part| URL_SAFE_NO_PAD.encode(part.to_string())).join(".");
        let mut signature = [0; 256];
        self.0.sign(&RSA_PKCS1_SHA256, &SystemRandom::new(), signed.as_bytes(), &mut signature).unwrap();
        format!("{signed}.{}", URL_SAFE_NO_PAD.encode(signature))
    }
}

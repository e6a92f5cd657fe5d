//! The P-384 keys that sign a login and agree on its secret.

use std::fmt::{self, Display};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_PAD_INDIFFERENT, URL_SAFE_NO_PAD};
use p384::SecretKey;
use p384::elliptic_curve::Generate;
use p384::elliptic_curve::point::AffineCoordinates;
use p384::pkcs8::{DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::curve::{self, Signer};
use super::error::{LoginError, LoginErrorKind, Result};
use super::jwt;
use super::object::Object;
use crate::batch::Key;

/// A private P-384 key and its public half. It is wiped when its last clone is dropped, and never printed.
#[derive(Clone)]
pub struct KeyPair(Arc<Parts>);

struct Parts {
    secret: SecretKey,
    signer: Signer,
    public: PublicKey,
}

impl KeyPair {
    fn new(secret: SecretKey) -> Result<Self> {
        let (signer, public) = Signer::new(&secret).ok_or_else(|| unusable("be loaded"))?;
        Ok(Self(Arc::new(Parts { secret, signer, public: PublicKey(public) })))
    }

    /// A new random key.
    ///
    /// # Errors
    ///
    /// If the operating system gives no random numbers.
    pub fn generate() -> Result<Self> {
        Self::new(SecretKey::try_generate().map_err(no_randomness)?)
    }

    /// A key that was made elsewhere, in unencrypted PKCS #8 DER.
    ///
    /// # Errors
    ///
    /// If the bytes aren't a P-384 key in that form.
    pub fn from_pkcs8_der(der: &[u8]) -> Result<Self> {
        let key = SecretKey::from_pkcs8_der(der);
        Self::new(key.map_err(|_| LoginError::malformed("not a private P-384 key in PKCS #8 DER"))?)
    }

    /// The key in unencrypted PKCS #8 DER. These bytes are the secret, and nothing wipes them.
    #[must_use]
    #[expect(clippy::expect_used, reason = "the form has a fixed size, and holds any key of the curve")]
    pub fn to_pkcs8_der(&self) -> Vec<u8> {
        self.0.secret.to_pkcs8_der().expect("every P-384 key has a PKCS #8 form").as_bytes().to_vec()
    }

    /// The public half, which an online token must hold as `cpk`.
    #[must_use]
    pub fn public_key(&self) -> PublicKey {
        self.0.public.clone()
    }

    pub(super) fn sign(&self, message: &[u8]) -> Result<Vec<u8>> {
        self.0.signer.sign(message).ok_or_else(|| unusable("sign"))
    }

    /// The key of a connection: SHA-256 of the salt and the ECDH secret.
    pub(super) fn agree(&self, peer: &PublicKey, salt: &[u8]) -> Result<Key> {
        let hash = |secret: &[u8]| Sha256::new().chain_update(salt).chain_update(secret).finalize().into();
        self.0.signer.agree(&peer.0, hash).map(Key::from_bytes).ok_or_else(|| unusable("agree on a secret"))
    }
}

impl fmt::Debug for KeyPair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KeyPair").finish_non_exhaustive()
    }
}

/// A public P-384 key.
#[derive(Clone, PartialEq, Eq)]
pub struct PublicKey(p384::PublicKey);

impl PublicKey {
    /// Reads the form that tokens hold in `cpk` and `x5u`: base64 of SPKI DER.
    ///
    /// # Errors
    ///
    /// If the text isn't a point of P-384 in that form.
    pub fn from_base64(text: &str) -> Result<Self> {
        let der = STANDARD_PAD_INDIFFERENT.decode(text).ok();
        let key = der.and_then(|der| p384::PublicKey::from_public_key_der(&der).ok());
        key.map(Self).ok_or_else(|| LoginError::malformed("not a public P-384 key in base64 of SPKI DER"))
    }

    /// Reads a token's `cpk`, in either of its forms.
    pub(super) fn from_claims(claims: &Object) -> Result<Self> {
        let key = match claims.0.get("cpk").map(|value| value.get()) {
            Some(json) if json.starts_with('{') => Self::from_jwk(json),
            _ => Self::from_base64(&claims.required::<String>("cpk", "a string or an object")?),
        };
        key.map_err(|error| error.within("`cpk`"))
    }

    /// Reads a JSON Web Key.
    fn from_jwk(json: &str) -> Result<Self> {
        const UNCOMPRESSED: u8 = 4;

        let jwk = Object::parse(json)?;
        let is_p384 = jwk.string("kty")? == "EC" && jwk.string("crv")? == "P-384";
        let [x, y] = ["x", "y"]
            .map(|name| jwt::decode(&jwk.string(name)?).map_err(|error| error.within(&format!("`{name}`"))));
        let (x, y) = (x?, y?);
        let key = p384::PublicKey::from_sec1_bytes(&[&[UNCOMPRESSED][..], &x, &y].concat()).ok();
        let key = key.filter(|_| is_p384 && x.len() == y.len());
        key.map(Self).ok_or_else(|| LoginError::malformed("not a public P-384 key as a JSON Web Key"))
    }

    /// The form that tokens hold in `cpk` and `x5u`.
    #[must_use]
    #[expect(clippy::expect_used, reason = "the form has a fixed size, and holds any point of the curve")]
    pub fn to_base64(&self) -> String {
        STANDARD.encode(self.0.to_public_key_der().expect("every P-384 key has an SPKI form").as_bytes())
    }

    /// The form that a server's token holds in `cpk`.
    pub(super) fn to_jwk(&self) -> Value {
        let point = self.0.as_affine();
        let [x, y] = [point.x(), point.y()].map(|coordinate| URL_SAFE_NO_PAD.encode(coordinate));
        json!({ "crv": "P-384", "kty": "EC", "x": x, "y": y })
    }

    pub(super) fn has_signed(&self, message: &[u8], signature: &[u8]) -> bool {
        curve::verify(&self.0, message, signature)
    }
}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PublicKey").finish_non_exhaustive()
    }
}

pub(super) fn random_bytes() -> Result<[u8; 16]> {
    Generate::try_generate().map_err(no_randomness)
}

#[cold]
fn unusable(task: &str) -> LoginError {
    LoginError::malformed(format_args!("the key cannot {task}"))
}

#[cold]
fn no_randomness(cause: impl Display) -> LoginError {
    LoginError::new(LoginErrorKind::NoRandomness, format_args!("no random numbers: {cause}"))
}

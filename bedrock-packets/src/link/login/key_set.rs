//! The keys with which online tokens are signed.

use std::fmt;
use std::sync::Arc;

use rsa::BoxedUint;
use serde_json::value::RawValue;
use sha2::Sha256;

use super::error::{LoginError, LoginErrorKind, Result};
use super::jwt::{self, Jwt, RS256};
use super::object::Object;
use crate::types::quote::Quoted;

const MIN_BITS: u32 = 2048;

/// The public RSA keys of the service that issues online tokens. It is cheap to clone.
///
/// The service changes its keys from time to time, so fetch them again when a login fails with
/// [`UnknownKey`](LoginErrorKind::UnknownKey), though not for each such login: anyone can cause one. The default
/// has no keys, for a server that has yet to fetch them.
#[derive(Clone, Default)]
pub struct KeySet(Arc<[(String, rsa::PublicKey)]>);

impl KeySet {
    /// Reads a JSON Web Key Set: the document at the `jwks_uri` of the issuer's OpenID configuration. Keys that
    /// aren't for RS256 signatures are passed over, and so are those that are malformed, have no `kid` or have fewer
    /// than 2,048 bits.
    ///
    /// # Errors
    ///
    /// If the document is malformed, or no key is left. The error then says what is wrong with the first.
    pub fn from_jwks(json: &str) -> Result<Self> {
        Self::read(json).map_err(|error| error.within("the key set"))
    }

    fn read(json: &str) -> Result<Self> {
        let document = Object::parse(json)?;
        let (mut keys, mut first_fault) = (Vec::new(), None);
        for (index, key) in document.required::<Vec<&RawValue>>("keys", "a list")?.into_iter().enumerate() {
            match read_key(key.get()) {
                Ok(key) => keys.extend(key),
                Err(error) => _ = first_fault.get_or_insert_with(|| error.within(&format!("key {index}"))),
            }
        }
        if keys.is_empty() {
            return Err(
                first_fault.unwrap_or_else(|| LoginError::malformed("it has no key for RS256 signatures"))
            );
        }
        Ok(Self(keys.into()))
    }

    /// Checks a token's signature with the key that its header names.
    pub(super) fn verify(&self, token: &Jwt<'_>) -> Result<()> {
        let id = token.header.string("kid")?;
        let Some((_, key)) = self.0.iter().find(|(known, _)| *known == id) else {
            let id = Quoted::short(&id);
            let message = format_args!("the key set has no key with the id {id}");
            return Err(LoginError::new(LoginErrorKind::UnknownKey, message));
        };
        token.verify_with("the issuer's key", |message, signature| {
            key.pkcs1v15_verify::<Sha256>(message, signature).is_ok()
        })
    }
}

fn read_key(json: &str) -> Result<Option<(String, rsa::PublicKey)>> {
    let key = Object::parse(json)?;
    let allows = |name, wanted| Ok(key.filled_string(name)?.is_none_or(|found| found == wanted));
    if key.string("kty")? != "RSA" || !allows("use", "sig")? || !allows("alg", RS256)? {
        return Ok(None);
    }
    let number = |name| {
        let bytes = jwt::decode(&key.string(name)?).map_err(|error| error.within(&format!("`{name}`")))?;
        Ok(BoxedUint::from_be_slice_vartime(&bytes))
    };
    let (modulus, exponent) = (number("n")?, number("e")?);
    let bits = modulus.bit_width();
    if bits < MIN_BITS {
        return Err(LoginError::malformed(format_args!("it has {bits} bits, and {MIN_BITS} are needed")));
    }
    let public = rsa::PublicKey::new(modulus, exponent).map_err(LoginError::malformed)?;
    Ok(Some((key.string("kid")?, public)))
}

impl fmt::Debug for KeySet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KeySet").field("len", &self.0.len()).finish_non_exhaustive()
    }
}

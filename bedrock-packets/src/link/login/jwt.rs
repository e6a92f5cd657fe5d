//! The compact form of a signed JWT, with the algorithm chosen by the caller and never by the token.
//!
//! jsonwebtoken picks its cryptography by Cargo features, for the whole process: if this crate turned on one, a
//! program that has the other would panic in its own calls.

use base64::Engine;
use base64::engine::general_purpose::{URL_SAFE_NO_PAD, URL_SAFE_NO_PAD_INDIFFERENT};
use serde_json::json;

use super::KeyPair;
use super::error::{LoginError, LoginErrorKind, Result};
use super::keys::PublicKey;
use super::object::Object;
use crate::types::quote::Quoted;

pub(super) const ES384: &str = "ES384";
pub(super) const RS256: &str = "RS256";

/// The most base64 in a header or a signature.
const MAX_PART: usize = 16 << 10;

/// A token whose signature is not yet checked.
pub(super) struct Jwt<'a> {
    pub(super) header: Object,
    /// The header and the claims as they were signed.
    signed: &'a str,
    claims: &'a str,
    signature: Vec<u8>,
}

impl<'a> Jwt<'a> {
    pub(super) fn parse(token: &'a str, algorithm: &str) -> Result<Self> {
        let not_three = || LoginError::malformed("not three parts with dots between them");
        let (signed, signature) = token.rsplit_once('.').ok_or_else(not_three)?;
        let (header, claims) =
            signed.split_once('.').filter(|(_, claims)| !claims.contains('.')).ok_or_else(not_three)?;
        check_size("a header", header.len(), MAX_PART)?;
        check_size("a signature", signature.len(), MAX_PART)?;
        let header =
            decode(header).and_then(Object::parse_lossy).map_err(|error| error.within("its header"))?;
        let found = header.string("alg")?;
        if found != algorithm {
            let message = format_args!(
                "the algorithm is {}, where only {algorithm} is accepted",
                Quoted::short(&found)
            );
            return Err(LoginError::new(LoginErrorKind::WrongAlgorithm, message));
        }
        if header.0.contains_key("crit") {
            return Err(LoginError::malformed("its header has `crit`, and no extension is supported"));
        }
        let signature = decode(signature).map_err(|error| error.within("its signature"))?;
        Ok(Self { header, signed, claims, signature })
    }

    /// Checks the signature with `is_valid(message, signature)`. `signer` names the key, for the error.
    pub(super) fn verify_with(
        &self,
        signer: &str,
        is_valid: impl FnOnce(&[u8], &[u8]) -> bool,
    ) -> Result<()> {
        if is_valid(self.signed.as_bytes(), &self.signature) {
            return Ok(());
        }
        Err(LoginError::new(
            LoginErrorKind::BadSignature,
            format_args!("the signature isn't that of {signer}"),
        ))
    }

    pub(super) fn verify(&self, signer: &str, key: &PublicKey) -> Result<()> {
        self.verify_with(signer, |message, signature| key.has_signed(message, signature))
    }

    /// The claims, whether or not the signature was checked.
    pub(super) fn claims(&self) -> Result<Object> {
        decode(self.claims).and_then(Object::parse_lossy).map_err(|error| error.within("its claims"))
    }
}

/// An ES384 token with the signer's key in `x5u`.
pub(super) fn sign(claims: &str, key: &KeyPair) -> Result<String> {
    let header = json!({ "alg": ES384, "x5u": key.public_key().to_base64() });
    let mut token = URL_SAFE_NO_PAD.encode(header.to_string());
    token.push('.');
    URL_SAFE_NO_PAD.encode_string(claims, &mut token);
    let signature = key.sign(token.as_bytes())?;
    token.push('.');
    URL_SAFE_NO_PAD.encode_string(signature, &mut token);
    Ok(token)
}

pub(super) fn decode(part: &str) -> Result<Vec<u8>> {
    URL_SAFE_NO_PAD_INDIFFERENT.decode(part).map_err(|_| LoginError::malformed("not base64url"))
}

pub(super) fn check_size(what: &str, len: usize, limit: usize) -> Result<()> {
    if len <= limit {
        return Ok(());
    }
    let message = format_args!("{what} of {len} bytes exceeds the size limit of {limit}");
    Err(LoginError::new(LoginErrorKind::LimitExceeded, message))
}

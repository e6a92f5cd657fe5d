//! P-384 in pure Rust.

use p384::ecdsa::signature::{Signer as _, Verifier};
use p384::ecdsa::{Signature, SigningKey, VerifyingKey};
use p384::{PublicKey, SecretKey};

/// A private key that is ready for use. It is wiped when dropped.
pub(crate) struct Signer(SigningKey);

impl Signer {
    pub(crate) fn new(secret: &SecretKey) -> Option<(Self, PublicKey)> {
        let key = SigningKey::from(secret);
        let public = key.verifying_key().into();
        Some((Self(key), public))
    }

    /// ECDSA with SHA-384, as r and then s.
    pub(crate) fn sign(&self, message: &[u8]) -> Option<Vec<u8>> {
        let signature: Signature = self.0.try_sign(message).ok()?;
        Some(signature.to_bytes().to_vec())
    }

    /// Lends the ECDH secret to `derive`.
    pub(crate) fn agree<T>(&self, peer: &PublicKey, derive: impl FnOnce(&[u8]) -> T) -> Option<T> {
        let secret = p384::ecdh::diffie_hellman(self.0.as_nonzero_scalar(), peer.as_affine());
        Some(derive(secret.raw_secret_bytes()))
    }
}

pub(crate) fn verify(key: &PublicKey, message: &[u8], signature: &[u8]) -> bool {
    Signature::from_slice(signature)
        .is_ok_and(|signature| VerifyingKey::from(key).verify(message, &signature).is_ok())
}

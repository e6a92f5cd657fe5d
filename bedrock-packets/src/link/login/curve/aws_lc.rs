//! P-384 in aws-lc, which is several times as fast as in pure Rust.

use aws_lc_rs::agreement::{self, ECDH_P384};
use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::signature::{self, ECDSA_P384_SHA384_FIXED, ECDSA_P384_SHA384_FIXED_SIGNING, EcdsaKeyPair};
use p384::elliptic_curve::sec1::ToSec1Point;
use p384::elliptic_curve::zeroize::Zeroizing;
use p384::{PublicKey, SecretKey};

/// A private key that is ready for use. aws-lc has a type for each use, and wipes the memory that it frees.
pub(crate) struct Signer {
    signing: EcdsaKeyPair,
    agreeing: agreement::PrivateKey,
}

impl Signer {
    pub(crate) fn new(secret: &SecretKey) -> Option<(Self, PublicKey)> {
        let scalar = Zeroizing::new(secret.to_bytes());
        let agreeing = agreement::PrivateKey::from_private_key(&ECDH_P384, &scalar).ok()?;
        let point = agreeing.compute_public_key().ok()?;
        let algorithm = &ECDSA_P384_SHA384_FIXED_SIGNING;
        let signing =
            EcdsaKeyPair::from_private_key_and_public_key(algorithm, &scalar, point.as_ref()).ok()?;
        Some((Self { signing, agreeing }, PublicKey::from_sec1_bytes(point.as_ref()).ok()?))
    }

    /// ECDSA with SHA-384, as r and then s.
    pub(crate) fn sign(&self, message: &[u8]) -> Option<Vec<u8>> {
        Some(self.signing.sign(&SystemRandom::new(), message).ok()?.as_ref().to_vec())
    }

    /// Lends the ECDH secret to `derive`.
    pub(crate) fn agree<T>(&self, peer: &PublicKey, derive: impl FnOnce(&[u8]) -> T) -> Option<T> {
        let peer = agreement::UnparsedPublicKey::new(&ECDH_P384, peer.to_sec1_point(false));
        agreement::agree(&self.agreeing, peer, (), |secret| Ok(derive(secret))).ok()
    }
}

pub(crate) fn verify(key: &PublicKey, message: &[u8], signature: &[u8]) -> bool {
    let key = signature::UnparsedPublicKey::new(&ECDSA_P384_SHA384_FIXED, key.to_sec1_point(false));
    key.verify(message, signature).is_ok()
}

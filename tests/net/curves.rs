//! The login's two back ends for P-384 agree. A build of bedrock-packets has only one, so both are compiled here.

#[path = "../../bedrock-packets/src/link/login/curve/aws_lc.rs"]
mod aws_lc;
#[path = "../../bedrock-packets/src/link/login/curve/rust_crypto.rs"]
mod rust_crypto;

use std::panic::{RefUnwindSafe, UnwindSafe};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bedrock_packets::login::{self, KeyPair};
use p384::ecdsa::{Signature, SigningKey};
use p384::elliptic_curve::Generate;
use p384::pkcs8::{DecodePrivateKey, EncodePrivateKey, EncodePublicKey};
use p384::{PublicKey, SecretKey};

const ORDER: &str =
    "ffffffffffffffffffffffffffffffffffffffffffffffffc7634d81f4372ddf581a0db248b0a77aecec196accc52973";

/// The least key, the greatest, one that starts with a zero byte, and a random one.
fn secrets() -> [SecretKey; 4] {
    let (mut least, mut greatest, mut short) = ([0; 48], hex::decode(ORDER).unwrap(), [0x5a; 48]);
    least[47] = 1;
    greatest[47] -= 1;
    short[0] = 0;
    let key = |bytes: &[u8]| SecretKey::from_slice(bytes).unwrap();
    [key(&least), key(&greatest), key(&short), SecretKey::try_generate().unwrap()]
}

fn signers(secret: &SecretKey) -> (aws_lc::Signer, rust_crypto::Signer, PublicKey) {
    let (in_c, public) = aws_lc::Signer::new(secret).unwrap();
    let (in_rust, same) = rust_crypto::Signer::new(secret).unwrap();
    assert_eq!(public, same);
    (in_c, in_rust, public)
}

fn verdicts(key: &PublicKey, message: &[u8], signature: &[u8]) -> [bool; 2] {
    [aws_lc::verify, rust_crypto::verify].map(|verify| verify(key, message, signature))
}

#[test]
fn each_accepts_the_signatures_of_both() {
    for secret in secrets() {
        let (in_c, in_rust, key) = signers(&secret);
        for message in [&[][..], &[7; 1000]] {
            for signature in [in_c.sign(message).unwrap(), in_rust.sign(message).unwrap()] {
                assert_eq!(verdicts(&key, message, &signature), [true; 2]);
                // Other signers give either of the two values of s that are valid.
                let (r, s) = Signature::from_slice(&signature).unwrap().split_scalars();
                let mirrored = Signature::from_scalars(r, -s).unwrap().to_bytes();
                assert_eq!(verdicts(&key, message, &mirrored), [true; 2]);
            }
        }
    }
}

#[test]
fn both_refuse_bad_signatures() {
    let [other, .., secret] = secrets();
    let (in_c, in_rust, key) = signers(&secret);
    for good in [in_c.sign(b"text").unwrap(), in_rust.sign(b"text").unwrap()] {
        assert_eq!(verdicts(&key, b"next", &good), [false; 2]);
        assert_eq!(verdicts(&other.public_key(), b"text", &good), [false; 2]);

        let (r, s) = good.split_at(48);
        let der = Signature::from_slice(&good).unwrap().to_der().as_bytes().to_vec();
        let padded = [&[0], r, &[0], s].concat();
        let mut bad = vec![vec![], good[..95].to_vec(), [r, s, &[0]].concat(), [s, r].concat(), padded, der];
        for outside in [&[0; 48][..], &hex::decode(ORDER).unwrap(), &[0xff; 48]] {
            bad.extend([[outside, s].concat(), [r, outside].concat(), outside.repeat(2)]);
        }
        for index in [0, 47, 48, 95] {
            let mut flipped = good.clone();
            flipped[index] ^= 1;
            bad.push(flipped);
        }
        for signature in bad {
            assert_eq!(verdicts(&key, b"text", &signature), [false; 2], "{signature:02x?}");
        }
    }
}

#[test]
fn the_two_ends_of_a_connection_get_one_secret() {
    let ends = secrets().map(|secret| signers(&secret));
    for (in_c, _, ours) in &ends {
        for (_, in_rust, theirs) in &ends {
            let secret = in_c.agree(theirs, <[u8]>::to_vec).unwrap();
            assert_eq!(in_rust.agree(ours, <[u8]>::to_vec), Some(secret));
        }
    }
}

#[test]
fn keys_are_stored_as_in_pure_rust() {
    for secret in secrets() {
        let in_rust = SigningKey::from(secret);
        let der = in_rust.to_pkcs8_der().unwrap();
        let key = KeyPair::from_pkcs8_der(der.as_bytes()).unwrap();
        assert_eq!(key.to_pkcs8_der(), der.as_bytes());
        let public = STANDARD.encode(in_rust.verifying_key().to_public_key_der().unwrap().as_bytes());
        assert_eq!(key.public_key().to_base64(), public);
    }
}

#[test]
fn damaged_keys_are_refused_as_in_pure_rust() {
    let [.., secret, _] = secrets();
    let damaged = |der: &[u8], index: usize| {
        let mut der = der.to_vec();
        der[index] ^= 0x10;
        der
    };
    let private = secret.to_pkcs8_der().unwrap();
    for der in (0..private.as_bytes().len()).map(|index| damaged(private.as_bytes(), index)) {
        assert_eq!(KeyPair::from_pkcs8_der(&der).is_ok(), SigningKey::from_pkcs8_der(&der).is_ok());
    }
    let public = secret.public_key().to_public_key_der().unwrap();
    for der in (0..public.as_bytes().len()).map(|index| damaged(public.as_bytes(), index)) {
        assert!(login::PublicKey::from_base64(&STANDARD.encode(&der)).is_err(), "{der:02x?}");
    }
}

/// The feature must not take a trait from `KeyPair`, which holds a signer.
const _: () = {
    const fn is_plain<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    is_plain::<KeyPair>();
};

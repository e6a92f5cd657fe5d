//! AES-256-CTR, and the checksum that ends each encrypted batch.

use std::fmt;

use aes::Aes256;
use ctr::Ctr128BE;
use ctr::cipher::{KeyIvInit, StreamCipher};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

use super::{BatchError, BatchErrorKind};

pub(super) const CHECKSUM_LEN: usize = 8;

/// The secret that encrypts both directions of one connection. It is wiped when dropped, and never printed.
#[derive(Clone)]
pub struct Key(Zeroizing<[u8; 32]>);

impl Key {
    /// A key that was agreed elsewhere: SHA-256 of the salt and the ECDH secret. Never use one for two
    /// connections.
    #[must_use]
    pub fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(Zeroizing::new(bytes))
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Key").finish_non_exhaustive()
    }
}

/// One direction of an encrypted connection.
pub(super) struct Cipher {
    stream: Ctr128BE<Aes256>,
    key: Key,
    /// How many batches have passed.
    counter: u64,
}

impl Cipher {
    pub(super) fn new(key: &Key) -> Box<Self> {
        let mut block = Zeroizing::new([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2]);
        (*block)[..12].copy_from_slice(&(*key.0)[..12]);
        let stream = Ctr128BE::new((&*key.0).into(), (&*block).into());
        Box::new(Self { stream, key: key.clone(), counter: 0 })
    }

    /// Appends the checksum of the bytes from `start` on, and encrypts both.
    #[expect(clippy::indexing_slicing, reason = "`start` is the length of the message's own prefix")]
    pub(super) fn encrypt(&mut self, message: &mut Vec<u8>, start: usize) {
        let checksum = self.next_checksum(&message[start..]);
        message.extend_from_slice(&checksum);
        self.stream.apply_keystream(&mut message[start..]);
    }

    /// Decrypts into the start of `out`, which must be long enough, and returns the length without the checksum.
    pub(super) fn decrypt(&mut self, encrypted: &[u8], out: &mut [u8]) -> Result<usize, BatchError> {
        #[expect(clippy::indexing_slicing, reason = "the caller takes a buffer of at least this length")]
        let out = &mut out[..encrypted.len()];
        let decrypted = self.stream.try_apply_keystream_b2b(encrypted, out);
        let (Ok(()), Some((plain, checksum))) = (decrypted, out.split_last_chunk::<CHECKSUM_LEN>()) else {
            let len = encrypted.len();
            let message = format_args!("an encrypted batch of {len} bytes has no room for its checksum");
            return Err(BatchError::new(BatchErrorKind::Malformed, message));
        };
        let index = self.counter;
        if !bool::from(u64::from_le_bytes(self.next_checksum(plain)).ct_eq(&u64::from_le_bytes(*checksum))) {
            let message = format_args!(
                "the checksum of encrypted batch {index} is wrong: it was altered, replayed or reordered, or has \
                 another key"
            );
            return Err(BatchError::new(BatchErrorKind::BadChecksum, message));
        }
        Ok(plain.len())
    }

    #[expect(clippy::expect_used, reason = "SHA-256 gives 32 bytes")]
    fn next_checksum(&mut self, plain: &[u8]) -> [u8; CHECKSUM_LEN] {
        let mut hash = Sha256::new();
        hash.update(self.counter.to_le_bytes());
        hash.update(plain);
        hash.update(self.key.0.as_slice());
        self.counter = self.counter.wrapping_add(1);
        *hash.finalize().first_chunk().expect("a hash is longer than a checksum")
    }
}

//! The cipher and the checksum of a batch, straight from their libraries.

use aes::Aes256;
use ctr::Ctr128BE;
use ctr::cipher::KeyIvInit;
use sha2::{Digest, Sha256};

pub const KEY: [u8; 32] = [7; 32];

pub fn cipher() -> Ctr128BE<Aes256> {
    Ctr128BE::new(&KEY.into(), &[7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 0, 0, 0, 2].into())
}

pub fn checksum(counter: u64, data: &[u8]) -> [u8; 8] {
    let hash =
        Sha256::new().chain_update(counter.to_le_bytes()).chain_update(data).chain_update(KEY).finalize();
    *hash.first_chunk().unwrap()
}

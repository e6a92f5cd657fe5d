//! LAN discovery: the input as a datagram, and as the plaintext of one.

#![no_main]

use bedrock_net::fuzzing::{reseal_lan, seal_lan};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    _ = reseal_lan(data);
    let mut datagram = seal_lan(data).unwrap();
    if let Ok(canonical) = reseal_lan(&datagram) {
        assert_eq!(reseal_lan(&canonical).unwrap(), canonical);
    }
    // The checksum covers every byte.
    let index = data.len() % datagram.len();
    datagram[index] ^= 1;
    assert!(reseal_lan(&datagram).is_err());
});

//! TLS: sizes inside sizes, one of them of 24 bits.

use wire_core::Wire;
use wire_tests::hex;

use crate::samples::{is, samples};

#[derive(Wire, Debug, PartialEq)]
#[wire(be, magic(22u8))]
struct Record {
    version: u16,
    #[wire(sized(u16, max = 1 << 14))]
    handshake: Handshake,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(be, oneof(tag = u8), sized = u24)]
enum Handshake {
    #[wire(tag = 1)]
    ClientHello {
        version: u16,
        random: [u8; 32],
        #[wire(len = u8, max = 32)]
        session: Vec<u8>,
        #[wire(sized = u16, rest)]
        cipher_suites: Vec<u16>,
        #[wire(len = u8)]
        compressions: Vec<u8>,
        #[wire(sized = u16, rest)]
        extensions: Vec<Extension>,
    },
}

#[derive(Wire, Debug, PartialEq)]
#[wire(be, oneof(tag = u16), sized = u16)]
enum Extension {
    #[wire(tag = 0)]
    ServerNames(#[wire(sized = u16, rest, value(len = u16))] Vec<(u8, String)>),
    #[wire(tag = 10)]
    Groups(#[wire(sized = u16, rest)] Vec<u16>),
    #[wire(tag = 16)]
    Protocols(#[wire(sized = u16, rest, each(len = u8))] Vec<String>),
    #[wire(tag = 35)]
    SessionTicket,
    #[wire(tag = 43)]
    Versions(#[wire(sized = u8, rest)] Vec<u16>),
    #[wire(tag = 51)]
    KeyShares(#[wire(sized = u16, rest, value(len = u16))] Vec<(u16, Vec<u8>)>),
    #[wire(other)]
    Other(u16, #[wire(rest)] Vec<u8>),
}

#[test]
fn a_client_hello() {
    let [bytes] = samples("tls");
    let other = |kind, data| Extension::Other(kind, hex(data).into());
    let key = bytes[227..324].to_vec();
    assert_eq!((&key[..3], &key[95..]), (&[4, 0x35, 0xc0][..], &[0xb6, 0xe7][..]));
    let extensions = vec![
        Extension::ServerNames(vec![(0, "example.com".into())]),
        other(11, "03 000102"),
        Extension::Groups(vec![0x18, 0x19, 0x17, 0x1d]),
        Extension::SessionTicket,
        Extension::Protocols(vec!["h2".into(), "http/1.1".into()]),
        other(22, ""),
        other(23, ""),
        other(13, "001a 0403 0503 0603 0807 0809 080a 080b 0804 0805 0806 0401 0501 0601"),
        Extension::Versions(vec![0x0304, 0x0303]),
        other(45, "01 01"),
        Extension::KeyShares(vec![(0x18, key)]),
        Extension::Other(21, vec![0; 189]),
    ];
    let handshake = Handshake::ClientHello {
        version: 0x0303,
        random: hex("7816fcb62aeb951e83201755e838759f8d9970e07f5d3d496821849c9d37905e")[..]
            .try_into()
            .unwrap(),
        session: hex("6c1cdf12586dfab776009da14b36550190d746ace4359ea7bf3b43571ad358ce").into(),
        cipher_suites: vec![0x1302, 0x1303, 0x1301, 0xc02c, 0xc030, 0xc02b, 0xc02f, 0x00ff],
        compressions: vec![0],
        extensions,
    };
    is(&bytes, &Record { version: 0x0301, handshake });
}

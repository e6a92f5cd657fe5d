//! pcap: the first four bytes give the byte order of all the rest.

use wire_core::Wire;

use crate::samples::{is, samples};

#[derive(Wire, Debug, PartialEq)]
#[wire(big_if = *order == Order::Big)]
struct Capture {
    order: Order,
    version: (u16, u16),
    zone: i32,
    accuracy: u32,
    snap_length: u32,
    link_type: u32,
    #[wire(rest, each(pass(*order)))]
    records: Vec<Record>,
}

#[derive(Wire, Clone, Copy, Debug, PartialEq)]
#[wire(oneof(tag = u32be))]
#[repr(u32)]
enum Order {
    Big = 0xa1b2_c3d4,
    Little = 0xd4c3_b2a1,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(context(order: Order), big_if = *order == Order::Big)]
struct Record {
    seconds: u32,
    microseconds: u32,
    #[wire(computed = data.len())]
    kept_length: u32,
    original_length: u32,
    #[wire(count = kept_length)]
    data: Vec<u8>,
}

#[test]
fn both_byte_orders() {
    let [little, big] = samples("pcap");
    for (bytes, order) in [(little, Order::Little), (big, Order::Big)] {
        let record = Record {
            seconds: 1_700_000_000,
            microseconds: 5,
            kept_length: 4,
            original_length: 61,
            data: vec![0x45, 0, 0, 61],
        };
        let records = vec![record];
        is(
            &bytes,
            &Capture {
                order,
                version: (2, 4),
                zone: 0,
                accuracy: 0,
                snap_length: 65535,
                link_type: 101,
                records,
            },
        );
    }
}

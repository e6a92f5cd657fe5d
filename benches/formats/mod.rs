//! Formats with bit fields, as each derive describes them. All three read and write the same bytes.

mod ipv4;
mod mqtt;

use std::hint::black_box;
use std::io::Cursor;

use binrw::meta::{ReadEndian, WriteEndian};
use binrw::{BinRead, BinWrite};
use deku::{DekuContainerRead, DekuWriter};
use wire_core::{Blob, Config, Decode, Encode, Str};

use crate::timing::{Job, encoding, job, nanos};

/// How many messages a job handles, as a server does between two waits.
const RUN: usize = 32;

/// The jobs of one codec, after checking that it writes back what it read. Each result is looked at where it lies.
fn jobs<R, T: 'static>(
    bytes: &'static [u8],
    decode: impl Fn(&'static [u8]) -> R + 'static,
    unwrap: fn(R) -> T,
    encode: impl Fn(&T, &mut Vec<u8>) + 'static,
) -> [Job<'static>; 2] {
    let (value, mut written) = (unwrap(decode(bytes)), Vec::new());
    encode(&value, &mut written);
    assert_eq!(written, bytes);
    [
        job(move || (0..RUN).for_each(|_| _ = black_box(&decode(black_box(bytes))))),
        encoding(move |out| (0..RUN).for_each(|_| encode(black_box(&value), out))),
    ]
}

fn at_end(out: &mut Vec<u8>) -> Cursor<&mut Vec<u8>> {
    let (end, mut cursor) = (out.len(), Cursor::new(out));
    cursor.set_position(end as u64);
    cursor
}

fn row<W, B, D>(name: &str, bytes: &'static [u8])
where
    W: Decode<'static> + Encode + 'static,
    B: for<'a> BinRead<Args<'a> = ()> + for<'a> BinWrite<Args<'a> = ()> + ReadEndian + WriteEndian + 'static,
    D: for<'a> DekuContainerRead<'a> + DekuWriter + 'static,
{
    let [decode, encode] = jobs(bytes, wire_core::from_slice::<W>, Result::unwrap, |value, out| {
        Config::new().encode(value, out).unwrap()
    });
    let [binrw_decode, binrw_encode] = jobs(
        bytes,
        |bytes| B::read(&mut Cursor::new(bytes)),
        Result::unwrap,
        |value, out| value.write(&mut at_end(out)).unwrap(),
    );
    let [deku_decode, deku_encode] = jobs(
        bytes,
        |bytes| D::from_bytes((bytes, 0)),
        |result| result.unwrap().1,
        |value, out| value.to_writer(&mut deku::writer::Writer::new(at_end(out)), ()).unwrap(),
    );
    print!("{name:24}");
    for [ours, binrw, deku] in
        [nanos([decode, binrw_decode, deku_decode]), nanos([encode, binrw_encode, deku_encode])]
    {
        print!("{:11.1}{:8.1}x{:8.1}x", ours / RUN as f64, binrw / ours, deku / ours);
    }
    println!();
}

pub fn run() {
    println!(
        "{:24}{:>11}{:>9}{:>9}{:>11}{:>9}{:>9}",
        "", "decode ns", "binrw", "deku", "encode ns", "binrw", "deku"
    );
    row::<ipv4::Ours, ipv4::Binrw, ipv4::Deku>("IPv4 header", ipv4::HEADER);
    for (name, bytes) in [("CONNECT", mqtt::CONNECT), ("PUBLISH", mqtt::PUBLISH)] {
        row::<mqtt::Ours<&str, &[u8]>, mqtt::Binrw, mqtt::Deku>(&format!("MQTT {name}"), bytes);
        row::<mqtt::Ours<Str, Blob>, mqtt::Binrw, mqtt::Deku>("  with Str and Blob", bytes);
        row::<mqtt::Ours<String, Vec<u8>>, mqtt::Binrw, mqtt::Deku>("  with String and Vec", bytes);
    }
}

//! Ordinary Rust types in bulk, under each general codec in its own default format. The shapes and sizes are those of
//! rust_serialization_benchmark: 10,000 lines of a web server's log, and a mesh of 125,000 triangles.

use std::fmt::Debug;
use std::hint::black_box;

use rkyv::rancor::Failure;
use speedy::{Readable, Writable};
use wire_core::{Config, Wire};

use crate::random::Random;
use crate::timing::{Job, encoding, job, nanos};

macro_rules! records {
    ($($(#[$attribute:meta])* struct $name:ident $(<$life:tt>)? { $($fields:tt)* })*) => {$(
        #[derive(Wire, Readable, Writable, wincode::SchemaRead, wincode::SchemaWrite)]
        #[derive(bincode::Encode, bincode::BorrowDecode, bitcode::Encode, bitcode::Decode, Debug, PartialEq)]
        $(#[$attribute])*
        struct $name $(<$life>)? { $($fields)* }
    )*};
}

records! {
    #[derive(Clone, Copy, rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
    #[repr(C)]
    struct Address { a: u8, b: u8, c: u8, d: u8 }

    #[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
    struct Line {
        address: Address, identity: String, user: String, date: String, request: String, code: u16, size: u64
    }

    struct BorrowedLine<'a> {
        address: Address, identity: &'a str, user: &'a str, date: &'a str, request: &'a str, code: u16, size: u64
    }

    #[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
    #[repr(C)]
    struct Vector { x: f32, y: f32, z: f32 }

    #[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
    #[repr(C)]
    struct Triangle { a: Vector, b: Vector, c: Vector, normal: Vector }
}

fn line(random: &mut Random) -> Line {
    let [a, b, c, d, ..] = random.bits().to_le_bytes();
    let [day, hour, minute, second] = [29, 24, 60, 60].map(|end| random.int(0..end));
    let (month, zone) = (random.pick(&["Jan", "May", "Dec"]), random.pick(&["-0800", "+0000", "+0530"]));
    let method = random.pick(&["GET", "POST", "PUT", "UPDATE", "DELETE"]);
    let route =
        random.pick(&["/", "/favicon.ico", "/css/index.css", "/img/logo-full.svg", "/api/users/login"]);
    Line {
        address: Address { a, b, c, d },
        identity: "-".into(),
        user: random
            .pick(&["-", "alice", "bob", "carmen", "david", "eric", "frank", "george", "harry"])
            .into(),
        date: format!("{day}/{month}/{}:{hour}:{minute}:{second} {zone}", random.int(1970..2022)),
        request: format!("{method} {route} {}", random.pick(&["HTTP/1.0", "HTTP/1.1", "HTTP/2"])),
        code: random.pick(&[200, 204, 301, 404, 500]),
        size: random.int(0..100_000_000) as u64,
    }
}

fn borrow(line: &Line) -> BorrowedLine<'_> {
    let Line { address, ref identity, ref user, ref date, ref request, code, size } = *line;
    BorrowedLine { address, identity, user, date, request, code, size }
}

fn triangle(random: &mut Random) -> Triangle {
    let [a, b, c, normal] = [(); 4].map(|()| {
        let [x, y, z] = [(); 3].map(|()| random.float(0.0..1.0));
        Vector { x, y, z }
    });
    Triangle { a, b, c, normal }
}

/// Decoding, encoding into a reused buffer, and encoding into a new one.
fn jobs<'a, T: PartialEq + Debug, B: AsRef<[u8]> + 'static>(
    value: &'a T,
    decode: impl Fn(&'a [u8]) -> T + 'a,
    encode: Job<'a>,
    to_vec: impl Fn(&T) -> B + 'a,
) -> [Job<'a>; 3] {
    let bytes: &[u8] = (*Box::leak(Box::new(to_vec(value)))).as_ref();
    assert!(decode(bytes) == *value);
    [job(move || decode(black_box(bytes))), encode, job(move || to_vec(black_box(value)))]
}

/// The jobs of every codec but rkyv, which cannot write borrowed strings. Ours come first.
macro_rules! codecs {
    ($value:expr) => {{
        let (value, config) = ($value, bincode::config::standard());
        let mut slice = vec![0; value.write_to_vec().unwrap().len()];
        let (mut room, mut columns) = (vec![0; 2 * slice.len()], bitcode::Buffer::new());
        [
            jobs(
                value,
                |bytes| wire_core::from_slice(bytes).unwrap(),
                encoding(move |out| Config::new().encode(black_box(value), out).unwrap()),
                |value| wire_core::to_vec(value).unwrap(),
            ),
            jobs(
                value,
                |bytes| Readable::read_from_buffer(bytes).unwrap(),
                job(move || black_box(value).write_to_buffer(black_box(&mut slice)).unwrap()),
                |value| value.write_to_vec().unwrap(),
            ),
            jobs(
                value,
                |bytes| wincode::config::deserialize(bytes, UNLIMITED).unwrap(),
                encoding(move |out| {
                    wincode::config::serialize_into(out, black_box(value), UNLIMITED).unwrap()
                }),
                |value| wincode::config::serialize(value, UNLIMITED).unwrap(),
            ),
            jobs(
                value,
                move |bytes| bincode::borrow_decode_from_slice(bytes, config).unwrap().0,
                job(move || {
                    bincode::encode_into_slice(black_box(value), black_box(&mut room), config).unwrap()
                }),
                move |value| bincode::encode_to_vec(value, config).unwrap(),
            ),
            jobs(
                value,
                |bytes| bitcode::decode(bytes).unwrap(),
                job(move || columns.encode(black_box(value)).len()),
                bitcode::encode,
            ),
        ]
    }};
}

/// wincode's own limit is below the size of the mesh.
const UNLIMITED: wincode::config::Configuration<true, { usize::MAX }> =
    wincode::config::Configuration::default().disable_preallocation_size_limit();

macro_rules! with_rkyv {
    ($value:expr) => {{
        let (value, mut out) = ($value, rkyv::util::AlignedVec::<16>::new());
        let rkyv = jobs(
            value,
            |bytes| rkyv::from_bytes::<_, Failure>(bytes).unwrap(),
            job(move || {
                out.clear();
                rkyv::api::high::to_bytes_in::<_, Failure>(black_box(value), &mut out).unwrap().len()
            }),
            |value| rkyv::to_bytes::<Failure>(value).unwrap(),
        );
        let [ours, speedy, wincode, bincode, bitcode] = codecs!(value);
        [ours, speedy, wincode, bincode, bitcode, rkyv]
    }};
}

fn rows<const N: usize>(name: &str, codecs: [[Job<'_>; 3]; N]) {
    let mut codecs = codecs.map(IntoIterator::into_iter);
    for work in ["decode", "encode", "to_vec"] {
        let times = nanos(codecs.each_mut().map(|jobs| jobs.next().unwrap()));
        print!("{name:14}{work:8}{:9.0}", times[0] / 1e3);
        times[1..].iter().for_each(|peer| print!("{:8.2}x", peer / times[0]));
        println!();
    }
}

pub fn run() {
    let mut random = Random::new();
    let log: Vec<Line> = (0..10_000).map(|_| line(&mut random)).collect();
    let borrowed: Vec<BorrowedLine<'_>> = log.iter().map(borrow).collect();
    let mesh: Vec<Triangle> = (0..125_000).map(|_| triangle(&mut random)).collect();
    println!("{:22}  ours µs   speedy  wincode  bincode  bitcode     rkyv", "");
    rows("log, String", with_rkyv!(&log));
    rows("log, &str", codecs!(&borrowed));
    rows("mesh", with_rkyv!(&mesh));
}

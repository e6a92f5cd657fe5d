//! What an attribute costs, beside our nearest other form on the same bytes; and what a new buffer costs.

use std::hint::black_box;

use wire_core::{Config, Wire};

use crate::random::Random;
use crate::timing::{Job, encoding, job, nanos};

#[derive(Wire)]
struct When {
    id: u32,
    has_value: bool,
    #[wire(when = *has_value, some)]
    value: Option<u32>,
}

#[derive(Wire)]
struct Optional {
    id: u32,
    #[wire(optional)]
    value: Option<u32>,
}

#[derive(Wire)]
struct Counted {
    len: u8,
    #[wire(count = *len)]
    values: Vec<u32>,
}

#[derive(Wire)]
struct Prefixed {
    #[wire(len = u8)]
    values: Vec<u32>,
}

/// The bytes of a list of arrays, as one list of numbers.
#[derive(Wire)]
struct Flat {
    #[wire(varuint)]
    arrays: u32,
    #[wire(rest)]
    values: Vec<f32>,
}

fn jobs<T: Wire + 'static>(bytes: &[u8]) -> [Job<'_>; 2] {
    let value: T = wire_core::from_slice(bytes).unwrap();
    assert_eq!(wire_core::to_vec(&value).unwrap(), bytes);
    [
        job(move || wire_core::from_slice::<T>(black_box(bytes)).unwrap()),
        encoding(move |out| Config::new().encode(black_box(&value), out).unwrap()),
    ]
}

fn row<T: Wire + 'static, Nearest: Wire + 'static>(name: &str, value: &T) {
    let bytes = wire_core::to_vec(value).unwrap();
    let ([decode, encode], [near_decode, near_encode]) = (jobs::<T>(&bytes), jobs::<Nearest>(&bytes));
    let [decode, near_decode, encode, near_encode] = nanos([decode, near_decode, encode, near_encode]);
    println!("{name:36}{:8.2}x{:8.2}x", decode / near_decode, encode / near_encode);
}

pub fn run() {
    let mut random = Random::new();
    println!("{:36}{:>9}{:>9}", "time", "decode", "encode");
    let conditional = random.list(100_000..100_001, |random| {
        let value = random.maybe(50, |random| random.bits() as u32);
        When { id: random.bits() as u32, has_value: value.is_some(), value }
    });
    row::<_, Vec<Optional>>("`when` over `optional`", &conditional);
    let counted = random.list(20_000..20_001, |random| {
        let values = random.list(0..16, |random| random.bits() as u32);
        Counted { len: values.len() as u8, values }
    });
    row::<_, Vec<Prefixed>>("`count` over `len`", &counted);
    let arrays = random.list(1000..1001, |random| [(); 12].map(|()| random.float(0.0..1.0)));
    row::<_, Flat>("Vec<[f32; 12]> over Vec<f32>", &arrays);

    let small = Optional { id: 7, value: Some(9) };
    let bytes = wire_core::to_vec(&small).unwrap();
    let [to_vec, copy] =
        nanos([job(|| wire_core::to_vec(black_box(&small)).unwrap()), job(|| black_box(&bytes).clone())]);
    println!("{:36}{:17.2}x", "`to_vec` of 9 bytes over a `clone`", to_vec / copy);
}

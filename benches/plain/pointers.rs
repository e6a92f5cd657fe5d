//! A message that has a `Box` or a `Drop`, beside the same one with neither.

use std::hint::black_box;

use wire_core::{Config, Reader, Str, Wire};

use super::word;
use crate::random::Random;
use crate::timing::{job, nanos};

macro_rules! message {
    ($name:ident, $place:ty) => {
        #[derive(Wire)]
        struct $name {
            #[wire(varuint)]
            id: u64,
            name: Str,
            is_visible: bool,
            #[wire(optional)]
            owner: Option<u32>,
            place: $place,
            health: u16,
            scores: [u32; 3],
        }
    };
}
message!(Flat, Place);
message!(Boxed, Box<Place>);
message!(Dropped, Place);

impl Drop for Dropped {
    fn drop(&mut self) {
        black_box(self.id);
    }
}

#[derive(Wire)]
struct Place {
    world: Str,
    position: [f32; 3],
    #[wire(varint)]
    layer: i32,
}

fn message(random: &mut Random) -> Flat {
    let position = [(); 3].map(|()| random.float(0.0..99.0));
    Flat {
        id: random.int(200..9000) as u64,
        name: word(random).into(),
        is_visible: random.chance(50),
        owner: Some(random.bits() as u32),
        place: Place { world: word(random).into(), position, layer: random.int(-9..9) },
        health: 20,
        scores: [1, 2, 3],
    }
}

fn row<F: Wire, B: Wire, D: Wire>(name: &str, value: &F, boxes: usize) {
    let (config, bytes) = (Config::new(), wire_core::to_vec(value).unwrap());
    let allocate = || (0..boxes).map(|_| Box::<Place>::new_uninit());
    let mut kept = Vec::with_capacity(boxes);
    let [flat, allocation, boxed, dropped, read] = nanos([
        job(|| config.decode_slice::<F>(black_box(&bytes)).unwrap()),
        job(|| {
            kept.extend(allocate());
            black_box(&mut kept).clear();
        }),
        job(|| config.decode_slice::<B>(black_box(&bytes)).unwrap()),
        job(|| config.decode_slice::<D>(black_box(&bytes)).unwrap()),
        job(|| Reader::new(black_box(&bytes), &config).read::<F>().unwrap()),
    ]);
    println!("{name:16}{:33.2}{:10.2}{:16.2}", boxed / (flat + allocation), dropped / flat, read / flat);
}

pub fn run() {
    let mut random = Random::new();
    println!(
        "{:16}{:>33}{:>10}{:>16}",
        "time over neither", "`Box`, beside the allocation", "`Drop`", "`Reader::read`"
    );
    row::<_, Boxed, Dropped>("One message", &message(&mut random), 1);
    row::<_, Vec<Boxed>, Vec<Dropped>>("A list of 1,000", &random.list(1000..1001, message), 1000);
}

//! JSON in both directions, beside serde_json's derive.

use std::hint::black_box;

use serde::{Deserialize, Serialize};
use wire_core::{Config, Wire, json};

use super::word;
use crate::random::Random;
use crate::timing::{job, nanos};

#[derive(Wire, Serialize, Deserialize, PartialEq, Debug)]
struct Player {
    id: u32,
    name: String,
    is_online: bool,
    position: [f32; 3],
    #[wire(optional)]
    guild: Option<String>,
    items: Vec<Item>,
}

#[derive(Wire, Serialize, Deserialize, PartialEq, Debug)]
struct Item {
    name: String,
    count: u8,
    #[wire(varint)]
    damage: i32,
}

fn player(random: &mut Random) -> Player {
    let item = |random: &mut Random| Item {
        name: word(random),
        count: random.int(1..65) as u8,
        damage: random.int(0..1500),
    };
    Player {
        id: random.bits() as u32,
        name: word(random),
        is_online: random.chance(50),
        position: [(); 3].map(|()| random.float(-3000.0..3000.0)),
        guild: random.maybe(50, word),
        items: random.list(2..8, item),
    }
}

pub fn run() {
    let (config, mut random) = (Config::new(), Random::new());
    println!("{:24}{:>8}{:>8}", "time over serde_json's", "out", "in");
    for count in [1, 500] {
        let players = random.list(count..count + 1, player);
        let text = serde_json::to_string(&players).unwrap();
        let ours = json::to_string(&players, &config).unwrap();
        assert!(serde_json::from_str::<Vec<Player>>(&ours).unwrap() == players);
        assert!(json::from_str::<Vec<Player>>(&text, &config).unwrap() == players);
        let [out, their_out, read, their_read] = nanos([
            job(|| json::to_string(black_box(&players), &config)),
            job(|| serde_json::to_string(black_box(&players))),
            job(|| json::from_str::<Vec<Player>>(black_box(&text), &config)),
            job(|| serde_json::from_str::<Vec<Player>>(black_box(&text))),
        ]);
        println!("{:24}{:8.2}{:8.2}", format!("{count} players"), out / their_out, read / their_read);
    }
}

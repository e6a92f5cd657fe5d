//! How much longer ten times the input takes.

use bedrock_packets::actor::{Attribute, UpdateAttributes};
use bedrock_packets::batch::{BatchReader, BatchWriter, Compression, Transport};
use bedrock_packets::chunk::BlockActors;
use bedrock_packets::nbt::{Compound, RawNbt};
use bedrock_packets::{Codec, Version};

use crate::forwarding::movement;
use crate::timing::{Job, job, nanos};

fn list(size: u16) -> Job<'static> {
    let codec = Codec::server(Version::V2207);
    let attributes = vec![Attribute::default().with_name("minecraft:health"); size.into()];
    let bytes = codec.to_bytes(&UpdateAttributes::default().with_attributes(attributes)).unwrap();
    job(move || codec.decode(&bytes).unwrap())
}

fn nbt_tree(size: u16) -> Job<'static> {
    let entry = |index: u16| {
        (format!("entry{index}"), Compound::new().with("id", i32::from(index)).with("name", "stone"))
    };
    let raw = RawNbt::try_from((0..size).map(entry).collect::<Compound>()).unwrap();
    job(move || raw.parse().unwrap())
}

fn batch(size: u16) -> Job<'static> {
    let codec = Codec::client(Version::V2207);
    let (mut writer, mut reader) =
        (BatchWriter::new(Transport::RakNet), BatchReader::client(Transport::RakNet));
    writer.enable_compression(Compression::Deflate, 1);
    reader.enable_compression();
    (0..size).for_each(|index| writer.push(&codec, &movement(index)).unwrap());
    let message = writer.flush().unwrap().to_vec();
    job(move || reader.read(&message).unwrap().decode(&codec).for_each(|packet| drop(packet.unwrap())))
}

fn block_actors(size: u16) -> Job<'static> {
    job(move || {
        let mut actors = BlockActors::new();
        for place in 0..i32::from(size) {
            actors.insert([place & 15, place >> 8, place >> 4 & 15], Compound::new().with("id", "Chest"));
        }
        actors
    })
}

pub fn run() {
    let cases = [
        ("list", 36, list as fn(u16) -> Job<'static>),
        ("NBT tree", 50, nbt_tree),
        ("batch", 64, batch),
        ("block actors", 1000, block_actors),
    ];
    println!("{:12}{:>7}{:>10}{:>18}", "", "items", "ns", "ten times as many");
    for (name, size, make) in cases {
        let [usual, tenfold] = nanos([make(size), make(10 * size)]);
        println!("{name:12}{size:7}{usual:10.0}{:17.1}x", tenfold / usual);
    }
}

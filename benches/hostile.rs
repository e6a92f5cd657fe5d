//! What the dearest batches within a server's default limits cost to read and decode, as a number of inflations of
//! the largest batch.

use std::io::Write;
use std::time::Instant;

use bedrock_packets::batch::{BatchLimits, BatchReader, BatchWriter, Transport};
use bedrock_packets::movement::PlayerAuthInput;
use bedrock_packets::{Codec, RawPacket, Version};
use flate2::write::DeflateEncoder;
use wire_core::encoding::{VarInt, VarUint};

const SIZE: usize = BatchLimits::server().size();

/// A packet that is mostly one list: its id, the bytes before the count, and each item. A bad byte follows the last,
/// so that both decoders read it.
struct Shape {
    name: &'static str,
    id: u16,
    before: Vec<u8>,
    has_signed_count: bool,
    item: &'static [u8],
}

fn shapes() -> Vec<Shape> {
    let list = |name, id, before: &[u8], item| Shape {
        name,
        id,
        before: before.into(),
        has_signed_count: false,
        item,
    };
    let nbt = |name, item_type, item| Shape {
        has_signed_count: true,
        ..list(name, 56, &[0, 0, 0, 10, 0, 9, 0, item_type], item)
    };
    let before_inputs = &codec().config().to_vec(&PlayerAuthInput::default()).unwrap()[..32];
    vec![
        list("strings that aren't UTF-8", 92, &[], &[1, 0xff]),
        list("empty strings", 92, &[], &[0]),
        list("item stack requests", 147, &[], &[0, 1, 7, 9, 0, 0, 0, 0, 0]),
        list("small numbers", 39, &[0, 0], &[0, 0]),
        list("padded numbers", 39, &[0, 0], &[0x80, 0, 0x80, 0]),
        list("unusual inputs", 144, before_inputs, &[1]),
        list("padded inputs", 144, before_inputs, &[0x80, 0]),
        nbt("NBT bytes", 1, &[0]),
        nbt("NBT ints", 3, &[0]),
        nbt("NBT strings", 8, &[0]),
        nbt("NBT lists", 9, &[0, 0]),
        nbt("NBT compounds", 10, &[0]),
        nbt("NBT entries", 10, &[1, 0, 0, 0]),
        nbt("NBT arrays", 11, &[0]),
    ]
}

fn codec() -> Codec {
    Codec::server(Version::V2207)
}

impl Shape {
    /// A batch of so many packets, with `bytes` of items in all.
    fn batch(&self, packets: usize, bytes: usize) -> Vec<u8> {
        let (count, mut body) = ((bytes / packets - 64) / self.item.len(), self.before.clone());
        let written = codec().config().write(&mut body, |writer| match self.has_signed_count {
            true => writer.write_as::<VarInt, _>(&(count as i32)),
            false => writer.write_as::<VarUint, _>(&(count as u32)),
        });
        written.unwrap();
        let packet = RawPacket::new(self.id, [body, self.item.repeat(count), vec![0xff]].concat());
        let mut writer = BatchWriter::new(Transport::NetherNet);
        (0..packets).for_each(|_| writer.push(&codec(), &packet).unwrap());
        // Always by zlib-rs, since the time to inflate depends on who deflated.
        let mut message = DeflateEncoder::new(vec![0xfe, 0x00], Default::default());
        message.write_all(writer.flush().unwrap()).unwrap();
        message.finish().unwrap()
    }
}

/// The least of three runs, in milliseconds.
fn time(message: &[u8], decodes: bool) -> f64 {
    let mut reader = BatchReader::server(Transport::RakNet);
    reader.enable_compression();
    let run = |_| {
        let start = Instant::now();
        let packets = reader.read(message).unwrap();
        assert!(!decodes || packets.decode(&codec()).all(|packet| packet.is_err()));
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..3).map(run).fold(f64::MAX, f64::min)
}

pub fn run() {
    let shapes = shapes();
    let inflation = time(&shapes[0].batch(2048, SIZE), false);
    println!("One inflation of 16 MiB takes {inflation:.1} ms.\n");
    println!("{:28}{:>10}{:>10}{:>14}", "", "1 packet", "8 packets", "2,048 packets");
    for shape in shapes {
        // A list that needs more than its heap is refused at once, so a smaller batch can cost more.
        let [one, few, many] = [1, 8, 2048].map(|packets| {
            let sizes = (0..6).map(|halvings| SIZE >> halvings);
            sizes.map(|bytes| time(&shape.batch(packets, bytes), true)).fold(0.0, f64::max) / inflation
        });
        println!("{:28}{one:10.1}{few:10.1}{many:14.1}", shape.name);
    }
}

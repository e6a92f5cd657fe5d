//! The whole path of a server: encoding, compressing and encrypting; and a login.
//!
//! The peer is the usual way to do it: the same encoder, then a zlib-rs deflater at its default level for each player.

use std::hint::black_box;
use std::time::SystemTime;

use bedrock_packets::batch::{BatchWriter, Compression, Key, Transport};
use bedrock_packets::item::{ItemDefinition, ItemRegistry};
use bedrock_packets::login::{ClientLogin, Credentials, ServerLogin, Verifier};
use bedrock_packets::terrain::LevelChunk;
use bedrock_packets::{Codec, Packet, RawPacket, Version};
use ctr::cipher::StreamCipher;
use flate2::{Compress, FlushCompress};

use crate::primitives::{KEY, checksum, cipher};
use crate::random::Random;
use crate::timing::{encoding, job, nanos};
use crate::{terrain, traffic};

const VERSION: Version = Version::V2168;

/// Sends a batch, and returns its size.
type Player = Box<dyn FnMut(&[Packet]) -> usize>;

fn encode<'a>(packets: &[Packet], writer: &'a mut BatchWriter) -> &'a [u8] {
    let codec = Codec::server(VERSION);
    packets.iter().for_each(|packet| writer.push(&codec, packet).unwrap());
    writer.flush().unwrap()
}

fn ours() -> Player {
    let mut writer = BatchWriter::new(Transport::NetherNet);
    writer.enable_compression(Compression::Deflate, 256);
    writer.enable_encryption(&Key::from_bytes(KEY));
    Box::new(move |packets| black_box(encode(packets, &mut writer)).len())
}

fn usual() -> Player {
    let (mut writer, mut deflate) =
        (BatchWriter::new(Transport::NetherNet), Compress::new(Default::default(), false));
    let (mut cipher, mut counter, mut message) = (cipher(), 0, Vec::new());
    Box::new(move |packets| {
        let plain = encode(packets, &mut writer);
        message.clear();
        message.reserve(2 * plain.len());
        message.push(0);
        deflate.reset();
        deflate.compress_vec(plain, &mut message, FlushCompress::Finish).unwrap();
        message.extend(checksum(counter, &message));
        counter += 1;
        cipher.apply_keystream(&mut message);
        black_box(&message).len()
    })
}

/// Each batch goes to a player of its own.
fn row(name: &str, batches: &[Vec<Packet>]) {
    let mut servers = [ours, usual].map(|player| {
        let mut players: Vec<Player> = batches.iter().map(|_| player()).collect();
        move || players.iter_mut().zip(batches).map(|(send, batch)| send(batch)).sum::<usize>()
    });
    let [size, usual_size] = servers.each_mut().map(|send| send() as f64);
    let [time, usual_time] = nanos(servers.map(job));
    println!("{name:40}{:9.0}{:11.2}x{:9.3}x", time / 1e3, usual_time / time, size / usual_size);
}

/// A batch that doesn't compress, such as a piece of a zipped pack.
fn noise(kib: usize, is_encrypted: bool) {
    let mut random = Random::new();
    let packet = RawPacket::new(83, Vec::from_iter((0..kib << 10).map(|_| random.bits() as u8)));
    let [ours, stored] = [Compression::Deflate, Compression::Stored].map(|compression| {
        let (mut writer, packet) = (BatchWriter::new(Transport::NetherNet), &packet);
        writer.enable_compression(compression, 256);
        if is_encrypted {
            writer.enable_encryption(&Key::from_bytes(KEY));
        }
        job(move || {
            writer.push(&Codec::server(VERSION), packet).unwrap();
            black_box(writer.flush().unwrap()).len()
        })
    });
    let name = format!("{kib} KiB of noise{}", if is_encrypted { ", encrypted" } else { "" });
    terrain::row(&name, 1, ours, "storing it", stored);
}

/// A codec that knows the items looks for shields, which these inventories don't have.
fn inventories() {
    let mut packets = Random::new().list(5000..5001, traffic::packet);
    packets.retain(|packet| matches!(packet, Packet::InventoryContent(_)));
    let shield = ItemDefinition::default().with_name("minecraft:shield").with_id(787);
    let registry = ItemRegistry::default().with_items([shield]);
    let [ours, plain] = [Codec::server(VERSION).with_items(&registry), Codec::server(VERSION)].map(|codec| {
        let packets = &packets;
        encoding(move |out| packets.iter().for_each(|packet| codec.encode(packet, out).unwrap()))
    });
    terrain::row("An inventory, after `with_items`", packets.len(), ours, "before it", plain);
}

/// The server's part of a login, up to the handshake that starts the encryption.
fn login() -> f64 {
    let server = || ServerLogin::new(Transport::RakNet, Verifier::self_signed());
    let mut client = ClientLogin::new(Transport::RakNet, VERSION, Credentials::self_signed("Bob").unwrap());
    let (mut first, request, now) = (server(), client.poll_message().unwrap(), SystemTime::now());
    first.receive(&request, now).unwrap();
    client.receive(&first.poll_message().unwrap(), now).unwrap();
    let messages = [request, client.poll_message().unwrap()];
    let [time] = nanos([job(|| {
        let mut server = server();
        messages.iter().for_each(|message| _ = server.receive(message, now).unwrap());
        server
    })]);
    time
}

pub fn run() {
    let mut random = Random::new();
    let deflater = if cfg!(feature = "libdeflate") { "With libdeflate" } else { "In pure Rust" };
    println!("{deflater:40}{:>9}{:>12}{:>10}", "µs", "as fast", "as large");
    let moves = random.list(100..101, |random| random.list(60..61, traffic::movement));
    row("60 movement packets to 100 players", &moves);
    let (kind, column) = terrain::column();
    row(&format!("A {kind} column"), &[vec![LevelChunk::of(&column).unwrap().into()]]);
    println!("{:40}{:9.0}", "A login on the server", login() / 1e3);
    println!();
    inventories();
    for kib in [8, 128, 1024] {
        noise(kib, false);
        noise(kib, true);
    }
}

//! A proxy's work on one batch of 64 movement packets, beside zlib-rs, the cipher and the hash alone.
//!
//! A stream cipher reads each message once, so every job's output is its own next input.

use std::hint::black_box;

use bedrock_packets::batch::{BatchReader, BatchWriter, Compression, Key, Packets, Transport};
use bedrock_packets::movement::{MoveActorDelta, MovePlayer};
use bedrock_packets::{Codec, Packet, RawPacket, RuntimeId, UniqueId, Version};
use ctr::cipher::StreamCipher;
use flate2::{Compress, Decompress, FlushCompress, FlushDecompress};

use crate::primitives::{KEY, checksum, cipher};
use crate::timing::{Job, job, nanos};

pub fn movement(index: u16) -> Packet {
    let (id, step) = (u64::from(index) + 1000, f32::from(index));
    let [x, y, z] = [100.0 + step * 1.37, 64.0 + step * 0.11, -250.0 + step * 2.71];
    if index.is_multiple_of(4) {
        MovePlayer::default()
            .with_player(id)
            .with_position([x, y, z])
            .with_rotation([step * 0.7, step * 5.3])
            .into()
    } else {
        MoveActorDelta::default().with_actor(id).with_x(x).with_y(y).with_z(z).with_on_ground(true).into()
    }
}

/// Returns the job's writer, and its first message.
fn first_message(level: u8) -> (BatchWriter, Vec<u8>) {
    let mut writer = BatchWriter::new(Transport::RakNet);
    writer.enable_compression(Compression::Deflate, 1);
    writer.set_compression_level(level);
    writer.enable_encryption(&Key::from_bytes(KEY));
    (0..64).for_each(|index| writer.push(&Codec::server(Version::V2207), &movement(index)).unwrap());
    let message = writer.flush().unwrap().to_vec();
    (writer, message)
}

fn ours(level: u8, pass: impl Fn(&Codec, RawPacket, &mut BatchWriter) + 'static) -> Job<'static> {
    whole(level, move |codec, packets, writer| {
        packets.for_each(|packet| pass(codec, packet.unwrap(), writer))
    })
}

fn whole(level: u8, pass: impl Fn(&Codec, Packets, &mut BatchWriter) + 'static) -> Job<'static> {
    let (codec, (mut writer, mut message)) = (Codec::client(Version::V2207), first_message(level));
    let mut reader = BatchReader::client(Transport::RakNet);
    reader.enable_compression();
    reader.enable_encryption(&Key::from_bytes(KEY));
    job(move || {
        pass(&codec, reader.read(&message).unwrap(), &mut writer);
        writer.flush().unwrap().clone_into(&mut message);
    })
}

fn primitives(level: u8) -> Job<'static> {
    let (_, mut message) = first_message(level);
    let (mut decrypt, mut encrypt, mut counter) = (cipher(), cipher(), 0);
    encrypt.apply_keystream(&mut message[1..].to_vec());
    let (mut inflate, mut deflate) =
        (Decompress::new(false), Compress::new(flate2::Compression::new(level.into()), false));
    let (mut plain, mut out) = (vec![0; 8192], vec![0; 8192]);
    job(move || {
        decrypt.apply_keystream(&mut message[1..]);
        let (data, sum) = message[1..].split_last_chunk::<8>().unwrap();
        assert_eq!(checksum(counter, data), *sum);
        counter += 1;
        inflate.reset(false);
        inflate.decompress(&data[1..], &mut plain, FlushDecompress::Finish).unwrap();
        deflate.reset();
        deflate.compress(&plain[..inflate.total_out() as usize], &mut out, FlushCompress::Finish).unwrap();
        message.truncate(2);
        message.extend_from_slice(&out[..deflate.total_out() as usize]);
        message.extend(checksum(counter, &message[1..]));
        encrypt.apply_keystream(&mut message[1..]);
    })
}

pub fn run() {
    println!("{:14}{:>14}{:>9}{:>9}{:>11}{:>9}", "", "primitives ns", "raw", "typed", "looked at", "moved");
    for level in [6, 1] {
        let [alone, raw, typed, looked_at, moved] = nanos([
            primitives(level),
            ours(level, |codec, packet, writer| writer.push(codec, &packet).unwrap()),
            ours(level, |codec, packet, writer| {
                writer.push(codec, &codec.decode_raw(&packet).unwrap()).unwrap()
            }),
            whole(level, |codec, packets, writer| {
                packets.clone().decode(codec).for_each(|packet| _ = black_box(packet.unwrap()));
                writer.push_batch(packets);
            }),
            ours(level, |codec, packet, writer| {
                let mut packet = codec.decode_raw(&packet).unwrap();
                packet.map_runtime_ids(|id| RuntimeId(id.0 ^ 1));
                packet.map_unique_ids(|id| UniqueId(id.0 ^ 1));
                packet.fit(black_box(codec.version()), |loss| panic!("{loss}")).unwrap();
                writer.push(codec, &packet).unwrap()
            }),
        ]);
        let [raw, typed, looked_at, moved] = [raw, typed, looked_at, moved].map(|time| time / alone);
        println!("deflate {level:<6}{alone:14.0}{raw:8.2}x{typed:8.2}x{looked_at:10.2}x{moved:8.2}x");
    }
}

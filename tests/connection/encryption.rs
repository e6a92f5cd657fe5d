//! The cipher and the checksum, against Node's.

use bedrock_packets::batch::{BatchErrorKind, BatchReader, BatchWriter, Compression, Key, Transport};

use crate::batch::{all, codec, message, reader, set_time, writer};
use crate::oracle::{batches, key};

fn encrypted_reader(key: &Key) -> BatchReader {
    let mut reader = reader();
    reader.enable_encryption(key);
    reader
}

#[test]
fn writes_the_bytes_that_node_does() {
    let mut writer = writer(Compression::Stored);
    writer.enable_encryption(&key());
    assert_eq!(batches("stored"), [0, 1, 2].map(|time| message(&mut writer, &[set_time(time)])));
}

#[test]
fn reads_what_node_wrote() {
    let read = |name| {
        let mut reader = encrypted_reader(&key());
        batches(name).iter().map(|batch| all(reader.read(batch).unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(read("stored"), [[set_time(0)], [set_time(1)], [set_time(2)]]);
    assert_eq!(read("deflated"), [vec![set_time(0); 100], vec![set_time(1)]]);
}

#[test]
fn a_replayed_or_swapped_batch_fails_and_so_does_every_later_one() {
    let stored = batches("stored");
    for wrong in [&stored[0], &stored[2]] {
        let mut reader = encrypted_reader(&key());
        reader.read(&stored[0]).unwrap();
        let error = reader.read(wrong).unwrap_err();
        assert_eq!(error.kind(), BatchErrorKind::BadChecksum);
        assert!(error.to_string().starts_with("the checksum of encrypted batch 1 is wrong"), "{error}");
        // The last of these is where the cipher's stream now stands.
        for later in [&stored[2], &stored[1]] {
            let later = reader.read(later).unwrap_err();
            assert_eq!(later.kind(), BatchErrorKind::Poisoned);
            assert!(later.to_string().ends_with(&error.to_string()), "{later}");
        }
    }
}

#[test]
fn an_altered_batch_fails_its_checksum_before_it_is_decompressed() {
    let deflated = batches("deflated");
    for bit in 8..deflated[0].len() * 8 {
        let (mut reader, mut altered) = (encrypted_reader(&key()), deflated[0].to_vec());
        altered[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(reader.read(&altered).unwrap_err().kind(), BatchErrorKind::BadChecksum, "bit {bit}");
        assert_eq!(reader.read(&deflated[1]).unwrap_err().kind(), BatchErrorKind::Poisoned);
    }
}

#[test]
fn any_failure_is_final_once_encrypted() {
    let corrupt = batches("corrupt");
    for (first, kind) in [
        (&corrupt[0][..], BatchErrorKind::Corrupt),
        (&corrupt[0][..8], BatchErrorKind::Malformed),
        (&[], BatchErrorKind::Malformed),
    ] {
        let mut reader = encrypted_reader(&key());
        assert_eq!(reader.read(first).unwrap_err().kind(), kind);
        assert_eq!(reader.read(&corrupt[1]).unwrap_err().kind(), BatchErrorKind::Poisoned);
    }
}

#[test]
fn a_batch_compressed_once_is_encrypted_for_each_player() {
    let mut broadcast = writer(Compression::Deflate);
    (0..100).for_each(|_| broadcast.push(&codec(), &set_time(7)).unwrap());
    let shared = broadcast.flush_shared().unwrap();
    for key in [key(), Key::from_bytes([9; 32])] {
        let (mut reader, mut player) = (encrypted_reader(&key), writer(Compression::Stored));
        player.enable_encryption(&key);
        let sealed = player.seal(&shared).unwrap();
        assert!(sealed.len() < 50, "{} bytes", sealed.len());
        assert_eq!(all(reader.read(sealed).unwrap()), vec![set_time(7); 100]);
        assert_eq!(all(reader.read(&message(&mut player, &[set_time(1)])).unwrap()), [set_time(1)]);
    }
    let too_early = BatchWriter::new(Transport::RakNet).seal(&shared).unwrap_err();
    assert_eq!(too_early.kind(), BatchErrorKind::UnsupportedCompression);
}

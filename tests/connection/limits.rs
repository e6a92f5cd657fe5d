//! What a batch may hold, and what it may make the reader allocate.

use bedrock_packets::RawPacket;
use bedrock_packets::batch::{BatchError, BatchErrorKind, BatchLimits, BatchReader, Compression, Transport};
use wire_tests::{heap, hex};

use crate::batch::{all, message, noise, reader, writer};

fn refusal<T: std::fmt::Debug>(result: Result<T, BatchError>) -> String {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), BatchErrorKind::LimitExceeded, "{error}");
    error.to_string()
}

#[test]
fn a_server_takes_bulk_crafting_and_no_more_than_its_packet_limit() {
    let batch = |count| hex(&format!("fe ff {}", "02 0a 00".repeat(count)));
    assert_eq!(all(reader().read(&batch(1280)).unwrap()).len(), 1280);
    assert_eq!(all(reader().read(&batch(2048)).unwrap()).len(), 2048);
    assert_eq!(
        refusal(reader().read(&batch(2049))),
        "2049 packets in a batch exceed the packet limit of 2048"
    );

    let mut client = BatchReader::client(Transport::RakNet);
    client.enable_compression();
    assert_eq!(client.read(&batch(65_536)).unwrap().len(), 65_536);
    assert!(refusal(client.read(&batch(65_537))).ends_with("limit of 65536"));
    client.set_limits(BatchLimits::client().with_packets(3));
    assert!(refusal(client.read(&hex("fe ff 00 00 00 00"))).starts_with("4 packets"));
}

#[test]
fn a_server_takes_one_kib_before_network_settings() {
    let mut reader = BatchReader::server(Transport::RakNet);
    reader.read(&[&hex("fe fe 07")[..], &[9; 1022]].concat()).unwrap();
    let longer = [&hex("fe ff 07")[..], &[9; 1023]].concat();
    assert_eq!(refusal(reader.read(&longer)), "a batch of 1025 bytes exceeds the size limit of 1024");
    reader.set_limits(BatchLimits::server().with_initial_size(1025));
    reader.read(&longer).unwrap();
}

#[test]
fn the_size_limit_is_exact_for_each_compression() {
    for compression in [Compression::Deflate, Compression::Snappy, Compression::Stored] {
        for (len, prefix_len) in [(100, 1), (254, 2), (510, 2), (5000, 2), (600_000, 3)] {
            let packets = [RawPacket::new(9, noise(20).repeat(len)[..len - 1].to_vec())];
            let (message, size) = (message(&mut writer(compression), &packets), prefix_len + len);
            let mut reader = reader();
            reader.set_limits(BatchLimits::server().with_size(size));
            assert!(all(reader.read(&message).unwrap()) == packets, "{compression:?}, {size}");
            reader.set_limits(BatchLimits::server().with_size(size - 1));
            let expected = format!("{size} bytes exceeds the size limit of {}", size - 1);
            assert!(refusal(reader.read(&message)).ends_with(&expected), "{compression:?}, {size}");
        }
    }
}

#[test]
fn a_deflate_bomb_stops_at_the_limit_without_allocating_past_it() {
    // A block that inflates to 1 MiB of zeros and ends on a byte boundary, a thousand times over.
    let block = hex(crate::oracle::text("mib_of_zeros"));
    let bomb = [&hex("fe 00")[..], &block.repeat(1000), &hex("03 00")].concat();
    for limit in [BatchLimits::server().size(), 5_000_000] {
        let mut reader = reader();
        reader.set_limits(BatchLimits::server().with_size(limit));
        let (result, usage) = heap::measure(|| reader.read(&bomb));
        let message = refusal(result);
        assert!(message.ends_with(&format!("bytes exceeds the size limit of {limit}")), "{message}");
        let inflated: usize = message.split(' ').nth(5).unwrap().parse().unwrap();
        assert!(inflated > limit && inflated <= limit / 2 * 3, "{message}");
        assert!(usage.peak <= limit, "{} bytes held", usage.peak);
    }
}

#[test]
fn a_declared_length_allocates_nothing() {
    let mut reader = reader();
    let (result, usage) = heap::measure(|| reader.read(&hex("fe 01 ff ff ff ff 0f 00 00")));
    assert_eq!(refusal(result), "a batch of 4294967295 bytes exceeds the size limit of 16777216");
    assert!(usage.peak < 1024, "{usage:?}");

    let (result, usage) = heap::measure(|| reader.read(&hex("fe 01 80 80 80 08 00 00")));
    assert!(result.unwrap_err().to_string().ends_with("6 bytes cannot hold the 16777216 they declare"));
    assert!(usage.peak < 1024, "{usage:?}");

    let (error, usage) = heap::measure(|| reader.read(&hex("fe ff ff ff ff ff 0f")).unwrap().next());
    assert!(error.unwrap().unwrap_err().to_string().ends_with("4294967295 bytes needed, 0 left"));
    assert!(usage.peak < 1024, "{usage:?}");
}

#[test]
fn buffers_grow_with_the_data() {
    for len in [10, 100_000, 1_000_000] {
        let message = message(&mut writer(Compression::Deflate), &[RawPacket::new(9, vec![0; len])]);
        let (_, usage) = heap::measure(|| reader().read(&message).unwrap());
        // Inflate's own state is under 64 KiB.
        assert!(usage.peak < 3 * len + (64 << 10), "{len}: {usage:?}");
    }
}

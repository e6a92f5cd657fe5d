//! Recordings. `format-1.rec` was made with Python's `struct` and `xxhash`, from the tables in the manual.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use bedrock_packets::Direction::{Both, Clientbound, Serverbound};
use bedrock_packets::chunk::blob_id;
use bedrock_packets::recording::{Record, Recorder, Recording, RecordingError, RecordingErrorKind as Kind};
use bedrock_packets::{RawPacket, SubClient, Version};
use wire_tests::{data, heap, hex};

/// Where the sample's header and each of its records end.
const ENDS: [usize; 6] = [16, 59, 90, 121, 150, 181];

fn sample() -> Vec<u8> {
    fs::read(data().join("release/format-1.rec")).unwrap()
}

fn records() -> Vec<Record> {
    let rows = [
        (Serverbound, Version::V2168, "01 00000878 08 00000000 00000000"),
        (Clientbound, Version::V2168_44, "0a54"),
        (Clientbound, Version::V2225, "0a80"),
        (Both, Version::V2225, ""),
        (Clientbound, Version::V2225, "0a00"),
    ];
    let record = |(index, (direction, version, packet)): (u64, _)| {
        let mut record = Record::new(direction, version, hex(packet));
        record.time = UNIX_EPOCH + Duration::new(1_790_000_000, 7) + Duration::from_millis(250 * index);
        record.is_redacted = index == 0;
        record
    };
    (0..).zip(rows).map(record).collect()
}

/// The whole records, and the last error.
fn read(file: &[u8]) -> (Vec<Record>, Option<RecordingError>) {
    let mut last = None;
    let records =
        Recording::new(file).filter_map(|item| item.map_err(|error| last = Some(error)).ok()).collect();
    (records, last)
}

/// The sample with other bytes in the head of its second record, and with checksums to match.
fn edited(offset: usize, bytes: &[u8]) -> Vec<u8> {
    let mut file = sample();
    let record = &mut file[ENDS[1]..];
    record[offset..][..bytes.len()].copy_from_slice(bytes);
    for end in [20, 26] {
        let checksum = blob_id(&record[..end]) as u32;
        record[end..][..4].copy_from_slice(&checksum.to_le_bytes());
    }
    file
}

fn append(name: &str, before: &[u8], records: &[Record]) -> (Result<(), RecordingError>, Vec<u8>) {
    let path: PathBuf = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, before).unwrap();
    let result =
        Recorder::append(File::options().read(true).write(true).open(&path).unwrap()).map(|mut recorder| {
            records.iter().for_each(|record| recorder.write(record).unwrap());
            recorder.flush().unwrap();
        });
    (result, fs::read(path).unwrap())
}

#[test]
fn the_stored_format_is_read_and_written() {
    let read: Result<Vec<_>, _> = Recording::new(sample().as_slice()).collect();
    assert_eq!(read.unwrap(), records());

    let mut file = Vec::new();
    let mut recorder = Recorder::new(&mut file).unwrap();
    records().iter().for_each(|record| recorder.write(record).unwrap());
    assert_eq!(file, sample());
}

#[test]
fn a_record_is_made_from_a_raw_packet_and_gives_it_back() {
    let packet = RawPacket::new(129, vec![1]).with_sender(SubClient::new(1).unwrap());
    let record = Record::from_raw(Serverbound, Version::V2225, &packet).unwrap();
    assert_eq!((&record.bytes, record.to_raw().unwrap()), (&hex("810901"), packet));
    assert!(format!("{record:?}").contains("bytes: <3 bytes>"));
}

#[test]
fn a_file_cut_at_any_byte_gives_its_whole_records_and_can_be_added_to() {
    let (sample, records) = (sample(), records());
    for (len, zeros) in (0..=sample.len()).flat_map(|len| [0, 1, 30, 9000].map(|zeros| (len, zeros))) {
        let file = [&sample[..len], &vec![0; zeros]].concat();
        let whole = ENDS.iter().filter(|&&end| file.starts_with(&sample[..end])).count();
        let (read, error) = read(&file);
        assert_eq!(read, records[..whole.saturating_sub(1)], "{len} and {zeros}");
        let offset = whole.checked_sub(1).map_or(0, |last| ENDS[last]);
        assert_eq!(
            error.map(|error| (error.kind(), error.record().unwrap_or(0), error.offset())),
            (whole == 0 || file.len() > offset).then_some((Kind::CutShort, whole as u64, offset as u64)),
            "{len} and {zeros}"
        );
        assert_eq!(append("cut.rec", &file, &records[read.len()..]).1, sample, "{len} and {zeros}");
    }
}

#[test]
fn no_changed_bit_passes_for_a_cut() {
    for (offset, bit) in (ENDS[0]..ENDS[5]).flat_map(|offset| (0..8).map(move |bit| (offset, bit))) {
        let mut file = sample();
        file[offset] ^= 1 << bit;
        let number = ENDS.iter().filter(|&&end| end <= offset).count();
        let (read, error) = read(&file);
        assert_eq!(read, records()[..number - 1]);
        let expected = format!("record {number} at byte {}: the recording is damaged: ", ENDS[number - 1]);
        assert!(error.unwrap().to_string().starts_with(&expected), "bit {bit} of byte {offset}");
    }
}

#[test]
fn other_files_are_refused_and_left_as_they_are() {
    let (mut holed, mut newer, mut unix) = (sample(), sample(), sample());
    holed[70..130].fill(0);
    newer[12] = 2;
    unix.remove(8);
    for (file, kind, message) in [
        (holed, Kind::Damaged, "record 2 at byte 59: the recording is damaged: the checksum is"),
        (edited(0, &[1, 0, 0, 4]), Kind::Damaged, "67108865 bytes exceed the limit of 67108864"),
        (edited(18, &[3]), Kind::Damaged, "record 2 at byte 59"),
        (newer, Kind::UnsupportedFormat, "has format 2, and this release reads only format 1"),
        (unix, Kind::NotARecording, "was it copied as text?"),
        (String::from_utf8_lossy(&sample()).as_bytes().into(), Kind::NotARecording, "was it copied as text?"),
        (b"hi".into(), Kind::NotARecording, "the file isn't a recording"),
        ([&[0; 99][..], b"hi"].concat(), Kind::NotARecording, "the file isn't a recording"),
    ] {
        let (result, after) = append("other.rec", &file, &records());
        let error = result.unwrap_err();
        assert_eq!((error.kind(), after), (kind, file));
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn what_a_later_release_adds_harms_no_other_record() {
    let file = edited(12, &9999_u32.to_le_bytes());
    let (known, error) = read(&file);
    assert_eq!(known, [&records()[..1], &records()[2..]].concat());
    assert_eq!(
        error.unwrap().to_string(),
        "record 2 at byte 59: protocol 9999.1 isn't supported by this release"
    );
    let second = Recording::new(file.as_slice()).with_version(Version::V2168_44).nth(1);
    assert_eq!(second.unwrap().unwrap(), records()[1]);
    assert_eq!(append("later.rec", &file, &records()).1, [&file, &sample()[ENDS[0]..]].concat());

    assert_eq!(read(&edited(19, &[0xfe])).0, records());
}

#[test]
fn a_length_that_the_file_does_not_back_allocates_nothing() {
    let file = edited(0, &[0, 0, 0, 4]);
    let ((_, error), usage) = heap::measure(|| read(&file));
    assert_eq!(error.unwrap().kind(), Kind::CutShort);
    assert!(usage.peak < 16 << 10, "{usage:?}");
}

#[test]
fn a_record_that_the_format_cannot_hold_is_refused() {
    let (large, mut early) =
        (Record::new(Both, Version::V2225, vec![0; (64 << 20) + 1]), records().remove(1));
    early.time = UNIX_EPOCH - Duration::from_secs(1);
    let mut file = Vec::new();
    let mut recorder = Recorder::new(&mut file).unwrap().with_tokens(true);
    for record in [large, early] {
        assert_eq!(recorder.write(&record).unwrap_err().kind(), io::ErrorKind::InvalidInput);
    }
    recorder.write(&records()[0]).unwrap();
    assert_eq!(file, sample()[..ENDS[1]]);
}

#[test]
fn nothing_is_written_after_half_a_record() {
    /// Takes ten bytes at a time, and fails once.
    struct Faulty(Vec<u8>, usize);

    impl Write for Faulty {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.1 += 1;
            if self.1 == 4 {
                Err(io::ErrorKind::StorageFull.into())
            } else {
                self.0.write(&bytes[..bytes.len().min(10)])
            }
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut disk = Faulty(Vec::new(), 0);
    let mut recorder = Recorder::new(&mut disk).unwrap();
    assert!(records().iter().all(|record| recorder.write(record).is_err()));
    assert_eq!(disk.0, sample()[..26]);
}

#[test]
fn memory_stays_flat_over_a_million_packets() {
    let (reader, writer) = io::pipe().unwrap();
    let writing = std::thread::spawn(|| {
        heap::measure(|| {
            let (mut recorder, record) = (Recorder::new(io::BufWriter::new(writer)).unwrap(), &records()[1]);
            (0..1_000_000).for_each(|_| recorder.write(record).unwrap());
        })
    });
    let (count, reading) = heap::measure(|| Recording::new(reader).map(Result::unwrap).count());
    let ((), writing) = writing.join().unwrap();
    assert_eq!(count, 1_000_000);
    assert!(reading.peak.max(writing.peak) < 16 << 10, "{reading:?}, {writing:?}");
}

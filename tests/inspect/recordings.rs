//! Recordings. `format-1.rec` and `format-2.rec` were made with Python's `struct` and `xxhash`, from the tables in the
//! manual.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use bedrock_packets::Direction::{Both, Clientbound, Serverbound};
use bedrock_packets::chunk::blob_id;
use bedrock_packets::recording::{
    Ending, Entry, Record, Recorder, Recording, RecordingError, RecordingErrorKind as Kind,
};
use bedrock_packets::{Direction, RawPacket, SubClient, Version};
use wire_tests::{data, heap, hex};

/// Where the header and each record end, in the sample of format 2 and in that of format 1.
const ENDS: [usize; 9] = [16, 67, 98, 137, 246, 292, 321, 358, 402];
const OLD_ENDS: [usize; 6] = [16, 59, 90, 121, 150, 181];

const LOGIN: &str = "01 00000878 08 00000000 00000000";
/// A packet that holds a whole record of format 2.
const FORGERY: &str = "09 020000000700f323845bd718b10800000000810015c5e9a80a544498762a0a";

fn sample() -> Vec<u8> {
    fs::read(data().join("release/format-2.rec")).unwrap()
}

fn old_sample() -> Vec<u8> {
    fs::read(data().join("release/format-1.rec")).unwrap()
}

fn time(index: u64) -> SystemTime {
    UNIX_EPOCH + Duration::new(1_790_000_000, 7) + Duration::from_millis(250 * index)
}

fn packet(index: u64, connection: u64, direction: Direction, version: Version, bytes: &str) -> Entry {
    let mut record = Record::new(direction, version, hex(bytes)).with_connection(connection);
    record.time = time(index);
    record.is_redacted = bytes == LOGIN;
    Entry::Packet(record)
}

fn ending(index: u64, connection: u64, direction: Direction, reason: &str) -> Entry {
    let mut ending = Ending::new(direction, reason).with_connection(connection);
    ending.time = time(index);
    Entry::Ending(ending)
}

fn entries() -> Vec<Entry> {
    vec![
        packet(0, 1, Serverbound, Version::V2168, LOGIN),
        packet(1, 0, Clientbound, Version::V2168_44, "0a54"),
        packet(2, 2, Clientbound, Version::V2225, "0a80"),
        packet(3, 2, Serverbound, Version::V2225, FORGERY),
        ending(4, 1, Serverbound, "Tschüss\n"),
        packet(5, 0, Both, Version::V2225, ""),
        ending(6, 2, Clientbound, ""),
        ending(7, 0, Both, "the link failed"),
    ]
}

fn old_entries() -> Vec<Entry> {
    vec![
        packet(0, 0, Serverbound, Version::V2168, LOGIN),
        packet(1, 0, Clientbound, Version::V2168_44, "0a54"),
        packet(2, 0, Clientbound, Version::V2225, "0a80"),
        packet(3, 0, Both, Version::V2225, ""),
        packet(4, 0, Clientbound, Version::V2225, "0a00"),
    ]
}

/// The sample of format 1, then the records of the other, with their ends and their entries.
fn both_formats() -> (Vec<u8>, Vec<usize>, Vec<Entry>) {
    let later_ends = ENDS[1..].iter().map(|end| end - ENDS[0] + OLD_ENDS[5]);
    (
        [&old_sample(), &sample()[ENDS[0]..]].concat(),
        OLD_ENDS.into_iter().chain(later_ends).collect(),
        [old_entries(), entries()].concat(),
    )
}

/// The whole records, and the errors.
fn read(file: &[u8]) -> (Vec<Entry>, Vec<RecordingError>) {
    let mut errors = Vec::new();
    let entries = Recording::new(file).entries().filter_map(|item| item.map_err(|it| errors.push(it)).ok());
    (entries.collect(), errors)
}

fn places(errors: &[RecordingError]) -> Vec<(Kind, usize, usize)> {
    let place = |error: &RecordingError| {
        (error.kind(), error.record().unwrap_or(0) as usize, error.offset() as usize)
    };
    errors.iter().map(place).collect()
}

fn write(recorder: &mut Recorder<impl Write>, entry: &Entry) -> io::Result<()> {
    match entry {
        Entry::Packet(record) => recorder.write(record),
        Entry::Ending(ending) => recorder.write_ending(ending),
        _ => panic!("{entry:?}"),
    }
}

fn summed(bytes: &[u8]) -> Vec<u8> {
    [bytes, &blob_id(bytes).to_le_bytes()[..4]].concat()
}

/// A record of a packet that goes to the client at 2225, as the manual lays out format 1.
fn old_record(packet: &[u8]) -> Vec<u8> {
    let head =
        summed(&[&(packet.len() as u32).to_le_bytes()[..], &[0; 8], &hex("b1080000 0000 01 00")].concat());
    [summed(&[&head, packet].concat()), vec![b'\n']].concat()
}

/// A sample with other bytes in the head of its second record, and with checksums to match.
fn edited(mut file: Vec<u8>, offset: usize, bytes: &[u8]) -> Vec<u8> {
    let start = if file[12] == 1 { OLD_ENDS[1] } else { ENDS[1] };
    let record = &mut file[start..];
    record[offset..][..bytes.len()].copy_from_slice(bytes);
    for end in [20, 26] {
        let checksum = blob_id(&record[..end]) as u32;
        record[end..][..4].copy_from_slice(&checksum.to_le_bytes());
    }
    file
}

fn stored(name: &str, bytes: &[u8]) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, bytes).unwrap();
    path
}

/// With `append`, the system lets nothing be written but at the end.
fn open(path: &Path) -> Result<Recorder<io::BufWriter<File>>, RecordingError> {
    Recorder::append(File::options().read(true).write(true).append(cfg!(unix)).open(path).unwrap())
}

fn append(name: &str, before: &[u8], entries: &[Entry]) -> (Result<(), RecordingError>, Vec<u8>) {
    let path = stored(name, before);
    let result = open(&path).map(|mut recorder| {
        entries.iter().for_each(|entry| write(&mut recorder, entry).unwrap());
        recorder.flush().unwrap();
    });
    (result, fs::read(path).unwrap())
}

#[test]
fn the_stored_formats_are_read_and_the_newest_is_written() {
    for (file, entries) in [(old_sample(), old_entries()), (sample(), entries())] {
        assert_eq!(Recording::new(&*file).entries().map(Result::unwrap).collect::<Vec<_>>(), entries);
        let packets = Recording::new(&*file).map(|record| Entry::Packet(record.unwrap()));
        assert!(packets.eq(entries.into_iter().filter(|entry| matches!(entry, Entry::Packet(_)))));
    }

    let mut file = Vec::new();
    let mut recorder = Recorder::new(&mut file).unwrap();
    entries().iter().for_each(|entry| write(&mut recorder, entry).unwrap());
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
    for (sample, ends, entries) in [(sample(), ENDS.to_vec(), entries()), both_formats()] {
        for (len, zeros) in (0..=sample.len()).flat_map(|len| [0, 1, 30, 9000].map(|zeros| (len, zeros))) {
            let file = [&sample[..len], &vec![0; zeros]].concat();
            let whole = ends.iter().filter(|&&end| file.starts_with(&sample[..end])).count();
            let (kept, errors) = read(&file);
            assert_eq!(kept, entries[..whole.saturating_sub(1)], "{len} and {zeros}");
            let offset = whole.checked_sub(1).map_or(0, |last| ends[last]);
            let cut = (whole == 0 || file.len() > offset).then_some((Kind::CutShort, whole, offset));
            assert_eq!(places(&errors), cut.as_slice(), "{len} and {zeros}");
            let after = append("cut.rec", &file, &entries[kept.len()..]).1;
            assert!(after.starts_with(&sample[..offset]), "{len} and {zeros}");
            let (all, errors) = read(&after);
            assert_eq!((&all, errors.len()), (&entries, 0), "{len} and {zeros}");
        }
    }
}

#[test]
fn adding_to_a_file_of_format_1_changes_none_of_its_bytes() {
    assert_eq!(append("old.rec", &old_sample(), &entries()).1, both_formats().0);
}

#[test]
fn a_second_recorder_is_refused_until_the_first_is_dropped() {
    let path = stored("shared.rec", &[]);
    let mut first = open(&path).unwrap();
    write(&mut first, &entries()[0]).unwrap();
    let error = open(&path).unwrap_err();
    assert_eq!((error.kind(), &*error.to_string()), (Kind::InUse, "another recorder is adding to the file"));
    drop(first);
    write(&mut open(&path).unwrap(), &entries()[1]).unwrap();
    assert_eq!(fs::read(path).unwrap(), sample()[..ENDS[2]]);
}

#[test]
fn a_new_connection_gets_a_number_that_the_file_lacks() {
    let path = stored("numbers.rec", &sample());
    let mut recorder = open(&path).unwrap();
    assert_eq!([recorder.next_connection(), recorder.next_connection()], [3, 4]);
    write(&mut recorder, &ending(0, 9, Both, "")).unwrap();
    assert_eq!(recorder.next_connection(), 10);
    for number in [u64::MAX, 1 << 32, (1 << 32) - 1] {
        write(&mut recorder, &ending(0, number, Both, "")).unwrap();
    }
    drop(recorder);
    assert_eq!(open(&path).unwrap().next_connection(), (1 << 32) + 1);
    assert_eq!(open(&stored("numbers.rec", &old_sample())).unwrap().next_connection(), 1);
}

#[test]
fn a_changed_bit_costs_one_record() {
    for (sample, ends, entries) in [(sample(), ENDS.to_vec(), entries()), both_formats()] {
        for (offset, bit) in (ends[0]..sample.len()).flat_map(|offset| (0..8).map(move |bit| (offset, bit))) {
            let mut file = sample.clone();
            file[offset] ^= 1 << bit;
            let number = ends.iter().filter(|&&end| end <= offset).count();
            let (kept, errors) = read(&file);
            assert_eq!(kept, [&entries[..number - 1], &entries[number..]].concat(), "bit {bit} of {offset}");
            assert_eq!(places(&errors), [(Kind::Damaged, number, ends[number - 1])], "bit {bit} of {offset}");
        }
    }
}

#[test]
fn wider_damage_costs_only_the_records_that_it_touches_and_forges_none() {
    let (sample, entries) = (sample(), entries());
    let holes = (ENDS[0]..ENDS[6]).flat_map(|start| [(start, 2, 0xff), (start, 12, 0), (start, 60, 0)]);
    for (start, len, filler) in holes {
        let mut file = sample.clone();
        file[start..start + len].fill(filler);
        let is_whole =
            |&index: &usize| file[ENDS[index]..ENDS[index + 1]] == sample[ENDS[index]..ENDS[index + 1]];
        let whole = Vec::from_iter((0..8).filter(is_whole).map(|index| entries[index].clone()));
        let (kept, errors) = read(&file);
        assert_eq!(kept, whole, "{len} bytes at {start}");
        assert_eq!(errors.is_empty(), file == sample);
        assert!(errors.iter().all(|error| error.kind() == Kind::Damaged), "{errors:?}");
    }
}

#[test]
fn a_record_inside_a_packet_of_format_1_is_never_read() {
    let forgery = old_record(&[b"\n", &old_record(b"\x0a\x54")[..], &hex(FORGERY)].concat());
    let sound = [&old_sample()[..OLD_ENDS[0]], &forgery, &old_sample()[OLD_ENDS[0]..]].concat();
    for offset in OLD_ENDS[0]..OLD_ENDS[0] + forgery.len() {
        let mut file = sound.clone();
        file[offset] ^= 0x55;
        assert_eq!(read(&file).0, old_entries(), "byte {offset}");
    }
    let mut file = sound;
    file[OLD_ENDS[0]..][..24].fill(0xff);
    let (kept, errors) = read(&file);
    assert_eq!((kept.len(), errors.len()), (0, 1));
    assert!(errors[0].to_string().ends_with("in format 1, the records after it cannot be found"));
}

/// A reader that went back, or looked through the rest of the file for each record, would need hours.
#[test]
fn much_damage_is_passed_in_one_reading() {
    let sample = sample();
    let mut torn = sample[ENDS[1]..ENDS[2]].to_vec();
    torn[24..].fill(0);
    let file = [&sample[..ENDS[0]], &torn.repeat(50_000), &vec![0; 1 << 20], &sample[ENDS[0]..]].concat();
    let (kept, errors) = read(&file);
    assert_eq!((kept, errors.len()), (entries(), 50_001));
    let next = file.len() - sample.len() + ENDS[0];
    assert!(errors[50_000].to_string().ends_with(&format!("the next record is at byte {next}")));
}

#[test]
fn other_files_are_refused_and_left_as_they_are() {
    let (mut holed, mut newer, mut unix) = (sample(), sample(), sample());
    holed[70..130].fill(0);
    newer[12] = 3;
    unix.remove(8);
    for (file, kind, message) in [
        (holed, Kind::Damaged, "record 2 at byte 67: the recording is damaged: the checksum is"),
        (edited(sample(), 0, &[1, 0, 0, 4]), Kind::Damaged, "67108865 bytes exceed the limit of 67108864"),
        (edited(sample(), 18, &[0x83]), Kind::Damaged, "the direction is unknown"),
        (edited(sample(), 18, &[1]), Kind::Damaged, "a record of format 1 stands among those of format 2"),
        (edited(sample(), 19, &[2]), Kind::Damaged, "the connection's number is missing"),
        (edited(sample(), 19, &[8]), Kind::Damaged, "the body isn't in half bytes"),
        (edited(sample(), 19, b"\x04....\xff"), Kind::Damaged, "the reason isn't UTF-8"),
        (newer, Kind::UnsupportedFormat, "has format 3, and this release reads only formats 1 to 2"),
        (unix, Kind::NotARecording, "was it copied as text?"),
        (String::from_utf8_lossy(&sample()).as_bytes().into(), Kind::NotARecording, "was it copied as text?"),
        (b"hi".into(), Kind::NotARecording, "the file isn't a recording"),
        ([&[0; 99][..], b"hi"].concat(), Kind::NotARecording, "the file isn't a recording"),
    ] {
        let (result, after) = append("other.rec", &file, &entries());
        let error = result.unwrap_err();
        assert_eq!((error.kind(), after), (kind, file));
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn an_error_of_the_file_is_told_once() {
    let write_only = File::create(stored("write-only.rec", &[])).unwrap();
    let error = Recording::new(write_only).next().unwrap().unwrap_err();
    assert_eq!(error.to_string(), error.io_error().unwrap().to_string());
    assert!(std::error::Error::source(&error).is_none());
}

#[test]
fn what_a_later_release_adds_harms_no_other_record() {
    let file = edited(sample(), 12, &9999_u32.to_le_bytes());
    let (known, errors) = read(&file);
    assert_eq!(known, [&entries()[..1], &entries()[2..]].concat());
    assert_eq!(errors[0].to_string(), "record 2 at byte 67: protocol 9999.1 isn't supported by this release");
    let second = Recording::new(file.as_slice()).with_version(Version::V2168_44).entries().nth(1);
    assert_eq!(second.unwrap().unwrap(), entries()[1]);
    assert_eq!(append("later.rec", &file, &entries()).1, [&file, &sample()[ENDS[0]..]].concat());

    assert_eq!(read(&edited(sample(), 19, &[0xf0])).0, entries());
    assert_eq!(read(&edited(old_sample(), 19, &[0xfe])).0, old_entries());
}

#[test]
fn a_length_that_the_file_does_not_back_allocates_nothing() {
    let file = edited(sample(), 0, &[0, 0, 0, 4]);
    let ((_, errors), usage) = heap::measure(|| read(&file));
    assert_eq!(errors[0].kind(), Kind::CutShort);
    assert!(usage.peak < 16 << 10, "{usage:?}");
}

#[test]
fn a_record_that_the_format_cannot_hold_is_refused() {
    let (large, mut early) =
        (Record::new(Both, Version::V2225, vec![0; (64 << 20) + 1]), Ending::new(Both, ""));
    early.time = UNIX_EPOCH - Duration::from_secs(1);
    let mut file = Vec::new();
    let mut recorder = Recorder::new(&mut file).unwrap().with_tokens(true);
    for entry in [Entry::Packet(large), Entry::Ending(early)] {
        assert_eq!(write(&mut recorder, &entry).unwrap_err().kind(), io::ErrorKind::InvalidInput);
    }
    write(&mut recorder, &entries()[0]).unwrap();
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
    assert!(entries().iter().all(|entry| write(&mut recorder, entry).is_err()));
    assert_eq!(disk.0, sample()[..26]);
}

#[test]
fn memory_stays_flat_over_a_million_packets() {
    let (reader, writer) = io::pipe().unwrap();
    let writing = std::thread::spawn(|| {
        heap::measure(|| {
            let (mut recorder, entry) = (Recorder::new(io::BufWriter::new(writer)).unwrap(), &entries()[1]);
            (0..1_000_000).for_each(|_| write(&mut recorder, entry).unwrap());
        })
    });
    let (count, reading) = heap::measure(|| Recording::new(reader).map(Result::unwrap).count());
    let ((), writing) = writing.join().unwrap();
    assert_eq!(count, 1_000_000);
    assert!(reading.peak.max(writing.peak) < 16 << 10, "{reading:?}, {writing:?}");
}

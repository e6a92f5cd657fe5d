//! Recordings. The input is read as one, and then recorded as a packet, since a fuzzer gets past no checksum.

#![no_main]

use bedrock_packets::recording::{Record, Recorder, Recording, RecordingErrorKind};
use bedrock_packets::{Direction, Version};
use wire_fuzz::{BUDGET, shared, within};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    within(BUDGET + 4 * data.len(), || Recording::new(data).entries().count());

    let [cut, input @ ..] = data else { return };
    let record =
        Record::new(Direction::Both, Version::V2259, shared(input)).with_connection((cut % 2).into());
    let mut file = Vec::new();
    Recorder::new(&mut file).unwrap().write(&record).unwrap();
    let read = Recording::new(&file[..]).next().unwrap().unwrap();
    assert!(read == record || read.is_redacted);

    // With its head gone, a record gives nothing, whatever its packet holds.
    let mut headless = file.clone();
    headless[16..40].fill(0xff);
    assert!(Recording::new(&headless[..]).entries().all(|entry| entry.is_err()));

    file.truncate(file.len() - 1 - usize::from(*cut % 28));
    assert_eq!(Recording::new(&file[..]).next().unwrap().unwrap_err().kind(), RecordingErrorKind::CutShort);
});

//! Recordings. The input is read as one, and then recorded as a packet, since a fuzzer gets past no checksum.

#![no_main]

use bedrock_packets::recording::{Record, Recorder, Recording, RecordingErrorKind};
use bedrock_packets::{Direction, Version};
use wire_fuzz::{BUDGET, shared, within};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    within(BUDGET + 4 * data.len(), || Recording::new(data).count());

    let [cut, input @ ..] = data else { return };
    let (record, mut file) = (Record::new(Direction::Both, Version::V2259, shared(input)), Vec::new());
    Recorder::new(&mut file).unwrap().write(&record).unwrap();
    let read = Recording::new(&file[..]).next().unwrap().unwrap();
    assert!(read == record || read.is_redacted);

    file.truncate(file.len() - 1 - usize::from(*cut % 28));
    assert_eq!(Recording::new(&file[..]).next().unwrap().unwrap_err().kind(), RecordingErrorKind::CutShort);
});

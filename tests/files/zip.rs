//! ZIP, against Python's zipfile.

use serde_json::json;
use wire_core::{Config, to_vec};

use crate::formats::zip::{Archive, Contents};
use crate::programs::read_in_python;
use crate::samples::{decode, sample};

const SAMPLES: [&str; 2] = ["plain.zip", "streamed.zip"];

#[test]
fn an_archive_is_read_and_written_back() {
    for bytes in SAMPLES.map(sample) {
        let archive: Archive<'_> = decode(bytes);
        let [hello, rain, empty] = archive.entries.as_slice() else { panic!("{archive:?}") };
        assert_eq!([hello.name, rain.name, empty.name], [&b"hello.txt"[..], b"poems/rain.txt", b"empty"]);
        assert_eq!(hello.file.read().unwrap().contents, Contents::Stored(b"Hello!"));
        assert!(matches!(rain.file.read().unwrap().contents, Contents::Packed { method: 8, size: 200, .. }));
        assert_eq!(archive.comment, b"An archive");
        assert_eq!(to_vec(&archive).unwrap(), bytes);
    }
}

#[test]
fn a_stored_file_is_checked_on_request() {
    let mut bytes = sample("plain.zip").to_vec();
    let checking = Config::new().with_checking(true);
    checking.decode_slice::<Archive<'_>>(&bytes).unwrap();
    let greeting = bytes.windows(6).position(|text| text == b"Hello!").unwrap();
    bytes[greeting] = b'J';
    Config::new().decode_slice::<Archive<'_>>(&bytes).unwrap();
    assert_eq!(checking.decode_slice::<Archive<'_>>(&bytes).unwrap_err().path(), "Archive.entries[0].totals");
}

#[test]
#[ignore = "needs Python"]
fn fresh_zipfile_reads_an_edited_archive() {
    for bytes in SAMPLES.map(sample) {
        let mut archive: Archive<'_> = decode(bytes);
        archive.entries[0].name = b"a longer name.txt";
        archive.entries[0].file.load().unwrap().contents = Contents::Stored(b"A longer greeting");
        archive.entries.pop();
        let files =
            json!({ "a longer name.txt": "A longer greeting", "poems/rain.txt": "drip drop ".repeat(20) });
        assert_eq!(read_in_python("zip", &archive), files);
    }
}

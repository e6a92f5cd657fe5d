//! tar, against Python's tarfile.

use serde_json::json;
use wire_core::{from_slice, to_vec};

use crate::formats::tar::{Archive, Id, Kind};
use crate::programs::read_in_python;
use crate::samples::{decode, sample};

const SAMPLES: [&str; 2] = ["posix.tar", "gnu.tar"];

#[test]
fn an_archive_is_read() {
    for bytes in SAMPLES.map(sample) {
        let archive: Archive<'_> = decode(bytes);
        let [hello, rain, empty] = archive.entries.as_slice() else { panic!("{archive:?}") };
        assert_eq!((hello.name, hello.kind, hello.contents), (&b"hello.txt"[..], Kind::File, &b"Hello!"[..]));
        assert_eq!(
            (rain.mode, rain.user_id, rain.user, rain.modified),
            (0o644, Id::Number(1000), &b"ada"[..], 1_600_000_000)
        );
        assert_eq!(rain.device, [Id::Blank; 2]);
        assert_eq!((rain.contents, empty.contents), (&*b"drip drop ".repeat(20), &[][..]));
        assert_eq!(to_vec(&archive).unwrap().len(), 7 * 512);
    }
}

#[test]
fn a_damaged_header_is_refused() {
    let mut bytes = sample("posix.tar").to_vec();
    bytes[1024] = b'P';
    assert_eq!(from_slice::<Archive<'_>>(&bytes).unwrap_err().path(), "Archive.entries[1].sum");
}

#[test]
#[ignore = "needs Python"]
fn fresh_tarfile_reads_an_edited_archive() {
    let greeting = "Hello! ".repeat(100);
    for bytes in SAMPLES.map(sample) {
        let mut archive: Archive<'_> = decode(bytes);
        archive.entries[0].contents = greeting.clone().leak().as_bytes();
        let files = json!({ "hello.txt": greeting, "poems/rain.txt": "drip drop ".repeat(20), "empty": "" });
        assert_eq!(read_in_python("tar", &archive), files);
    }
}

//! One file of a large mapped archive costs no more than one of a small archive.

use std::fs;

use memmap2::{Advice, Mmap};
use wire_core::from_slice;
use wire_tests::heap;

use crate::formats::zip::{Archive, Contents};
use crate::programs::Folder;

/// Has zipfile write a greeting between two files of so many zeros, which are holes on the disk.
const WRITE: &str = r#"
import io, sys, zipfile

class Sparse(io.FileIO):
    def write(self, data):
        if data != ZEROS:
            return super().write(data)
        self.seek(len(data), io.SEEK_CUR)
        return len(data)

ZEROS = bytes(1 << 16)
with zipfile.ZipFile(Sparse("large.zip", "w"), "w") as archive:
    for name in ("before", "hello.txt", "after"):
        with archive.open(name, "w") as file:
            for piece in [b"Hello!"] if name == "hello.txt" else [ZEROS] * (int(sys.argv[1]) >> 16):
                file.write(piece)
"#;

/// How many KiB of a mapping the process has touched, with the pages that the kernel maps around each.
fn touched(map: &Mmap) -> usize {
    let mappings = fs::read_to_string("/proc/self/smaps").unwrap();
    let own = mappings.split_once(&format!("{:x}-", map.as_ptr().addr())).unwrap().1;
    own.split_whitespace().skip_while(|&word| word != "Rss:").nth(1).unwrap().parse().unwrap()
}

/// The most heap that reading the greeting takes, and the KiB that it touches.
fn cost(zeros: usize) -> (usize, usize) {
    let folder = Folder::new();
    folder.run("python3", &["-c", WRITE, &zeros.to_string()]);
    let file = fs::File::open(folder.path().join("large.zip")).unwrap();
    // SAFETY: nothing changes the file, which lies in a folder of this test's own.
    let map = unsafe { Mmap::map(&file) }.unwrap();
    map.advise(Advice::Random).unwrap();
    assert!(map.len() > 2 * zeros);

    let ((), used) = heap::measure(|| {
        let archive: Archive<'_> = from_slice(&map).unwrap();
        let entry = archive.entries.iter().find(|entry| entry.name == b"hello.txt").unwrap();
        assert_eq!(entry.file.read().unwrap().contents, Contents::Stored(b"Hello!"));
    });
    (used.peak, touched(&map))
}

#[test]
#[ignore = "needs Python"]
fn fresh_one_file_of_a_gigabyte_costs_one_file() {
    let ((small_heap, _), (heap, kib)) = (cost(1 << 16), cost(1 << 29));
    assert_eq!(heap, small_heap);
    assert!(heap < 4096, "{heap} bytes of heap");
    // The greeting and the directory lie in two pages each at most, which may be huge ones of 2 MiB.
    assert!((1..=4 * 2048).contains(&kib), "{kib} KiB touched");
}

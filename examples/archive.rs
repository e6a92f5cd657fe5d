//! A format that isn't Bedrock's: a big-endian archive, read without copying its names or contents.

use wire_core::{Result, Wire};

#[derive(Wire, Debug, PartialEq)]
#[wire(be, magic(b"ARCH"), magic(1u16))]
struct Archive<'a> {
    /// The count lies apart from its list, so it is a field, which the encoder works out.
    #[wire(computed = files.len())]
    file_count: u16,
    #[wire(len = u8)]
    comment: &'a str,
    #[wire(count = file_count)]
    files: Vec<File<'a>>,
}

#[derive(Wire, Debug, PartialEq)]
struct File<'a> {
    #[wire(len = u8)]
    name: &'a str,
    #[wire(len = u32be)]
    contents: &'a [u8],
}

const BYTES: &[u8] = b"ARCH\0\x01\0\x02\x04demo\
                       \x05a.txt\0\0\0\x05hello\
                       \x05b.bin\0\0\0\x02\xca\xfe";

fn main() -> Result<()> {
    let mut archive: Archive<'_> = wire_core::from_slice(BYTES)?;
    for file in &archive.files {
        println!("{}: {}", file.name, file.contents.escape_ascii());
        assert!(BYTES.as_ptr_range().contains(&file.name.as_ptr()), "names are borrowed");
    }
    assert_eq!(archive.files[0], File { name: "a.txt", contents: b"hello" });
    assert_eq!(wire_core::to_vec(&archive)?, BYTES);

    let error = wire_core::from_slice::<Archive<'_>>(&BYTES[..BYTES.len() - 1]).unwrap_err();
    println!("cut short: {error}");
    assert_eq!(error.to_string(), "Archive.files[1].contents at byte 38: 2 bytes needed, 1 left");

    archive.files.pop();
    assert_eq!(wire_core::to_vec(&archive)?[6..8], [0, 1]);
    Ok(())
}

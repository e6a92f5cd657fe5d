//! tar: blocks of 512 bytes, with numbers in octal digits.
//!
//! GNU's sparse files and its numbers in binary aren't described.

use wire_core::Wire;

#[derive(Wire, Debug, PartialEq)]
pub struct Archive<'a> {
    // Two blocks of zeros end the archive, and many programs write more. The first zero is the terminator.
    #[wire(terminator = 0, temp(zeros: &'a [u8] = &[0; 1023][..], rest, after, advisory))]
    pub entries: Vec<Entry<'a>>,
}

/// A name that is too long for its field lies in the contents of an entry of its own, before this one.
#[derive(Wire, Debug, PartialEq)]
#[wire(align = 512)]
pub struct Entry<'a> {
    #[wire(terminator = 0, pad_to = 100)]
    pub name: &'a [u8],
    #[wire(as(octal, digits = 7), terminator = 0, pad_to = 8)]
    pub mode: u32,
    pub user_id: Id,
    pub group_id: Id,
    #[wire(temp(size: u64 = contents.len(), as(octal, digits = 11), terminator = 0, pad_to = 12))]
    #[wire(as(octal, digits = 11), terminator = 0, pad_to = 12)]
    pub modified: u64,
    #[wire(temp(
        sum: u32,
        checksum(with = sum_of, over = ..=folder),
        as(octal, digits = 6), terminator = 0, pad_to = 8,
    ))]
    pub kind: Kind,
    #[wire(terminator = 0, pad_to = 100)]
    pub link: &'a [u8],
    /// `ustar`, and then three bytes that tell POSIX's format from GNU's.
    pub format: [u8; 8],
    #[wire(terminator = 0, pad_to = 32)]
    pub user: &'a [u8],
    #[wire(terminator = 0, pad_to = 32)]
    pub group: &'a [u8],
    /// A device's major and minor numbers.
    pub device: [Id; 2],
    #[wire(terminator = 0, pad_to = 155)]
    pub folder: &'a [u8],
    #[wire(align = 512, count = size)]
    pub contents: &'a [u8],
}

/// The checksum's own eight bytes count as spaces.
fn sum_of(header: &[u8]) -> u32 {
    header.iter().chain(&[b' '; 8]).map(|&byte| u32::from(byte)).sum()
}

/// Many programs write no digits for a number that means nothing to them.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
#[wire(oneof(in_turn))]
pub enum Id {
    #[wire(magic([0u8; 8]))]
    Blank,
    Number(#[wire(as(octal, digits = 7), terminator = 0, pad_to = 8)] u32),
}

#[derive(Wire, Clone, Copy, Debug, PartialEq)]
#[wire(oneof(tag = u8))]
pub enum Kind {
    #[wire(tag = b'0')]
    File,
    #[wire(tag = b'1')]
    HardLink,
    #[wire(tag = b'2')]
    SymbolicLink,
    #[wire(tag = b'5')]
    Folder,
    #[wire(other)]
    Other(u8),
}

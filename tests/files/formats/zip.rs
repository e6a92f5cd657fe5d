//! ZIP: the last record points to a directory, and each entry of that to a file.
//!
//! A file's own header repeats what its entry says. Readers trust the entry, and programs that write to a stream leave
//! zeros in the copy. So the copies are `advisory` temps, which are written from the entry and not kept.
//!
//! ZIP64 isn't described, so an archive has fewer than 65,536 files and less than 4 GiB.

use wire_core::{Error, ErrorKind, Lazy, Result, Wire};

#[derive(Wire, Clone, Debug)]
#[wire(origin(last = find_end), magic(b"PK\x05\x06"))]
pub struct Archive<'a> {
    // An archive that is split over several disks has their numbers in place of the zeros.
    #[wire(magic([0u8; 4]))]
    #[wire(temp(count_on_disk: u16 = entries.len()), temp(count: u16 = entries.len()))]
    #[wire(temp(size: u32 = size!(entries)), temp(offset: u32 = offset!(entries)))]
    #[wire(at = offset, count = count)]
    pub entries: Vec<Entry<'a>>,
    #[wire(len = u16)]
    pub comment: &'a [u8],
}

/// The last record has 22 bytes, and then a comment of up to 65,535.
pub fn find_end(archive: &[u8]) -> Option<usize> {
    let latest = archive.len().checked_sub(22)?;
    (latest.saturating_sub(0xffff)..=latest).rfind(|&start| archive[start..].starts_with(b"PK\x05\x06"))
}

#[derive(Wire, Clone, Debug)]
#[wire(magic(b"PK\x01\x02"))]
pub struct Entry<'a> {
    pub made_by: u16,
    pub version: u16,
    pub flags: u16,
    // These are `advisory` so that listing an archive reads none of its files.
    #[wire(temp(method: u16 = file.read()?.contents.method(), advisory))]
    pub modified: Time,
    #[wire(temp(totals: Totals = file.read()?.contents.totals()?, advisory))]
    #[wire(temp(name_len: u16 = name.len()), temp(extra_len: u16 = extra.len()))]
    #[wire(temp(comment_len: u16 = comment.len()), reserved = 2)]
    pub internal_attributes: u16,
    pub external_attributes: u32,
    #[wire(temp(offset: u32 = offset!(file)), count = name_len)]
    pub name: &'a [u8],
    #[wire(count = extra_len)]
    pub extra: &'a [u8],
    #[wire(count = comment_len)]
    pub comment: &'a [u8],
    #[wire(at = offset)]
    #[wire(pass(Listed {
        version: *version, flags: *flags, method: *method, modified: *modified, totals: *totals, name,
    }))]
    pub file: Lazy<'a, File<'a>, (Listed<'a>,)>,
}

/// A time and a date as MS-DOS packs them.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub struct Time {
    pub time: u16,
    pub date: u16,
}

#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    pub crc: u32,
    pub packed_size: u32,
    pub size: u32,
}

/// What the directory says of a file.
#[derive(Clone, Copy, Debug)]
pub struct Listed<'a> {
    version: u16,
    flags: u16,
    method: u16,
    modified: Time,
    totals: Totals,
    name: &'a [u8],
}

/// The flag of a file that is followed by its totals.
const STREAMED: u16 = 1 << 3;

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(context(listed: Listed<'a>), magic(b"PK\x03\x04"))]
pub struct File<'a> {
    #[wire(temp(version: u16 = listed.version, advisory), temp(flags: u16 = listed.flags, advisory))]
    #[wire(temp(method: u16 = listed.method, advisory), temp(modified: Time = listed.modified, advisory))]
    #[wire(temp(totals: Totals = if flags & STREAMED == 0 { listed.totals } else { Totals::default() }, advisory))]
    #[wire(temp(name_len: u16 = listed.name.len(), advisory), temp(extra_len: u16 = extra.len()))]
    #[wire(temp(name: &'a [u8] = listed.name, count = name_len, advisory), count = extra_len)]
    pub extra: &'a [u8],
    #[wire(oneof(from = listed.method), pass(listed.totals))]
    #[wire(temp(descriptor: Descriptor = Descriptor(listed.totals), when = flags & STREAMED != 0, after, advisory))]
    pub contents: Contents<'a>,
}

#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(magic(b"PK\x07\x08"))]
struct Descriptor(Totals);

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(oneof(tag = u16), context(totals: Totals))]
pub enum Contents<'a> {
    #[wire(tag = 0)]
    Stored(#[wire(count = totals.packed_size)] &'a [u8]),
    /// Compressed bytes. The CRC and the size are those of what they unpack to.
    #[wire(other)]
    Packed {
        method: u16,
        #[wire(skip, default = totals.crc)]
        crc: u32,
        #[wire(skip, default = totals.size)]
        size: u32,
        #[wire(count = totals.packed_size)]
        bytes: &'a [u8],
    },
}

impl Contents<'_> {
    fn method(&self) -> u16 {
        match *self {
            Self::Stored(_) => 0,
            Self::Packed { method, .. } => method,
        }
    }

    fn totals(&self) -> Result<Totals> {
        let len = |bytes: &[u8]| {
            u32::try_from(bytes.len()).map_err(|_| Error::new(ErrorKind::OutOfRange, "the file needs ZIP64"))
        };
        Ok(match *self {
            Self::Stored(bytes) => {
                Totals { crc: crc32fast::hash(bytes), packed_size: len(bytes)?, size: len(bytes)? }
            }
            Self::Packed { crc, size, bytes, .. } => Totals { crc, packed_size: len(bytes)?, size },
        })
    }
}

//! ZIP in binrw. It doesn't write offsets, so a function lays the archive out.

use std::io::{Cursor, SeekFrom};

use binrw::{BinRead, BinResult, BinWrite, binread, binrw};

use super::zip::find_end;

#[binread]
#[br(little, magic = b"PK\x05\x06\0\0\0\0")]
pub struct Archive {
    #[br(temp)]
    count_on_disk: u16,
    #[br(temp, assert(count == count_on_disk))]
    count: u16,
    #[br(temp, pad_before = 4)]
    offset: u32,
    #[br(temp)]
    comment_len: u16,
    #[br(count = comment_len)]
    comment: Vec<u8>,
    #[br(seek_before = SeekFrom::Start(offset.into()), count = count)]
    entries: Vec<Entry>,
}

/// What a file's own header repeats.
#[derive(BinRead, BinWrite)]
struct Listed {
    version: u16,
    flags: u16,
    method: u16,
    time: u16,
    date: u16,
    crc: u32,
    packed_size: u32,
    size: u32,
}

#[binrw]
#[brw(little, magic = b"PK\x01\x02")]
#[bw(import(new_offset: u32))]
struct Entry {
    made_by: u16,
    listed: Listed,
    #[bw(try_calc = name.len().try_into())]
    name_len: u16,
    #[bw(try_calc = extra.len().try_into())]
    extra_len: u16,
    #[bw(try_calc = comment.len().try_into())]
    comment_len: u16,
    #[brw(pad_before = 2)]
    internal_attributes: u16,
    external_attributes: u32,
    #[bw(map = |_| new_offset)]
    offset: u32,
    #[br(count = name_len)]
    name: Vec<u8>,
    #[br(count = extra_len)]
    extra: Vec<u8>,
    #[br(count = comment_len)]
    comment: Vec<u8>,
}

pub fn read(bytes: &[u8]) -> BinResult<Archive> {
    let mut cursor = Cursor::new(bytes);
    cursor.set_position(find_end(bytes).unwrap() as u64);
    Archive::read(&mut cursor)
}

/// The files are copied from the `source` that the archive was read from.
pub fn write(archive: &Archive, source: &[u8], out: &mut Cursor<&mut Vec<u8>>) -> BinResult<()> {
    let mut offsets = Vec::with_capacity(archive.entries.len());
    for Entry { listed, name, offset, .. } in &archive.entries {
        let header = &source[*offset as usize..];
        let (name_len, extra_len) = <(u16, u16)>::read_le(&mut Cursor::new(&header[26..]))?;
        let later =
            &header[30 + usize::from(name_len)..][..usize::from(extra_len) + listed.packed_size as usize];
        offsets.push(out.position() as u32);
        (b"PK\x03\x04", listed, name.len() as u16, extra_len, name, later).write_le(out)?;
    }
    let (start, count) = (out.position() as u32, offsets.len() as u16);
    for (entry, offset) in archive.entries.iter().zip(offsets) {
        entry.write_args(out, (offset,))?;
    }
    let (size, comment) = (out.position() as u32 - start, &archive.comment);
    (b"PK\x05\x06\0\0\0\0", count, count, size, start, comment.len() as u16, comment).write_le(out)
}

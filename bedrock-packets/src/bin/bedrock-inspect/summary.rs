//! `decode --summary`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io;

use bedrock_packets::PacketInfo;

use crate::console::{BOLD, Console};

/// The count and the bytes for each packet id, and under `None` for those whose header is malformed.
#[derive(Default)]
pub(crate) struct Summary(BTreeMap<Option<u16>, (u64, u64)>);

impl Summary {
    pub(crate) fn add(&mut self, id: Option<u16>, len: usize) {
        let (count, bytes) = self.0.entry(id).or_default();
        *count += 1;
        *bytes += len as u64;
    }

    pub(crate) fn print(self, console: &mut Console) -> io::Result<()> {
        let mut rows = Vec::from_iter(self.0);
        rows.sort_by_key(|&(_, (_, bytes))| Reverse(bytes));
        let heading =
            console.paint(BOLD, format_args!("{:>10} {:>13} {:>5}  packet", "count", "bytes", "id"));
        writeln!(console, "{heading}")?;
        for &(id, (count, bytes)) in &rows {
            let name =
                id.map_or("(no header)", |id| PacketInfo::by_id(id).map_or("(unknown)", PacketInfo::name));
            let id = id.map(|id| id.to_string()).unwrap_or_default();
            writeln!(console, "{count:10} {bytes:13} {id:>5}  {name}")?;
        }
        let count: u64 = rows.iter().map(|(_, (count, _))| count).sum();
        let bytes: u64 = rows.iter().map(|(_, (_, bytes))| bytes).sum();
        writeln!(console, "{count:10} {bytes:13}        in all")
    }
}

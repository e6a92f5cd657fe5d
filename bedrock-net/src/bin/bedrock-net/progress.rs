//! Shows how far a player's download of resource packs has come.

use bedrock_net::Batch;
use bedrock_net::bedrock_packets::pack::{ResourcePackChunkData, ResourcePackDataInfo};
use bedrock_net::bedrock_packets::{Codec, PacketType};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const TEMPLATE: &str = "pack {msg} {wide_bar} {bytes}/{total_bytes}";
/// The length of a UUID and a version.
const MAX_NAME: usize = 44;

/// One bar for all the packs that have been announced and are yet to pass. indicatif draws it on stderr, and only if that
/// is a terminal.
#[derive(Default)]
pub(crate) struct PackProgress(Option<ProgressBar>);

impl PackProgress {
    /// Takes note of a batch from the server. A packet that doesn't decode is for the player to judge.
    pub(crate) fn see(&mut self, batch: &Batch, codec: &Codec) {
        for raw in batch.clone().flatten() {
            if raw.id() == ResourcePackDataInfo::ID
                && let Ok(pack) = codec.decode_raw_as::<ResourcePackDataInfo>(&raw)
            {
                self.0.get_or_insert_with(|| new_bar(&pack.pack)).inc_length(pack.size);
            } else if raw.id() == ResourcePackChunkData::ID
                && let Ok(chunk) = codec.decode_raw_as::<ResourcePackChunkData>(&raw)
                && let Some(bar) = &self.0
            {
                bar.set_message(as_text(&chunk.pack));
                bar.inc(chunk.data.len() as u64);
                self.0.take_if(|bar| Some(bar.position()) >= bar.length());
            }
        }
    }
}

/// Once dropped, it stays on the screen as it is, so a download that broke off doesn't look complete.
fn new_bar(name: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(TEMPLATE).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(0).with_style(style).with_message(as_text(name)).with_finish(ProgressFinish::Abandon)
}

/// The name is the server's own, so its control characters are escaped.
fn as_text(name: &str) -> String {
    name.escape_debug().take(MAX_NAME).collect()
}

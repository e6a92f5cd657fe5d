//! Makes a doctest of every Rust sample in the manual. The pages that use bedrock-net are in `tests/net/lib.rs`.

macro_rules! pages {
    ($($module:ident: $path:literal,)*) => {$(
        #[doc = include_str!($path)]
        mod $module {}
    )*};
}

pages! {
    architecture: "../../docs/architecture.md",
    bincode_and_postcard: "../../wire-core/docs/bincode-and-postcard.md",
    binrw_and_deku: "../../wire-core/docs/binrw-and-deku.md",
    connections: "../../bedrock-packets/docs/connections.md",
    custom_packets: "../../bedrock-packets/docs/custom-packets.md",
    guide: "../../bedrock-packets/docs/guide.md",
    hand_written: "../../wire-core/docs/hand-written.md",
    inspector: "../../bedrock-packets/docs/inspector.md",
    limits: "../../wire-core/docs/limits.md",
    packets: "../../bedrock-packets/docs/packets.md",
    performance: "../../docs/performance.md",
    recordings: "../../bedrock-packets/docs/recordings.md",
    streams: "../../wire-core/docs/streams.md",
    versions: "../../bedrock-packets/docs/versions.md",
}

mod readmes {
    pages! {
        bedrock_packets: "../../bedrock-packets/README.md",
        wire_core: "../../wire-core/README.md",
        wire_derive: "../../wire-derive/README.md",
    }
}

/// The samples as the last release had them. One may be deleted only if CHANGELOG.md names the break, and none is edited.
mod release {
    pages! {
        attributes: "../release/manual/attributes.md",
        connections: "../release/manual/connections.md",
        custom_packets: "../release/manual/custom-packets.md",
        hand_written: "../release/manual/hand-written.md",
        inspector: "../release/manual/inspector.md",
        limits: "../release/manual/limits.md",
        packets: "../release/manual/packets.md",
        recordings: "../release/manual/recordings.md",
        servers: "../release/manual/servers.md",
        streams: "../release/manual/streams.md",
        versions: "../release/manual/versions.md",
    }
}

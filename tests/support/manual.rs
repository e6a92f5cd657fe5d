//! Makes a doctest of every Rust sample in the README and the manual.

macro_rules! pages {
    ($($module:ident: $path:literal,)*) => {$(
        #[doc = include_str!($path)]
        mod $module {}
    )*};
}

pages! {
    architecture: "../../docs/architecture.md",
    binrw_and_deku: "../../docs/binrw-and-deku.md",
    connections: "../../docs/connections.md",
    custom_packets: "../../docs/custom-packets.md",
    hand_written: "../../docs/hand-written.md",
    inspector: "../../docs/inspector.md",
    limits: "../../docs/limits.md",
    packets: "../../docs/packets.md",
    performance: "../../docs/performance.md",
    recordings: "../../docs/recordings.md",
    servers: "../../docs/servers.md",
    streams: "../../docs/streams.md",
    versions: "../../docs/versions.md",
}

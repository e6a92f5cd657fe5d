//! Makes a doctest of every Rust sample in the README and the manual.

macro_rules! pages {
    ($($module:ident: $path:literal,)*) => {$(
        #[doc = include_str!($path)]
        mod $module {}
    )*};
}

pages! {
    readme: "../../README.md",
    architecture: "../../docs/architecture.md",
    connections: "../../docs/connections.md",
    custom_packets: "../../docs/custom-packets.md",
    inspector: "../../docs/inspector.md",
    limits: "../../docs/limits.md",
    packets: "../../docs/packets.md",
    performance: "../../docs/performance.md",
    versions: "../../docs/versions.md",
}

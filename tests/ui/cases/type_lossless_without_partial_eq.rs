use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Mode {
    #[wire(tag = 0)]
    Off,
}

#[derive(Wire)]
struct Packet {
    #[wire(since = 2, lossless, default = Mode::Off)]
    mode: Mode,
}

fn main() {}

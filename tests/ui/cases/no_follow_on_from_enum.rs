use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Mode {
    Off,
}

#[derive(Wire)]
struct Packet {
    #[wire(oneof(tag = string))]
    named: Mode,
    #[wire(oneof(tag = varuint))]
    numbered: Mode,
}

fn main() {
    wire_core::from_slice::<Packet>(&[]).unwrap();
}

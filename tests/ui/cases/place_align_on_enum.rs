use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u8), align = 4)]
enum Kind {
    Off = 0,
}

fn main() {}

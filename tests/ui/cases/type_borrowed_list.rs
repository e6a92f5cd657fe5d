use wire_core::Wire;

#[derive(Wire)]
struct Packet<'a> {
    ids: &'a [u32],
}

fn main() {}

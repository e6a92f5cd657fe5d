use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(each(varuint))]
    speeds: Vec<f32>,
}

fn main() {}

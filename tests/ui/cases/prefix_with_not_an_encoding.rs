use wire_core::Wire;

struct Der;

#[derive(Wire)]
struct Frame {
    #[wire(len(with = Der))]
    name: String,
}

fn main() {}

use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(computed = name.len())]
    label: String,
    name: String,
}

fn main() {}

use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(via = u32)]
    length: std::time::Duration,
}

fn main() {}

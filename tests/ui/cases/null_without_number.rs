use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(null = 0)]
    scale: Option<f32>,
}

fn main() {}

use wire_core::Wire;

#[derive(Wire)]
union Either {
    int: u32,
    float: f32,
}

fn main() {}

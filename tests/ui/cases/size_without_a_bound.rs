use wire_core::Wire;

#[derive(Wire)]
struct Name(#[wire(terminator = 0)] String);

fn main() {
    let _ = [0_u8; wire_core::fixed_size::<Name>()];
    let _ = [0_u8; wire_core::max_size::<Name>()];
}

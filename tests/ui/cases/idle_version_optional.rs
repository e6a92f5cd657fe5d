use wire_core::Wire;

#[derive(Wire)]
#[wire(version_optional)]
struct Save(u8);

fn main() {}

use wire_core::Wire;

#[derive(Wire)]
#[wire(context(width: u8))]
struct Row(#[wire(count = width)] Vec<u8>);

fn main() {
    let _ = wire_core::from_slice::<Row>(&[]);
    let _ = wire_core::inspect::Inspector::of::<Row>(&wire_core::Config::new());
}

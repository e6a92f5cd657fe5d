use wire_core::Wire;

#[derive(Wire, Default)]
#[wire(setters)]
struct Inner<'a, T> {
    #[wire(varunit)]
    id: u32,
    name: &'a str,
    value: T,
}

#[derive(Wire)]
struct Outer<'a> {
    inners: Vec<Inner<'a, u8>>,
}

fn main() {
    let bytes = wire_core::to_vec(&Inner::<u8>::default().with_id(1)).unwrap();
    wire_core::from_slice::<Outer>(&bytes).unwrap();
}

use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Uneven {
    #[wire(tag = 0)]
    Short(#[wire(bits = 3)] u8),
    #[wire(tag = 1)]
    Long(#[wire(bits = 8)] u8),
}

#[derive(Wire)]
#[wire(bits = 3, sized = u8)]
struct Wide(#[wire(bits = 3)] u8);

#[derive(Wire)]
struct Deep(#[wire(each(each(bits = 4)))] Vec<Vec<u8>>, #[wire(bits = 8, be)] u8);

fn main() {}

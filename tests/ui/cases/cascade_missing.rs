use wire_core::Wire;

#[derive(Wire)]
struct Inner(u16);

#[derive(Wire)]
struct Middle(u8, Vec<Inner>);

#[derive(Wire)]
#[wire(be)]
struct Outer(Inner);

#[derive(Wire)]
#[wire(be)]
struct Deep(#[wire(optional)] Option<Box<Middle>>);

#[derive(Wire)]
struct Marked {
    is_big: bool,
    #[wire(big_if = *is_big)]
    inner: Inner,
}

fn main() {}

use wire_core::Wire;

#[derive(Wire)]
struct Inner(u16);

#[derive(Wire)]
#[wire(be)]
struct Outer<T>(T);

fn main() {
    let _ = wire_core::to_vec(&Outer(Inner(1)));
}

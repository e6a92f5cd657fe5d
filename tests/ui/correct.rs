//! `cases/cascade_missing_for_a_parameter.rs`, with the advice of its error taken.

use wire_core::Wire;

#[derive(Wire)]
struct Inner(u16);

#[derive(Wire)]
#[wire(be, cascade)]
struct Outer<T>(T);

fn main() {
    assert_eq!(wire_core::to_vec(&Outer(Inner(1))).unwrap(), [0, 1]);
}

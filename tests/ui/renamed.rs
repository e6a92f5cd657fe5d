//! The derive in a crate that knows wire-core as `codec`, and where `wire_core` is something else.

extern crate core as wire_core;
extern crate wire_core as codec;

#[test]
fn by_the_crate_key() {
    #[derive(codec::Wire)]
    #[wire(crate = codec)]
    struct Id(#[wire(varuint)] u32);

    assert_eq!(codec::to_vec(&Id(300)).unwrap(), [0xac, 2]);
}

#[test]
fn by_an_import() {
    use codec as wire_core;

    #[derive(wire_core::Wire)]
    struct Id(#[wire(varuint)] u32);

    assert_eq!(wire_core::to_vec(&Id(300)).unwrap(), [0xac, 2]);
}

//! Large and deep values on the 2 MiB that a spawned thread has, in a debug build too.

use std::rc::Rc;
use std::sync::Arc;

use wire_core::ErrorKind::LimitExceeded;
use wire_core::{Config, Decode, Limits, List, Wire, from_slice};

use crate::expect::{PLAIN, STRICT};

fn on_a_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

/// Both decoders must refuse `level` repeated without end.
#[track_caller]
fn too_deep<T: for<'de> Decode<'de>>(level: &'static [u8]) {
    on_a_small_stack(|| {
        let input = level.repeat(200_000);
        for config in [PLAIN, STRICT] {
            let error = config.decode_slice::<T>(&input).map(drop).unwrap_err();
            assert!(error.kind() == LimitExceeded && error.message().contains("depth limit"), "{error}");
        }
    });
}

#[test]
fn a_boxed_array_never_lies_on_the_stack() {
    const LEN: usize = 1 << 19;
    on_a_small_stack(|| {
        let input: Vec<u8> = (0..LEN).map(|index| (index % 251) as u8).collect();
        assert!(from_slice::<Box<[u8; LEN]>>(&input).unwrap()[..] == input);
        assert!(from_slice::<Rc<[u8; LEN]>>(&input).unwrap()[..] == input);
        assert!(from_slice::<Arc<[[u8; 512]; 1024]>>(&input).unwrap().as_flattened() == input);
        let error = from_slice::<Box<[u8; LEN]>>(&input[1..]).unwrap_err();
        assert_eq!(error.to_string(), "[524287] at byte 524287: 1 byte needed, 0 left");
    });
}

#[derive(Wire)]
struct Node<const N: usize> {
    children: Vec<Self>,
    cells: [u16; N],
}

#[test]
fn large_structs_meet_the_depth_limit_sooner() {
    too_deep::<Node<240>>(&[1]);
    too_deep::<Node<490>>(&[1]);
    too_deep::<Node<1000>>(&[1]);
    too_deep::<Node<4096>>(&[1]);
    too_deep::<Node<16_000>>(&[1]);
    on_a_small_stack(|| assert!(from_slice::<Node<4096>>(&[1; 130]).is_err()));
}

#[test]
fn so_do_large_values_behind_any_pointer_or_list() {
    #[derive(Wire)]
    struct Boxed(#[wire(optional)] Option<Box<Self>>, [u8; 1000]);
    #[derive(Wire)]
    struct Shared(#[wire(optional)] Option<Rc<Self>>, [u8; 4000]);
    #[derive(Wire)]
    struct Outer(#[wire(optional, sized = u8)] Option<[u8; 1]>, List<Inner>);
    #[derive(Wire)]
    struct Inner(#[wire(optional)] Option<Node<0>>, Vec<Outer>, [u8; 900]);

    too_deep::<Boxed>(&[1]);
    too_deep::<Shared>(&[1]);
    too_deep::<Outer>(&[0, 1]);
}

#[test]
fn so_do_large_values_in_maps_and_in_several_wrappers() {
    #[derive(Wire)]
    struct Map(std::collections::BTreeMap<u8, Self>, [u8; 2000]);
    #[derive(Wire)]
    struct Outer(#[wire(optional)] Option<Middle>);
    #[derive(Wire)]
    struct Middle(Inner);
    #[derive(Wire)]
    struct Inner(Vec<Outer>, [u8; 990]);

    too_deep::<Map>(&[1]);
    too_deep::<Outer>(&[1]);
}

#[test]
fn so_do_large_enums_with_many_variants() {
    macro_rules! expression {
        ($($variant:ident $tag:literal)*) => {
            #[derive(Wire)]
            #[wire(oneof(tag = u8))]
            enum Expression<const N: usize> {
                #[wire(tag = 0)]
                Empty,
                $(#[wire(tag = $tag)] $variant(Vec<Self>, [u8; N]),)*
            }
        };
    }
    expression!(A 1 B 2 C 3 D 4 E 5 F 6 G 7 H 8 I 9 J 10 K 11 L 12 M 13 N 14 O 15 P 16);

    too_deep::<Expression<470>>(&[1]);
    too_deep::<Expression<980>>(&[1]);
    too_deep::<Expression<1024>>(&[1]);
}

#[test]
fn the_error_says_what_a_level_costs_and_a_higher_limit_allows_more() {
    let nested = |depth| [vec![1; depth], vec![0; 1 + 8192 * (depth + 1)]].concat();
    let decode = |limit, depth| {
        let config = Config::new().with_limits(Limits::new().with_depth(limit));
        config.decode_slice::<Node<4096>>(&nested(depth)).map(drop)
    };
    decode(18, 2).unwrap();
    let error = decode(18, 3).unwrap_err();
    assert_eq!(
        error.message(),
        "nesting of 35 exceeds the depth limit of 18; a value of 8216 bytes takes 17 levels"
    );
    decode(35, 3).unwrap();
}

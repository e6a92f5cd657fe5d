//! `flags(..)`.

use wire_core::ErrorKind::{OutOfRange, UnknownValue};
use wire_core::Wire;

use crate::expect::{PLAIN, STRICT, exact, exact_at, unreadable, unwritable};

#[derive(Wire, Clone, Copy, Debug, PartialEq)]
#[wire(flags(varuint))]
struct Access(u16);

bitflags::bitflags! {
    impl Access: u16 {
        const READ = 1;
        const WRITE = 1 << 7;
    }
}

wire_core::bitflags::bitflags! {
    #[derive(Wire, Clone, Copy, Debug, PartialEq)]
    #[wire(flags(u16be))]
    struct Sides: u32 {
        const UP = 1;
        const FAR = 1 << 16;
    }
}

#[test]
fn both_forms_of_bitflags_work() {
    exact_at(STRICT, &(Access::READ | Access::WRITE, Access::empty(), Sides::UP), "8101 00 0001");
}

#[test]
fn unknown_bits_are_kept_unless_strict() {
    exact(&Access::from_bits_retain(7), "07");
    unreadable::<Access>(STRICT, "07", UnknownValue, "Access at byte 0: unknown flag bits 0x6");
}

#[test]
fn no_bit_is_dropped() {
    unreadable::<Access>(PLAIN, "808004", OutOfRange, "Access at byte 0: the value 65536 doesn't fit in u16");
    unwritable(PLAIN, &Sides::FAR, OutOfRange, "Sides at byte 0: the value 65536 doesn't fit in u16");
}

//! Two seeded properties of types that combine the keys: what is written reads back as the manual says, and a
//! stream gives what a slice gives.

/// Both properties for each type, as tests in a module. The flag says whether a stream of the type must end
/// before a value is known to be whole.
macro_rules! properties {
    ($($name:ident: $ty:ty, waits = $waits:literal;)*) => {$(
        mod $name {
            use super::*;

            #[test]
            fn reads_back_as_the_manual_says() {
                crate::combined::round_trip::check::<$ty>();
            }

            #[test]
            fn streams_as_a_slice_reads() {
                crate::combined::pieces::check_values::<$ty>($waits);
            }
        }
    )*};
}

mod dice;
mod endings;
mod expressions;
mod files;
mod forms;
mod parts;
mod pieces;
mod round_trip;
mod shapes;

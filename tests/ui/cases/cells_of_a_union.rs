//! The hidden macro that proves a struct to be plain bytes must refuse a union, whose bytes may be uninitialized.

use wire_core::__private::{Cells, Little};

union Either {
    number: u32,
    nothing: (),
}

impl Either {
    fn cells() -> Option<Cells<Self>> {
        wire_core::__cells_of_struct!(number = <u32 as wire_core::Encode>::__cells::<Little>())
    }
}

fn main() {}

//! The packets, against vectors and real bytes.

mod allocations;
mod construction;
mod field_cases;
mod mutation;
mod round_trip;
#[cfg(feature = "inspect")]
mod values;
mod versions;

use wire_tests::heap;

#[global_allocator]
static HEAP: heap::Counting = heap::Counting;

//! The packets, against vectors and real bytes.

mod actor_data;
mod allocations;
mod bounds;
mod construction;
mod custom;
mod defaults;
mod directions;
mod field_cases;
mod ids;
mod mutation;
mod no_version;
mod round_trip;
mod rule_cases;
mod secrets;
mod shields;
mod translation;
mod values;
mod versions;

use wire_tests::heap;

#[global_allocator]
static HEAP: heap::Counting = heap::Counting;

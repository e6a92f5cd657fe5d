//! The derive and its encodings. Its diagnostics are tested in `tests/ui`.

mod bits;
mod bounds;
mod buffers;
mod bulk;
mod byte_order;
mod cells;
mod combined;
mod computed;
mod conditions;
mod constants;
mod context;
mod conversions;
mod endings;
mod enums;
mod errors;
mod expect;
mod extras;
mod fixed_names;
mod flags;
mod functions;
mod generics;
mod hand_written;
mod hygiene;
mod in_place;
mod inline;
mod layers;
mod lengths;
mod lent_contexts;
mod limits;
mod lints;
mod names;
mod nested_bits;
mod numbers;
mod offsets;
mod properties;
mod read_back;
mod sequences;
mod serde_formats;
mod sizes;
mod slices;
mod stack;
mod streams;
mod structs;
mod tags;
mod text;
mod tolerance;
mod turns;
mod versions;
mod visit;

use wire_tests::heap;

#[global_allocator]
static HEAP: heap::Counting = heap::Counting;

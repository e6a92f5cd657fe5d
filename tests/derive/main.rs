//! The derive and its encodings. Its diagnostics are tested in `tests/ui`.

mod buffers;
mod conditions;
mod constants;
mod endings;
mod enums;
mod errors;
mod expect;
mod fixed_names;
mod flags;
mod generics;
mod hygiene;
mod in_place;
mod inline;
mod limits;
mod lints;
mod numbers;
mod properties;
mod sequences;
mod stack;
mod structs;
mod tolerance;
mod versions;

use wire_tests::heap;

#[global_allocator]
static HEAP: heap::Counting = heap::Counting;

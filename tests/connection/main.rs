//! Batches and login.

mod batch;
mod defaults;
mod encryption;
mod forwarding;
mod identities;
mod limits;
mod login;
mod memory;
mod noise;
mod offers;
mod oracle;
mod proxy_keys;
mod refusals;
mod tokens;
mod versions;

use wire_tests::heap;

#[global_allocator]
static HEAP: heap::Counting = heap::Counting;

use std::cell::{Cell, RefCell};
use std::panic::AssertUnwindSafe;
use std::rc::Rc;

use wire_core::Wire;

#[derive(Wire)]
#[wire(context(total: &Cell<u8>))]
struct Counted(#[wire(count = total.replace(0))] Vec<u8>);

struct State {
    names: RefCell<Vec<String>>,
}

#[derive(Wire)]
#[wire(context(state: &State))]
struct Nested(#[wire(count = state.names.take().len())] Vec<u8>);

#[derive(Wire)]
#[wire(context(total: &'static Cell<u8>))]
struct Leaked(#[wire(count = total.replace(0))] Vec<u8>);

// These compile.
#[derive(Wire)]
#[wire(context(names: &[Rc<str>]))]
struct Shared(#[wire(count = names.len())] Vec<u8>);

#[derive(Wire)]
#[wire(context(total: &AssertUnwindSafe<Cell<u8>>))]
struct Unchanged(#[wire(count = total.get())] Vec<u8>);

#[derive(Wire)]
#[wire(context(width: &(dyn Fn() -> u8 + Sync)))]
struct Asked(#[wire(count = (*width)())] Vec<u8>);

fn main() {}

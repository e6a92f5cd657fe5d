//! The forms of whole files: offsets, reserved bytes, text, variants that are tried in turn, and types in runs of bits.

mod bad_input;
mod bits;
mod contexts;
mod fields;
mod offsets;
mod origins;
mod pages;
mod text;
mod turns;

use wire_core::inspect::Inspector;
use wire_core::{Config, Wire, json};
use wire_tests::hex;

fn dump<T: Wire>(bytes: &str) -> String {
    Inspector::of::<T>(&Config::new()).dump(&hex(bytes)).to_string()
}

#[track_caller]
fn to_json<T: Wire>(bytes: &str) -> String {
    Inspector::of::<T>(&Config::new()).to_value(&hex(bytes)).unwrap().to_string()
}

/// Checks that `text` makes the bytes.
#[track_caller]
fn writes<T: Wire>(text: &str, bytes: &str) {
    let config = Config::new();
    let value = json::parse(text, config.limits()).unwrap();
    assert_eq!(Inspector::of::<T>(&config).to_bytes(&value).unwrap(), hex(bytes));
}

/// Checks that the bytes print as `text`, and that both `text` and the encoder give them back.
#[track_caller]
fn both_ways<T: Wire>(bytes: &str, text: &str) {
    assert_eq!(to_json::<T>(bytes), text);
    writes::<T>(text, bytes);
    assert_eq!(wire_core::to_vec(&wire_core::from_slice::<T>(&hex(bytes)).unwrap()).unwrap(), hex(bytes));
}

#[track_caller]
fn refusal<T: Wire>(text: &str) -> String {
    json::from_str::<T>(text, &Config::new()).map(drop).unwrap_err().to_string()
}

//! Shows what is inside packets.

fn main() {}

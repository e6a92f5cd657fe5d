//! Each file in `cases` has a mistake, and beside it what the compiler says.
//!
//! After changing a message, run this with `TRYBUILD=overwrite` and read the difference.

#[test]
fn diagnostics() {
    trybuild::TestCases::new().compile_fail("cases/*.rs");
}

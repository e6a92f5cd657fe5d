//! Each file in `cases` has a mistake, and beside it what the compiler says.
//!
//! After changing a message, run this with `TRYBUILD=overwrite` and read the difference.

#[test]
fn diagnostics() {
    let cases = trybuild::TestCases::new();
    // With one program that passes, trybuild builds every case. It would otherwise only check them, and a mistake in
    // the argument of a generic type shows only in a build.
    cases.pass("correct.rs");
    cases.compile_fail("cases/*.rs");
}

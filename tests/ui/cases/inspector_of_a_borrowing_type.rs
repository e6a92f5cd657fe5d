use wire_core::Wire;
use wire_core::inspect::Inspector;

#[derive(Wire)]
struct Name<'a>(&'a str);

fn main() {
    let _ = Inspector::of::<Name<'_>>(&wire_core::Config::new());
}

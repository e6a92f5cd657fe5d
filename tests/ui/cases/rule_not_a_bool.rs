use wire_core::Wire;

#[derive(Wire)]
struct Name {
    #[wire(rule = text.len())]
    text: String,
}

fn main() {}

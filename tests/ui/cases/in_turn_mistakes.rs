use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(in_turn))]
enum Token {
    Nothing,
    #[wire(tag = 1)]
    Tagged(u8),
    #[wire(when = *level == 1)]
    Guarded { level: u8 },
    #[wire(other)]
    Other(u8),
}

#[derive(Wire)]
struct Holder(#[wire(oneof(in_turn))] Token);

fn main() {}

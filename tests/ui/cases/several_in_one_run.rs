use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u8), seters)]
enum Mode {
    #[wire(tag = 1)]
    Off,
    #[wire(tag = 1)]
    On(#[wire(varunt)] u32, #[wire(since = 3, until = 2)] u8),
    Auto {
        #[wire(le, be)]
        level: u16,
    },
}

fn main() {}

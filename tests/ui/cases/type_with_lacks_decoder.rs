use wire_core::encoding::EncodeAs;
use wire_core::{Result, Wire, Writer};

struct Degrees;

impl EncodeAs<f32> for Degrees {
    fn encode(value: &f32, writer: &mut Writer<'_>) -> Result<()> {
        writer.write(value)
    }
}

#[derive(Wire)]
struct Packet {
    #[wire(each(with = Degrees))]
    yaws: Vec<f32>,
}

fn main() {}

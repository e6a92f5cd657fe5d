use wire_core::encoding::{DecodeAs, EncodeAs};
use wire_core::{Reader, Result, Wire, Writer};

struct Degrees;

impl EncodeAs<f32> for Degrees {
    fn encode(value: &f32, writer: &mut Writer<'_>) -> Result<()> {
        writer.write(value)
    }
}

impl DecodeAs<'_, f32> for Degrees {
    fn decode(reader: &mut Reader<'_>) -> Result<f32> {
        reader.read()
    }
}

#[derive(Wire)]
struct Packet {
    #[wire(with = Degrees)]
    yaw: f32,
}

fn main() {}

use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(rule = self.kind > 0)]
    kind: u8,
    #[wire(rule = size!(body) < 9)]
    flags: u8,
    #[wire(rule = count > 0)]
    first: u8,
    #[wire(computed = body.len())]
    count: u8,
    #[wire(computed = size!(body))]
    size: u8,
    #[wire(count = count, rule = size > 0)]
    body: Vec<u8>,
}

fn main() {}

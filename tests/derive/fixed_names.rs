//! The names that the crate promises, used with no import and no other derive.

#[derive(wire_core::Wire)]
struct Hello {
    #[wire(varuint)]
    id: u32,
    #[wire(optional)]
    name: Option<String>,
    body: Body,
}

#[derive(wire_core::Wire)]
#[wire(oneof(tag = u32))]
enum Body {
    #[wire(tag = 0)]
    Ping,
    #[wire(tag = 7)]
    Move { x: f32 },
}

#[test]
fn one_dependency_is_enough() -> wire_core::Result<()> {
    let hello = Hello { id: 300, name: None, body: Body::Move { x: -2.0 } };
    let bytes: Vec<u8> = wire_core::to_vec(&hello)?;
    assert_eq!(bytes, [0xac, 2, 0, 7, 0, 0, 0, 0, 0, 0, 0xc0]);
    let hello: Hello = wire_core::from_slice(&bytes)?;
    assert!(matches!(hello, Hello { id: 300, name: None, body: Body::Move { x: -2.0 } }));

    let hello: Hello = wire_core::from_slice(&[1, 1, 1, b'a', 0, 0, 0, 0])?;
    assert!(matches!((hello.name.as_deref(), hello.body), (Some("a"), Body::Ping)));
    assert!(wire_core::from_slice::<Hello>(&[1, 0, 0, 0, 0, 0, 0]).is_err());
    Ok(())
}

#[derive(wire_core::Wire)]
#[wire(be, magic(0xcafeu16))]
struct Frame {
    #[wire(bits = 4)]
    version: u8,
    #[wire(bits = 11)]
    channel: u16,
    #[wire(bits = 1)]
    urgent: bool,
    #[wire(as = u24be)]
    length: u32,
    source: core::net::Ipv4Addr,
    #[wire(terminator = 0)]
    name: String,
    #[wire(sized(u16, plus = 2), rest)]
    note: String,
    kind: u8,
    #[wire(size = *length, oneof(from = *kind))]
    body: Payload,
}

#[derive(wire_core::Wire)]
#[wire(le, oneof(tag = u8))]
enum Payload {
    #[wire(tag = 7)]
    Level(u16),
}

#[test]
fn a_frame_of_any_format() -> wire_core::Result<()> {
    let bytes = wire_tests::hex("cafe 1007 000002 0a000001 6100 0004 6869 07 0201");
    let frame: Frame = wire_core::from_slice(&bytes)?;
    assert!(matches!(
        frame,
        Frame { version: 1, channel: 3, urgent: true, body: Payload::Level(0x0102), .. }
    ));
    assert_eq!((frame.source.octets(), frame.name.as_str(), frame.note.as_str()), ([10, 0, 0, 1], "a", "hi"));
    assert_eq!(wire_core::to_vec(&frame)?, bytes);

    let size: usize = wire_core::encoded_len(&frame)?;
    assert_eq!(size, 20);
    let more: Option<usize> = wire_core::from_slice::<Frame>(&bytes[..18]).err().unwrap().needed();
    assert_eq!(more, Some(2));
    Ok(())
}

#[derive(wire_core::Wire)]
struct Inner(u16);

#[derive(wire_core::Wire)]
#[wire(be, cascade)]
struct Header {
    inner: Inner,
    #[wire(as = u48)]
    stamp: u64,
    #[wire(range = 1..=6)]
    sides: u8,
    #[wire(rule = n % 2 == 0)]
    n: u8,
    #[wire(skip, default = n / 2)]
    half: u8,
    #[wire(terminator = 0, pad_to = 8)]
    name: String,
}

#[derive(wire_core::Wire)]
#[wire(advisory)]
struct Loose(#[wire(range = 1..=6)] u8);

#[derive(wire_core::Wire)]
#[wire(oneof(tag = u8))]
enum Report {
    #[wire(tag = 3 | 0x20..=0x22)]
    Known(u8, u16),
}

#[test]
fn orders_bounds_and_alternatives() -> wire_core::Result<()> {
    let mut bytes = wire_tests::hex("0001 010203040506 06 08 425249434b353132").to_vec();
    let header: Header = wire_core::from_slice(&bytes)?;
    assert!(matches!(header, Header { inner: Inner(1), stamp: 0x0102_0304_0506, sides: 6, half: 4, .. }));
    assert_eq!((header.name.as_str(), wire_core::to_vec(&header)?), ("BRICK512", bytes.clone()));
    assert!(wire_core::to_vec(&Header { n: 7, ..header }).is_err());
    bytes[8] = 7;
    assert!(wire_core::from_slice::<Header>(&bytes).is_err());

    assert_eq!(wire_core::to_vec(&Loose(9))?, [9]);
    assert!(wire_core::Config::new().check(&Loose(9)).is_err());
    assert!(matches!(wire_core::from_slice(&[0x21, 7, 0])?, Report::Known(0x21, 7)));
    assert_eq!(wire_core::to_vec(&Report::Known(3, 7))?, [3, 7, 0]);
    Ok(())
}

#[derive(wire_core::Wire)]
#[wire(be, origin)]
struct Font {
    #[wire(len = u16)]
    tables: Vec<Table>,
}

#[derive(wire_core::Wire)]
#[wire(be)]
struct Table {
    #[wire(computed = offset!(data))]
    offset: u32,
    #[wire(computed = data.len())]
    length: u32,
    #[wire(at = offset, count = length)]
    data: Vec<u8>,
    #[wire(null = 0, pointer = u16)]
    next: Option<Box<Table>>,
    #[wire(len = u8, each(pointer = u32))]
    names: Vec<std::ffi::CString>,
}

#[derive(wire_core::Wire)]
#[wire(oneof(tag = u8))]
enum Mode {
    #[wire(tag = 0)]
    Fixed(#[wire(bits = 7)] u8),
    #[wire(tag = 1)]
    Ranged(#[wire(bits = 3)] u8, #[wire(bits = 4)] u8),
}

#[derive(wire_core::Wire)]
struct Setting(#[wire(bits = 1)] Mode);

#[test]
fn offsets_and_a_tag_of_one_bit() -> wire_core::Result<()> {
    let table = |data: &[u8], next, names| Table { offset: 0, length: 0, data: data.into(), next, names };
    let font =
        Font { tables: vec![table(b"ab", Some(Box::new(table(b"c", None, vec![]))), vec![c"n".into()])] };
    let bytes =
        wire_tests::hex("0001 00000011 00000002 0013 01 0000001f  6162  0000001e 00000001 0000 00  63  6e00");
    assert_eq!(wire_core::to_vec(&font)?, bytes);
    let read = wire_core::from_slice::<Font>(&bytes)?.tables.remove(0);
    assert_eq!((read.offset, read.next.map(|next| next.data)), (0x11, Some(b"c".to_vec())));

    assert!(matches!(wire_core::from_slice(&[0xa5])?, Setting(Mode::Ranged(2, 5))));
    assert_eq!(wire_core::to_vec(&Setting(Mode::Fixed(0x25)))?, [0x25]);
    Ok(())
}

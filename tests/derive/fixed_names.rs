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

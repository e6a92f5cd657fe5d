//! MQTT 3.1.1: a tag in four bits, flags that the body needs, and flags that follow from optional fields.

use wire_core::Wire;

use crate::samples::{is, samples};

#[derive(Wire, Debug, PartialEq)]
struct Packet {
    #[wire(bits = 4, computed = tag!(body))]
    kind: u8,
    #[wire(bits = 1)]
    is_duplicate: bool,
    #[wire(bits = 2)]
    qos: Qos,
    #[wire(bits = 1)]
    retain: bool,
    #[wire(sized = varuint, oneof(from = *kind), pass(*qos))]
    body: Body,
}

#[derive(Wire, Clone, Copy, Debug, PartialEq)]
#[wire(oneof(tag = u8))]
enum Qos {
    Unacknowledged = 0,
    Acknowledged = 1,
    Assured = 2,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(be, oneof(tag = u8), context(qos: Qos))]
enum Body {
    #[wire(tag = 1)]
    Connect(Connect),
    #[wire(tag = 3)]
    Publish {
        #[wire(len = u16)]
        topic: String,
        #[wire(when = *qos != Qos::Unacknowledged, some)]
        id: Option<std::num::NonZero<u16>>,
        #[wire(rest)]
        payload: Vec<u8>,
    },
}

#[derive(Wire, Debug, PartialEq)]
#[wire(be, magic("MQTT", len = u16), magic(4u8))]
struct Connect {
    #[wire(bits = 1, computed = user.is_some())]
    has_user: bool,
    #[wire(bits = 1, computed = password.is_some())]
    has_password: bool,
    #[wire(bits = 1)]
    will_retain: bool,
    #[wire(bits = 2)]
    will_qos: Qos,
    #[wire(bits = 1, computed = will.is_some())]
    has_will: bool,
    #[wire(bits = 1)]
    clean_session: bool,
    #[wire(bits = 1)]
    reserved: bool,
    keep_alive: u16,
    #[wire(len = u16)]
    client: String,
    #[wire(when = has_will, some)]
    will: Option<Will>,
    #[wire(when = has_user, some, len = u16)]
    user: Option<String>,
    #[wire(when = has_password, some, len = u16)]
    password: Option<Vec<u8>>,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(be)]
struct Will {
    #[wire(len = u16)]
    topic: String,
    #[wire(len = u16)]
    message: Vec<u8>,
}

#[test]
fn connect() {
    let [connect, ..] = samples::<3>("mqtt");
    let body = Body::Connect(Connect {
        has_user: true,
        has_password: true,
        will_retain: false,
        will_qos: Qos::Acknowledged,
        has_will: true,
        clean_session: true,
        reserved: false,
        keep_alive: 60,
        client: "probe".into(),
        will: Some(Will { topic: "w/t".into(), message: b"bye".into() }),
        user: Some("al".into()),
        password: Some(b"pw".into()),
    });
    is(&connect, &Packet { kind: 1, is_duplicate: false, qos: Qos::Unacknowledged, retain: false, body });
}

#[test]
fn publish() {
    let [_, once, acknowledged] = samples("mqtt");
    let body =
        |id| Body::Publish { topic: "a/b".into(), id: std::num::NonZero::new(id), payload: b"hi".into() };
    is(
        &once,
        &Packet { kind: 3, is_duplicate: false, qos: Qos::Unacknowledged, retain: true, body: body(0) },
    );
    is(
        &acknowledged,
        &Packet { kind: 3, is_duplicate: false, qos: Qos::Acknowledged, retain: false, body: body(10) },
    );
}

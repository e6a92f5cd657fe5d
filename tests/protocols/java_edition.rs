//! Minecraft Java Edition: varints with no zigzag, and a position packed into 64 bits.

use wire_core::Wire;
use wire_tests::hex;

use crate::samples::{is, samples};

#[derive(Wire, Debug, PartialEq)]
struct Frame(#[wire(sized = varuint)] Serverbound);

#[derive(Wire, Debug, PartialEq)]
#[wire(be, oneof(tag = varuint))]
enum Serverbound {
    #[wire(tag = 0)]
    Handshake {
        #[wire(as = varuint_signed)]
        protocol: i32,
        #[wire(max = 1020)]
        host: String,
        port: u16,
        next: State,
    },
}

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = varuint))]
enum State {
    Status = 1,
    Login = 2,
}

#[derive(Wire, Debug, PartialEq)]
struct Position {
    #[wire(bits = 26)]
    x: i32,
    #[wire(bits = 26)]
    z: i32,
    #[wire(bits = 12)]
    y: i16,
}

#[test]
fn handshakes() {
    let [both] = samples("java-edition");
    let handshake = |protocol| {
        Frame(Serverbound::Handshake {
            protocol,
            host: "mc.example".into(),
            port: 25565,
            next: State::Status,
        })
    };
    is(&both, &[handshake(767), handshake(-1)]);
}

/// The example in the Minecraft Wiki's page on the protocol's data types.
#[test]
fn a_packed_position() {
    is(&hex("4607632c 15b4833f"), &Position { x: 18_357_644, z: -20_882_616, y: 831 });
}

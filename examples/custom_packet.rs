//! A packet of your own, sent through the same `Codec` as the game's.

use bedrock_packets::{Codec, Packet, PacketType, Result, Version};
use wire_core::Wire;

#[derive(Wire, Debug, PartialEq)]
struct PartyInvite {
    #[wire(varuint)]
    party: u32,
    #[wire(optional)]
    note: Option<String>,
    destination: Destination,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = u32))]
enum Destination {
    #[wire(tag = 0)]
    Lobby,
    #[wire(tag = 7)]
    Arena { number: u8 },
}

impl PacketType for PartyInvite {
    const ID: u16 = 200;
}

fn main() -> Result<()> {
    let invite =
        PartyInvite { party: 300, note: Some("gg".into()), destination: Destination::Arena { number: 4 } };
    let bytes = Codec::server(Version::V2207).to_bytes(&invite)?;
    println!("sent {:02x?}", &bytes[..]);

    let expected: [&[u8]; 4] = [
        &[0xc8, 0x01],       // the header: id 200
        &[0xac, 0x02],       // party
        &[1, 2, b'g', b'g'], // note: present, and two bytes long
        &[7, 0, 0, 0, 4],    // destination: its tag, then its field
    ];
    assert_eq!(bytes, expected.concat());

    // `decode` knows only the game's ids, and keeps any other packet raw.
    let client = Codec::client(Version::V2207);
    let Packet::Unknown(raw) = client.decode(&bytes)? else { panic!("the game has no packet 200") };
    let received: PartyInvite = client.decode_raw_as(&raw)?;
    println!("received {received:?}");
    assert_eq!(received, invite);
    Ok(())
}

//! Who may send a packet, and who usually does.

use bedrock_packets::{Codec, Direction, PacketInfo, Version};

#[test]
fn a_strict_server_takes_what_the_official_one_has_a_handler_for() {
    let codec = Codec::server(Version::V2225).with_strict(true);
    let verdict =
        |name| codec.decode(&codec.to_bytes(&PacketInfo::by_name(name).unwrap().default_packet()).unwrap());
    for name in [
        "Disconnect",
        "PlayerHotbar",
        "PhotoTransfer",
        "GameTestRequest",
        "CompletedUsingItem",
        "ChangeMobProperty",
    ] {
        assert_eq!(verdict(name).err(), None);
    }
    assert_eq!(verdict("SetTime").unwrap_err().kind(), bedrock_packets::ErrorKind::WrongDirection);
}

#[test]
fn the_usual_sender_may_always_send_it() {
    for info in PacketInfo::all() {
        assert!([Direction::Both, info.usual_direction()].contains(&info.direction()), "{}", info.name());
    }
    let input = PacketInfo::by_name("PlayerAuthInput").unwrap();
    assert_eq!((input.direction(), input.usual_direction()), (Direction::Both, Direction::Serverbound));
}

#[test]
fn each_description_names_the_usual_sender_or_none() {
    let mut wrong = Vec::new();
    for info in PacketInfo::all() {
        let page = wire_core::inspect::Reference::new(info.schema());
        let text = page.description().replace('\n', " ");
        let said = [
            ("Sent by the client", Direction::Serverbound),
            ("Sent by the server", Direction::Clientbound),
            ("Either side sends", Direction::Both),
        ];
        if said.iter().any(|(words, direction)| text.contains(words) && *direction != info.usual_direction())
        {
            wrong.push((info.name(), info.usual_direction(), text));
        }
    }
    assert_eq!(wrong, []);
}

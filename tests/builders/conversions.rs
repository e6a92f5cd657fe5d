//! Packets out of a `Packet`, and lists out of iterators.

use bedrock_packets::actor::{ActorData, DataKey};
use bedrock_packets::text::Text;
use bedrock_packets::visual::PlayerFog;
use bedrock_packets::world::StartGame;
use bedrock_packets::{Packet, RawPacket};

use crate::assert_bytes;

#[test]
fn a_packet_becomes_its_type_or_comes_back() {
    let (text, start) = (Text::system("hi"), StartGame::default().with_runtime_id(7));
    assert_eq!(Text::try_from(Packet::from(text.clone())), Ok(text.clone()));
    assert_eq!(StartGame::try_from(Packet::from(start.clone())), Ok(start));
    for packet in [Packet::from(text), RawPacket::new(11, vec![1]).into()] {
        assert_eq!(StartGame::try_from(packet.clone()), Err(packet));
    }
}

#[test]
fn a_type_that_is_one_list_collects() {
    assert_bytes(&["a", "b"].into_iter().collect::<PlayerFog>(), "a001 02 0161 0162");

    let data = ActorData::new().with(DataKey::Scale, 2.0).unwrap().with_name_tag("Bob");
    let kept: ActorData = data.entries.into_iter().filter(|entry| entry.key != DataKey::Scale).collect();
    assert_eq!(kept, ActorData::new().with_name_tag("Bob"));
}

//! A codec that knows the items gives each shield its blocking tick.

use bedrock_packets::batch::{BatchWriter, Transport};
use bedrock_packets::inventory::MobEquipment;
use bedrock_packets::item::{
    CreativeContent, CreativeItem, ItemDefinition, ItemInstance, ItemRegistry, ItemStack, RawUserData,
};
use bedrock_packets::text::Text;
use bedrock_packets::{Codec, EncodePacket, Packet, RawPacket, Version};
use wire_tests::hex;

const SHIELD: i16 = 7;

fn codec() -> Codec {
    let item = |name, id: i16| ItemDefinition::default().with_name(name).with_id(id);
    let items = [item("minecraft:stick", 5), item("minecraft:shield", SHIELD)];
    Codec::server(Version::V2225).with_items(&ItemRegistry::default().with_items(items)).with_checking(true)
}

fn holding(item: ItemStack) -> MobEquipment {
    MobEquipment::default().with_item(item)
}

/// A `MobEquipment` of one item, by the layouts.
fn equipment(id: &str, user_data: &str) -> Vec<u8> {
    hex(&format!("1f 00 {id} 0100 00 00 00 {user_data} 00 00 00")).to_vec()
}

#[test]
fn a_shield_gains_a_tick_however_it_is_encoded() {
    let packet = holding(ItemStack::new(SHIELD, 1));
    let expected = equipment("0700", "12 0000 00000000 00000000 0000000000000000");
    assert_eq!(codec().to_bytes(&packet).unwrap(), expected);
    assert_eq!(codec().to_bytes(&Packet::from(packet.clone())).unwrap(), expected);
    assert_eq!(
        codec().with_version(Version::V2168).to_bytes(&packet as &dyn EncodePacket).unwrap(),
        expected
    );

    let mut writer = BatchWriter::new(Transport::NetherNet);
    writer.push(&codec(), &packet).unwrap();
    assert_eq!(writer.flush().unwrap()[1..], expected);

    let entry = CreativeItem::default().with_item(ItemInstance::new(i32::from(SHIELD), 1));
    assert_eq!(
        codec().to_bytes(&CreativeContent::default().with_items([entry])).unwrap(),
        hex("9101 00 01 00 0e 0100 00 00 12 0000 00000000 00000000 0000000000000000 00")
    );
}

#[test]
fn a_shield_is_found_whatever_the_length_of_its_id() {
    for id in [-1, 63, 64, 387, -1000, 8192, i16::MAX, i16::MIN] {
        let shield = ItemDefinition::default().with_name("minecraft:shield").with_id(id);
        let codec = Codec::server(Version::V2225).with_items(&ItemRegistry::default().with_items([shield]));
        let tick = hex("12 0000 00000000 00000000 0000000000000000");
        let entry = CreativeItem::default().with_item(ItemInstance::new(i32::from(id), 1));
        let creative = CreativeContent::default().with_items([entry]);
        for packet in [Packet::from(holding(ItemStack::new(id, 1))), creative.into()] {
            assert!(codec.to_bytes(&packet).unwrap().windows(tick.len()).any(|it| it == tick), "{id}");
        }
    }
}

#[test]
fn other_items_a_tick_that_is_set_and_raw_packets_stay() {
    let plain = "0a 0000 00000000 00000000";
    assert_eq!(codec().to_bytes(&holding(ItemStack::new(5, 1))).unwrap(), equipment("0500", plain));

    let mut shield = ItemStack::new(SHIELD, 1);
    shield.user_data.edit(|data| data.blocking_tick = Some(9)).unwrap();
    let expected = equipment("0700", "12 0000 00000000 00000000 0900000000000000");
    assert_eq!(codec().to_bytes(&holding(shield)).unwrap(), expected);

    let raw = RawPacket::from_bytes(equipment("0700", plain).into()).unwrap();
    assert_eq!(codec().to_bytes(&raw).unwrap(), equipment("0700", plain));
    assert_eq!(codec().to_bytes(&Packet::from(raw)).unwrap(), equipment("0700", plain));
}

#[test]
fn a_malformed_shield_and_a_broken_bound_are_errors() {
    let shield = ItemStack::new(SHIELD, 1).with_user_data(RawUserData::from_bytes(vec![5, 0]));
    let error = codec().to_bytes(&holding(shield)).unwrap_err();
    assert_eq!(error.path(), "MobEquipment");
    assert!(error.message().starts_with("the user data of a shield is malformed: UserData.nbt"), "{error}");

    let path = |packet: &dyn EncodePacket| codec().to_bytes(packet).unwrap_err().path();
    assert_eq!(path(&holding(ItemStack::new(SHIELD, 1).with_aux(40_000))), "MobEquipment.item.aux");
    assert_eq!(path(&Text::system("")), "Text.body.Plain.message");
}

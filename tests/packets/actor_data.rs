//! Actor data: the types of its keys, and its flags.

use bedrock_packets::actor::{
    ActorData, ActorFlag, ActorFlags, DataEntry, DataKey, DataType, DataValue, SetActorData,
};
use bedrock_packets::{Codec, ErrorKind, Vec3, Version};
use wire_core::{from_slice, to_vec};
use wire_tests::hex;

#[test]
fn keys_and_flags_are_set() {
    let mut data = ActorData::new().with_name_tag("A").with_flag(ActorFlag::Invisible, true);
    data.set_flag(ActorFlag::HasGravity, true);
    data.set_flag(ActorFlag::Sleeping, true);
    data.set_flag(ActorFlag::Invisible, false);
    data.set_name_tag("B");
    // Bit 49 of entry 0, and bit 76 - 64 of entry 92, each as a zigzag varint.
    assert_eq!(to_vec(&data).unwrap(), hex("03  04 0404 0142  00 0707 8080808080808002  5c 0707 8040"));

    assert_eq!((data.flag(ActorFlag::HasGravity), data.flag(ActorFlag::OnFire)), (Some(true), Some(false)));
    assert_eq!(data.remove(DataKey::Flags2), Some(DataValue::Long(1 << 12)));
    assert_eq!(data.flag(ActorFlag::Sleeping), None);
    assert_eq!(ActorFlag::UsesLegacyFriction as u8, 127);
}

#[test]
fn a_flag_from_128_on_has_a_word_of_its_own() {
    let data = ActorData::new().with_flag(ActorFlag::NotPickableFromInside, true);
    // Bit 130 - 128 of entry 139.
    assert_eq!(to_vec(&data).unwrap(), hex("01  8b01 0707 08"));
    assert_eq!(data.flag(ActorFlag::Sleeping), None);
}

#[test]
fn a_bit_set_of_flags() {
    let mut flags = ActorFlags::default();
    assert_eq!(to_vec(&flags).unwrap(), [0]);
    flags.set(ActorFlag::Sneaking, true);
    flags.set(ActorFlag::InLove, true);
    assert_eq!(to_vec(&flags).unwrap(), [0x82, 0x01]);

    let bit_130: ActorFlags = from_slice(&hex(&format!("{}10", "80".repeat(18)))).unwrap();
    assert!(bit_130.bit(130) && bit_130.contains(ActorFlag::NotPickableFromInside));
    assert!(!bit_130.contains(ActorFlag::OnFire));
    let bit_192 = from_slice::<ActorFlags>(&hex(&format!("{}08", "80".repeat(27))));
    assert_eq!(bit_192.unwrap_err().kind(), ErrorKind::OutOfRange);
}

#[test]
fn a_number_becomes_its_keys_type_if_that_holds_it_exactly() {
    for (key, given, stored) in [
        (DataKey::AirSupply, DataValue::Int(300), DataValue::Short(300)),
        (DataKey::Color, DataValue::Long(-128), DataValue::Byte(-128)),
        (DataKey::Owner, DataValue::Int(-1), DataValue::Long(-1)),
        (DataKey::Scale, DataValue::Int(2), DataValue::Float(2.0)),
        (DataKey::Variant, DataValue::Float(7.0), DataValue::Int(7)),
        (DataKey::DisplayBlock, DataValue::Byte(1), DataValue::Byte(1)),
        (DataKey::Other(999), "a".into(), "a".into()),
    ] {
        assert_eq!(ActorData::new().with(key, given).unwrap().get(key), Some(&stored));
    }
}

#[test]
fn any_other_value_of_the_wrong_type_is_refused_or_reported() {
    for (key, value, message) in [
        (DataKey::Color, DataValue::Int(128), "Color takes the type Byte, not Int(128)"),
        (DataKey::Variant, DataValue::Float(0.5), "Variant takes the type Int, not Float(0.5)"),
        (DataKey::Owner, DataValue::Float(f32::NAN), "Owner takes the type Long, not Float(NaN)"),
        (DataKey::Owner, DataValue::Float(1e19), "Owner takes the type Long, not Float(1e19)"),
        (DataKey::Scale, DataValue::Int(16_777_217), "Scale takes the type Float, not Int(16777217)"),
        (DataKey::NameTag, DataValue::Int(1), "NameTag takes the type String, not Int(1)"),
        (DataKey::Scale, "\x1b".into(), "Scale takes the type Float, not String"),
    ] {
        let mut data = ActorData::new();
        assert_eq!(data.set(key, value.clone()).unwrap_err().message(), message);
        assert_eq!(data, ActorData::new());
        assert_eq!(ActorData::new().with(key, value.clone()).unwrap_err().message(), message);

        data.entries.push(DataEntry::default().with_key(key).with_value(value));
        let error =
            Codec::server(Version::V2225).check(&SetActorData::default().with_data(data)).unwrap_err();
        assert_eq!((error.path().as_str(), error.message()), ("SetActorData.data[0].value", message));
    }
}

#[test]
fn every_integer_type_reads_as_a_number() {
    let integers = [DataValue::Byte(-7), DataValue::Short(-7), DataValue::Int(-7), DataValue::Long(-7)];
    assert_eq!(integers.map(|value| value.as_integer()), [Some(-7); 4]);
    assert_eq!([DataValue::Float(7.0), Vec3::default().into()].map(|value| value.as_integer()), [None; 2]);
    assert_eq!(from_slice::<DataKey>(&[0x8c, 1]).unwrap().data_type(), Some(DataType::Float));
}

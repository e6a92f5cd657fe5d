//! Earlier releases encoded some types with no version. One of them wrote the bytes and the JSON in
//! `tests/data/no_version.jsonl`, so that file must never be made anew.

use std::fmt::Debug;

use bedrock_packets::*;
use serde_json::Value;
use wire_core::{Config, Wire, from_slice, json};
use wire_tests::{data, hex, json_lines};

fn assert_opens<T: Wire + PartialEq + Debug>(row: &Value) {
    let (name, text) = (row["name"].as_str().unwrap(), row["json"].as_str().unwrap());
    let bytes = hex(row["hex"].as_str().unwrap());
    assert!(std::any::type_name::<T>().ends_with(name), "{name}");
    assert_eq!(from_slice::<T>(&bytes).unwrap_err().kind(), ErrorKind::VersionRequired, "{name}");

    // With no version, a type had its form of version 0.
    assert!(T::SCHEMA.is_same_at(0, Version::V2168), "{name}");
    for config in [Config::new().with_version(0), Config::new().with_version(Version::V2168)] {
        let value: T = config.decode(&bytes).unwrap();
        assert_eq!(json::from_str::<T>(text, &config).unwrap(), value);
        assert_eq!(json::to_string(&value, &config).unwrap(), text);
        assert_eq!(config.to_vec(&value).unwrap(), bytes, "{name}");
    }
}

#[test]
fn what_was_stored_with_no_version_opens_at_2168_and_at_0() {
    let checks = [
        assert_opens::<actor::BlockSeat>,
        assert_opens::<command::CommandBlockUpdate>,
        assert_opens::<command::OutputMessage>,
        assert_opens::<connection::NetworkSettings>,
        assert_opens::<connection::Transfer>,
        assert_opens::<debug::ServerboundDiagnostics>,
        assert_opens::<inventory::BeaconPayment>,
        assert_opens::<inventory::ContainerKind>,
        assert_opens::<inventory::ContainerRegistryCleanup>,
        assert_opens::<item::ItemStack>,
        assert_opens::<movement::Input>,
        assert_opens::<movement::InputMode>,
        assert_opens::<pack::ResourcePackStack>,
        assert_opens::<player::ActionKind>,
        assert_opens::<player::EmoteList>,
        assert_opens::<service::JoinInfo>,
        assert_opens::<sound::AudioKind>,
        assert_opens::<structure::StructureBlockUpdate>,
        assert_opens::<text::TemplateText>,
        assert_opens::<ui::DataStoreChange>,
        assert_opens::<ui::DataStoreProperty>,
        assert_opens::<ui::DataStoreScalar>,
        assert_opens::<ui::DataStoreUpdate>,
        assert_opens::<visual::AttributeValue>,
        assert_opens::<visual::PlayerFog>,
    ];
    let rows = json_lines(&data().join("no_version.jsonl"));
    assert_eq!(rows.len(), checks.len());
    for (check, row) in checks.iter().zip(&rows) {
        check(row);
    }
}

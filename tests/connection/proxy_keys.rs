//! The keys of the client data for which a server trusts its proxy.

use bedrock_packets::Version;
use bedrock_packets::batch::Transport;
use bedrock_packets::login::LoginErrorKind::Malformed;
use bedrock_packets::login::{ClientData, LoginError, Player};

use crate::login::{bob, log_in, server};
use crate::tokens::assert_refused;

fn join(data: ClientData) -> Result<Player, LoginError> {
    log_in(server(), bob(Transport::RakNet, Version::V2225).with_client_data(data)).map(|pair| pair.player)
}

#[test]
fn a_players_own_never_reach_the_server_behind_a_proxy() {
    for key in [
        "Waterdog_XUID",
        r"Waterdog\u005fIP",
        "Waterdog_Auth",
        "WaterDog_RemoteIP",
        "waterdogxuid",
        "ViaProxyAuthToken",
        "XUID",
        "RealIP",
        "\u{17f}elfSignedId",
    ] {
        let player = join(ClientData::from_json(&format!(r#"{{"{key}":"1","Future":2}}"#)).unwrap()).unwrap();
        assert_eq!(player.proxy_data.keys().count(), 1, "{key}");
        let behind = join(player.client_data).unwrap();
        assert_eq!(behind.proxy_data.to_json(), "{}");
        assert!(!behind.client_data.to_json().contains(r#":"1""#), "{key}");
        assert_eq!(behind.client_data.get("Future"), Some(2));
    }
}

#[test]
fn a_proxy_can_set_them_and_its_server_can_read_them() {
    let forged = ClientData::default().with("Waterdog_XUID", "1").with("Platformonlineid", "1");
    let data = join(forged).unwrap().client_data.with("Waterdog_XUID", "2").with("PlatformOnlineId", "2");
    let behind = join(data).unwrap();
    assert_eq!(behind.proxy_data.to_json(), r#"{"Waterdog_XUID":"2"}"#);
    let ids = behind.client_data.keys().filter(|key| key.eq_ignore_ascii_case("PlatformOnlineId"));
    assert_eq!(Vec::from_iter(ids), ["PlatformOnlineId"]);
}

#[test]
fn a_player_cannot_pass_on_another_name() {
    let player = join(ClientData::default().with("ThirdPartyName", "Admin")).unwrap();
    assert_eq!(player.proxy_data.get("ThirdPartyName"), Some("Admin"));
    assert_eq!(join(player.client_data).unwrap().client_data.get("ThirdPartyName"), Some("Bob"));
}

#[test]
fn a_key_that_is_repeated_in_another_case_is_refused() {
    let data = ClientData::from_json(r#"{"DeviceOS":1,"Deviceos":0}"#).unwrap();
    assert_refused(join(data), Malformed, r#"the key "Deviceos" is repeated in another letter case"#);
}

#[test]
fn none_of_the_games_keys_is_taken() {
    // Those of gophertunnel's `ClientData` that the default lacks.
    let more = ["IsPartyLeader", "Nonce", "PartyId", "PlatformUserId", "PlayFabId", "ThirdPartyNameOnly"];
    let data = more.into_iter().fold(ClientData::default(), |data, key| data.with(key, ""));
    assert_eq!(join(data).unwrap().proxy_data.to_json(), "{}");
}

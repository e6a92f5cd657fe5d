//! JSON from a peer: a form, the response to one, and the client data with its skin.

#![no_main]

use bedrock_packets::login::ClientData;
use bedrock_packets::player::PlayerSkin;
use bedrock_packets::ui::{CustomForm, FormValue, ModalFormRequest, ModalFormResponse};
use bedrock_packets::{Codec, Version};
use wire_fuzz::within;

libfuzzer_sys::fuzz_target!(|json: &str| {
    let (response, limit) = (ModalFormResponse::default().with_json(json), (1 << 20) + 32 * json.len());
    assert!(response.read_menu(3).unwrap_or_default().is_none_or(|index| index < 3));
    let form = CustomForm::new("").with_label("").with_input("", "", "").with_toggle("", true);
    let form = form.with_slider("", -1.0..=1.0, 0.5, 0.0).with_dropdown("", ["a", "b"], 0);
    if let Ok(Some(values)) = within(limit, || response.read_custom(&form)) {
        use FormValue::{Choice, Number, Text, Toggle};
        assert!(matches!(values[..], [Text(_), Toggle(_), Number(-1.0..=1.0), Choice(..2)]), "{values:?}");
    }

    if let Ok(form) = ModalFormRequest::new(1, json).read() {
        assert_eq!(form.press(0).is_ok(), !form.buttons.is_empty());
        _ = form.submit(&form.defaults());
    }

    let Ok(data) = ClientData::from_json(json) else { return };
    if let Ok(skin) = within(limit, || data.skin()) {
        let packet = PlayerSkin::default().with_skin(skin);
        Version::ALL.iter().for_each(|&version| Codec::server(version).check(&packet).unwrap());
    }
});

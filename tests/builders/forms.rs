//! Custom forms and responses. The keys of the JSON are those that dragonfly writes.

use bedrock_packets::ErrorKind;
use bedrock_packets::ui::FormValue::{Choice, Number, Text, Toggle};
use bedrock_packets::ui::{
    CancelReason, CustomForm, Form, FormControl, FormKind, ModalFormRequest, ModalFormResponse,
    ServerSettingsResponse,
};
use serde_json::{Value, json};
use wire_tests::heap::measure;

fn form(text: &str) -> CustomForm {
    CustomForm::new(text)
        .with_header(text)
        .with_input(text, text, text)
        .with_label(text)
        .with_toggle(text, true)
        .with_divider()
        .with_slider(text, -2.0..=0.1, 1e-7, 0.0)
        .with_step_slider(text, ["a", text], 1)
        .with_dropdown(text, [text, "b", "c"], 2)
}

fn response(json: &str) -> ModalFormResponse {
    ModalFormResponse::default().with_json(json)
}

#[test]
fn a_form_is_json_whatever_its_text() {
    for text in ["plain", "\"},{\"type\":\"label\\", "\0\n\u{1f}§é😀"] {
        let expected = json!({"type": "custom_form", "title": text, "content": [
            {"type": "header", "text": text},
            {"type": "input", "text": text, "placeholder": text, "default": text},
            {"type": "label", "text": text},
            {"type": "toggle", "text": text, "default": true},
            {"type": "divider", "text": ""},
            {"type": "slider", "text": text, "min": -2.0, "max": 0.1, "step": 1e-7, "default": 0.0},
            {"type": "step_slider", "text": text, "steps": ["a", text], "default": 1},
            {"type": "dropdown", "text": text, "options": [text, "b", "c"], "default": 2},
        ]});
        let request = ModalFormRequest::custom(3, &form(text)).unwrap();
        let page = ServerSettingsResponse::custom(4, &form(text)).unwrap();
        assert_eq!(serde_json::from_str::<Value>(&request.json).unwrap(), expected);
        assert_eq!((request.id, page.id, page.json), (3, 4, request.json));
    }
}

#[test]
fn a_form_that_cannot_be_shown_is_refused() {
    let start = || CustomForm::new("").with_divider();
    let slider = |range, step, default| start().with_slider("S", range, step, default);
    for (form, expected) in [
        (slider(0.0..=f64::INFINITY, 1.0, 0.0), r#"slider "S": JSON has no number inf"#),
        (slider(0.0..=1.0, f64::NAN, 0.0), r#"slider "S": JSON has no number NaN"#),
        (slider(0.0..=1.0, 0.0, 0.0), r#"slider "S": the step 0 isn't above 0"#),
        (slider(1.0..=0.0, 1.0, 0.5), r#"slider "S": the default 0.5 is outside the range 1..=0"#),
        (start().with_dropdown("D", [""; 0], 0), r#"dropdown "D": the default 0 isn't an index below 0"#),
    ] {
        let error = ModalFormRequest::custom(0, &form).unwrap_err();
        assert_eq!(error.to_string(), format!("element 1, the {expected}"));
    }
}

#[test]
fn menus_and_confirms_are_read() {
    for (json, index) in [("0\n", 0), ("2", 2), ("1.0\n", 1)] {
        assert_eq!(response(json).read_menu(3), Ok(Some(index)));
    }
    for json in ["3", "-1", "0.5", "1e300", "\"1\"", "true", "[1]", "1 1", "NaN"] {
        let expected = format!("ModalFormResponse.json: the JSON {json:?} isn't an index below 3");
        assert_eq!(response(json).read_menu(3).unwrap_err().to_string(), expected);
    }
    assert_eq!(response("true\n").read_confirm(), Ok(Some(true)));
    assert_eq!(response("false\n").read_confirm(), Ok(Some(false)));
    assert_eq!(response("1").read_confirm().unwrap_err().message(), r#"the JSON "1" isn't a bool"#);
}

#[test]
fn a_closed_form_is_none() {
    let busy = response("0").with_cancel_reason(CancelReason::UserBusy);
    for closed in [ModalFormResponse::default(), response("null\n"), response(""), busy] {
        let read = (closed.read_menu(1), closed.read_confirm(), closed.read_custom(&form("")));
        assert_eq!(read, (Ok(None), Ok(None), Ok(None)));
    }
}

#[test]
fn a_form_with_nothing_to_fill_in_is_submitted_as_null() {
    let notice = CustomForm::new("Rules").with_label("Be kind.");
    assert_eq!(response("null\n").read_custom(&notice), Ok(Some(vec![])));
    for closed in
        [response("null\n").with_cancel_reason(CancelReason::UserBusy), ModalFormResponse::default()]
    {
        assert_eq!(closed.read_custom(&notice), Ok(None));
    }
}

#[test]
fn values_are_read_with_or_without_the_nulls() {
    for (json, number) in [
        ("[null,\"\\\"\\u00e9\",null,false,null,-1,0,2]\n", -1.0),
        ("[ \"\\\"é\", false, -1.50, 0.0, 2.0 ]", -1.5),
        ("[\"\\\"é\",false,0.10000000149011612,0,2]", 0.1),
    ] {
        let expected = vec![Text("\"é".into()), Toggle(false), Number(number), Choice(0), Choice(2)];
        assert_eq!(response(json).read_custom(&form("T")), Ok(Some(expected)));
    }
}

#[test]
fn a_wrong_value_names_its_element() {
    for (json, expected) in [
        (r#"[null,true,0,0,0]"#, r#"element 1, the input "T": the JSON "null" isn't a string"#),
        (r#"["",[true],0,0,0]"#, r#"element 3, the toggle "T": the JSON "[true]" isn't a bool"#),
        (
            r#"["",true,0.101,0,0]"#,
            r#"element 5, the slider "T": the JSON "0.101" isn't a number in the range -2..=0.1"#,
        ),
        (r#"["",true,0,2,0]"#, r#"element 6, the step_slider "T": the JSON "2" isn't an index below 2"#),
        (r#"["",true,0,0,-1]"#, r#"element 7, the dropdown "T": the JSON "-1" isn't an index below 3"#),
        (r#"[null,"",1,true,null,0,0,0]"#, r#"element 2, the label "T": the JSON "1" isn't null"#),
        (
            r#"[null,"",true,0,0,0]"#,
            "ModalFormResponse.json: the list's length is 6, but the form's is 8, or 5 without what takes no value",
        ),
        ("[1,", r#"ModalFormResponse.json: the JSON "[1," isn't a list"#),
    ] {
        assert_eq!(response(json).read_custom(&form("T")).unwrap_err().to_string(), expected);
    }
}

#[test]
fn a_hostile_response_takes_little_memory() {
    let form = form("");
    for (json, kind) in [
        (format!("[{}0]", "0,".repeat(32_000)), ErrorKind::Invalid),
        ("[".repeat(32_000) + &"]".repeat(32_000), ErrorKind::Invalid),
        (format!("\"{}\"", "\x7f".repeat(65_000)), ErrorKind::Invalid),
        (format!("[{}0]", "0,".repeat(1 << 20)), ErrorKind::LimitExceeded),
    ] {
        let response = response(&json);
        let (error, usage) = measure(|| response.read_custom(&form).unwrap_err());
        assert_eq!(error.kind(), kind);
        assert!(usage.peak < 2 << 20 && error.message().len() < 1000, "{usage:?}");
    }
}

fn read(json: Value) -> Form {
    ModalFormRequest::new(7, json.to_string()).read().unwrap()
}

#[test]
fn a_client_reads_each_kind_of_menu_and_counts_only_its_buttons() {
    let image = json!({"type": "url", "data": "https://example.test/a.png"});
    let older = json!({"type": "form", "title": "T", "content": "C", "buttons": [{"text": "A", "image": image}, {"text": "B"}]});
    // The official server's scripts can send any text in parts.
    let parts = json!({"rawtext": [{"text": ""}, {"translate": "B", "with": ["x"]}]});
    let newer = json!({"type": "form", "title": {"rawtext": [{"text": "T"}]}, "content": "C", "elements": [
        {"type": "header", "text": "H"}, {"type": "button", "text": "A"}, {"type": "divider", "text": ""},
        {"type": "button", "text": parts},
    ]});
    for (json, rows) in [(older, 0), (newer, 2)] {
        let form = read(json);
        assert_eq!(
            (form.kind, &*form.title, &*form.content, form.elements.len()),
            (FormKind::Menu, "T", "C", rows)
        );
        assert_eq!(form.buttons, ["A", "B"]);
        assert_eq!(form.press(1).unwrap(), response("1\n").with_id(7));
        assert_eq!(
            form.press(2).unwrap_err().message(),
            "the form \"T\" has 2 buttons, so none has the index 2"
        );
        assert!(form.submit(&[]).is_err());
    }
    let question =
        read(json!({"type": "modal", "title": "", "content": "?", "button1": "Yes", "button2": "No"}));
    assert_eq!([0, 1].map(|button| question.press(button).unwrap().json.unwrap()), ["true\n", "false\n"]);
    assert_eq!(
        question.close(),
        ModalFormResponse::default().with_id(7).with_cancel_reason(CancelReason::UserClosed)
    );
}

#[test]
fn a_client_submits_a_value_for_each_control_and_a_null_for_each_other_row() {
    // PocketMine's plugins leave defaults out, or make them null or -1.
    let form = read(json!({"type": "custom_form", "title": "T", "content": [
        {"type": "label", "text": "L"},
        {"type": "input", "text": "Name", "placeholder": "Steve", "default": null},
        {"type": "toggle", "text": "On"},
        {"type": "slider", "text": "N", "min": 2, "max": 8},
        {"type": "step_slider", "text": "S", "steps": ["a", "b"], "default": 1},
        {"type": "dropdown", "text": "D", "options": [1, "two"], "default": -1},
    ]}));
    let Some(FormControl::Choice { options, default, .. }) = &form.elements[5].control else {
        panic!("{form:?}")
    };
    assert_eq!((options, *default), (&vec!["1".into(), "two".into()], 0));
    let mut values = form.defaults();
    assert_eq!(form.submit(&values).unwrap().json.unwrap(), "[null,\"\",false,2.0,1,0]\n");
    values[0] = Text("\"],\n".into());
    assert_eq!(form.submit(&values).unwrap().json.unwrap(), "[null,\"\\\"],\\n\",false,2.0,1,0]\n");

    assert_eq!(form.submit(&values[1..]).unwrap_err().message(), "the form \"T\" takes 5 values, not 4");
    for (index, wrong, cause) in [
        (1, Choice(1), "element 2, the toggle \"On\""),
        (2, Number(9.0), "in the range 2..=8"),
        (2, Number(f64::NAN), "in the range 2..=8"),
        (4, Choice(2), "an index below 2"),
    ] {
        let mut values = values.clone();
        values[index] = wrong;
        let error = form.submit(&values).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn what_is_no_form_is_refused_with_its_cause() {
    for (json, cause) in [
        ("{\"type\":".to_owned(), "EOF while parsing a value at line 1 column 8"),
        ("[]".into(), "the type \"\" isn't form, modal or custom_form"),
        ("[".repeat(100_000), "recursion limit exceeded"),
        (" ".repeat((4 << 20) + 1), "exceed the limit of 4194304"),
    ] {
        let error = ModalFormRequest::new(1, json).read().unwrap_err().to_string();
        assert!(error.starts_with("ModalFormRequest.json") && error.contains(cause), "{error}");
    }
}

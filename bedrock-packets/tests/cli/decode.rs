//! `decode`.

use crate::{finish, output, run, spawn};

const JSON: &str = "decode -p 2207 --json";
/// `0a ac 02`.
const SET_TIME: &str = "{\"protocol\":2207,\"packet\":\"SetTime\",\"fields\":{\"time\":150}}\n";

#[test]
fn hex_is_read_as_people_paste_it() {
    for pasted in [
        "0aac02",
        "0A AC 02",
        "0a:ac:02",
        "0A-AC-02",
        "0a,ac, 02,",
        "0x0aac02",
        "0x0a, 0xAC, 0X02",
        "\u{feff}0a\tac\u{a0}02\r\n",
        "\n\r\n# at dawn\n0aac02 // SetTime\n\n",
        "```text\n0aac02\n```\n",
        "<Buffer 0a ac 02>",
        "[]byte{0xa, 0xac, 0x2}",
        "[]byte{10, 172, 2}",
        "[]byte{\n\t0x0a, // id\n\t0xac, 0x02,\n}\n",
        "[10 172 2]",
        "[0a, ac, 02]",
        "\"0aac02\",",
        r"b'\x0a\xac\x02'",
    ] {
        assert_eq!(output(JSON, pasted), SET_TIME, "{pasted:?}");
    }
    let utf16: Vec<u8> = "\u{feff}0aac02\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(output(JSON, utf16), SET_TIME);
}

#[test]
fn what_could_be_misread_is_refused() {
    for (pasted, cause) in [
        ("0aac0", "odd number of hex digits"),
        ("0a a c 02", "odd number of hex digits"),
        ("[10, 54]", "could be decimal or hex"),
        ("<Buffer 0a ac ... 1 more byte>", "Node cut this buffer short"),
        (r"b'\x0a54'", "mixes `\\x` with text"),
        ("ClQ=", "pass --base64"),
        ("0a\x1b[2J", r"'\u{1b}'"),
        ("feff020a00", "pass --batch"),
    ] {
        let run = run(JSON, pasted);
        assert_eq!((run.code, run.out.as_str()), (1, ""), "{pasted:?}");
        assert!(run.err.starts_with("error: line 1: ") && run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn flags_choose_other_inputs() {
    assert_eq!(output(&format!("{JSON} --binary"), [0x0a, 0xac, 0x02]), SET_TIME);
    assert_eq!(output(&format!("{JSON} --base64"), "CqwC\n"), SET_TIME);
    assert_eq!(output(&format!("{JSON} --id 10"), "ac02"), SET_TIME);
    assert_eq!(output(&format!("{JSON} --id set_time"), "ac02"), SET_TIME);
    assert_eq!(output(&format!("{JSON} --batch"), "fe ff 03 0aac02 03 0aac02"), SET_TIME.repeat(2));
    assert!(output(&format!("{JSON} --batch"), "fe 00 63 e2 62 00 00").ends_with("{\"time\":0}}\n"));
}

#[test]
fn a_bad_line_is_reported_and_the_others_are_handled() {
    let lines = run(JSON, b"0aac02\r\n\n0aac\r\xff\n0aac02");
    assert_eq!((lines.code, lines.out), (1, SET_TIME.repeat(2)));
    let expected = "error: line 3: SetTime.time at byte 1: 2 bytes needed, 1 left\n\
                    error: line 4: the line isn't UTF-8 text; for raw bytes, pass --binary\n";
    assert_eq!(lines.err, expected);

    let batch = run(&format!("{JSON} --batch"), "fe ff 01 0a 03 0aac02");
    assert_eq!((batch.code, batch.out.as_str()), (1, SET_TIME));
    assert!(batch.err.starts_with("error: line 1, packet 1: SetTime.time"), "{}", batch.err);
}

#[test]
fn with_no_protocol_it_says_which_fit() {
    let with_hand = "2c 01 02 00 00 00 00 00 01";
    assert_eq!(output("decode", with_hand).lines().nth(1), Some("fits 2207, 2225, 2259"));
    assert!(run("decode -p 1.26.50", with_hand).err.ends_with("; it fits 2207, 2225, 2259\n"));
    let json = run("decode --json", "6c 01 00 06 72 65 6d 6f 76 65 02 01 01 01 61");
    assert!(json.out.starts_with(r#"{"protocol":2168,"revision":1,"#), "{}", json.out);
    assert_eq!(json.err, "note: from line 1 on, the packets fit 2168.1; using 2168.1\n");
}

#[test]
fn strict_mode_reads_a_packet_on_the_side_that_gets_it() {
    assert!(output("decode -p 2207 --strict", "c101 0000089f").contains("RequestNetworkSettings"));
    assert!(run("decode -p 2207 --strict", "0a 80 00").err.contains("padded"));
}

#[test]
fn check_marks_each_value_that_is_out_of_bounds_and_fails() {
    let packet = format!("09 00 01 01 0141 00 41{} 00 00", "31".repeat(65));
    let faults = [
        "Text.body.Authored.message at byte 6: the length 0 is outside the range 1..=65536",
        "Text.xuid at byte 7: the length 65 is outside the range ..=64",
    ];
    assert!(!output("decode -p 2207 --strict", &packet).contains("^^"));
    let dump = run("decode -p 2207 --check", &packet);
    let marks = Vec::from_iter(dump.out.lines().filter_map(|line| line.trim_start().strip_prefix("^^ ")));
    assert_eq!((dump.code, marks), (1, faults.into()));
    assert!(dump.out.contains("filtered_message"), "{}", dump.out);

    let json = run(&format!("{JSON} --check"), &packet);
    assert_eq!((json.code, json.out), (1, output(JSON, &packet)));
    assert_eq!(json.err, format!("error: line 1: {}\n", faults.join("; also ")));

    assert_eq!(run("decode --check", &packet).code, 1);
    assert_eq!(output(&format!("{JSON} --check"), "0aac02"), SET_TIME);
}

#[test]
fn escape_codes_are_only_the_colours_asked_for() {
    let packet = "38 000000 0a 00 08 01 61 06 1b5b324a c29b 00";
    for args in ["decode -p 2207", JSON] {
        let out = output(args, packet);
        assert!(out.contains(r"\u001b[2J\u009b") && !out.contains(['\x1b', '\u{9b}']), "{out}");
    }
    let colored = output("decode -p 2207 --color always", packet);
    assert!(colored.contains("\x1b[32m") && !colored.contains("\x1b[2J"), "{colored}");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = spawn("decode -p 2207");
    drop(child.stdout.take());
    let run = finish(child, "0aac02\n".repeat(10_000).as_bytes());
    assert_eq!((run.code, run.err.as_str()), (0, ""));
}

#[test]
fn a_command_that_cannot_run_exits_with_2() {
    for (args, cause) in
        [("decode no/such/file", "cannot read"), ("decode -p 1", "the supported versions are")]
    {
        let run = run(args, "");
        assert!(run.code == 2 && run.err.contains(cause), "{}", run.err);
    }
}

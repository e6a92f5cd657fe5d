//! Packets as other programs print them.

use crate::{output, run};

const JSON: &str = "decode -p 2207 --json";

/// Each command of `dumps.txt`, with what it printed.
fn dumps() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("dumps.txt").split("\n$ ").skip(1).map(|dump| dump.split_once('\n').unwrap())
}

fn dump(command: &str) -> &'static str {
    dumps().find(|dump| dump.0 == command).unwrap().1
}

fn packet() -> String {
    output(JSON, format!("5f49 ff805b232027225c207b2f2f0a2c {} 6162206364206566", "00".repeat(51)))
}

#[track_caller]
fn assert_refused(flags: &str, input: impl AsRef<[u8]>, cause: &str) {
    let run = run(&format!("{JSON}{flags}"), input);
    assert!(run.code == 1 && run.err.contains(cause), "{}", run.err);
}

#[test]
fn each_programs_dump_gives_the_packet() {
    let (packet, set_time) = (packet(), output(JSON, "0a54"));
    assert_eq!(dumps().count(), 32);
    for (command, dump) in dumps() {
        let flags = match command {
            "xxd -e p.bin" => " --format swapped",
            "xxd -g4 p.bin" => " --format hex",
            _ => "",
        };
        let trimmed = Vec::from_iter(dump.lines().map(str::trim_end)).join("\r\n");
        let twice = output(&format!("{JSON}{flags}"), format!("{dump}{trimmed}\n0a54"));
        assert_eq!(twice, [&*packet, &packet, &set_time].concat(), "{command}");
    }
}

#[test]
fn a_dump_from_a_web_page_may_have_no_break_spaces() {
    for command in ["xxd p.bin", "hexdump -C p.bin", "od p.bin", "tshark -x -r user.pcap"] {
        assert_eq!(output(JSON, dump(command).replace(' ', "\u{a0}")), packet(), "{command}");
    }
}

#[test]
fn arrays_are_read_as_source_code_has_them() {
    let expected = output(JSON, "0a8001");
    for pasted in [
        "/* Frame (3 bytes) */\nstatic const unsigned char pkt1[3] = {\n0x0a, 0x80, /* #\"[ */\n0x01 /* } */\n};",
        "uint8_t time[] = { 10, 128, 1 };",
        "const TIME: &[u8] = &[\n    0x0a_u8, // the id {\n    0x80, 0x01,\n];",
        "let time = vec![10u8, 128, 1];",
        "[\n    0xa,\n    0x80,\n    0x1,\n]",
        "new byte[] {10, (byte) 0x80, 1}",
        "[10, -128, 1]",
        "bytes([10, 128, 1])",
        r"bytearray(b'\n\x80\x01')",
        "b'0a8001'",
    ] {
        assert_eq!(output(JSON, pasted), expected, "{pasted}");
    }
    assert_eq!(output(JSON, r"b'_\x03, #'"), output(JSON, "5f032c2023"));
}

#[test]
fn a_flag_settles_what_could_mean_two_things() {
    for (pasted, format, hex) in [
        ("[10, 54]", "decimal", "0a36"),
        ("[10, 54]", "hex", "1054"),
        ("00000000:     540a                             .T", "swapped", "0a54"),
        ("0000000 105 106 107\n0000003", "octal", "454647"),
    ] {
        assert_eq!(
            output(&format!("{JSON} --id 900 --format {format}"), pasted),
            output(JSON, format!("8407 {hex}"))
        );
        assert_refused("", pasted, "pass --format");
    }
    assert_eq!(
        output(&format!("{JSON} --format wrapped"), "0a\n80\n01\n\n0a54"),
        output(JSON, "0a8001\n0a54")
    );
    assert_eq!(output(&format!("{JSON} --base64 --format wrapped"), "Co\nAB"), output(JSON, "0a8001"));
    assert_eq!(output(&format!("{JSON} --id 900 --format lines"), "0000  0a"), output(JSON, "8407 00000a"));
    assert_eq!(output(&format!("{JSON} --id 900"), "000000 0a"), output(JSON, "8407 0000000a"));
}

#[test]
fn lines_are_joined_only_if_nothing_else_fits() {
    let (whole, cut) = (format!("5f1c{}\n", "61".repeat(28)), format!("5f1e{}\n", "61".repeat(28)));
    assert_eq!(output(JSON, format!("{whole}{whole}0a54")).lines().count(), 3);
    assert_eq!(output(JSON, format!("{cut}6161")), output(JSON, format!("5f1e{}", "61".repeat(30))));
    for rest in ["0a54", "616161"] {
        assert_refused("", format!("{cut}{rest}"), "if lines 1 to 2 are one packet, pass --format wrapped");
    }
    let apart = run(JSON, format!("{cut}{whole}[\n  0x0a, 0x54]"));
    assert_eq!((apart.out.lines().count(), apart.err.lines().count()), (2, 1));
}

#[test]
fn a_dump_that_cannot_be_read_says_why() {
    let without = |command, line| {
        Vec::from_iter(dump(command).lines().enumerate().filter(|row| row.0 != line).map(|row| row.1))
            .join("\n")
    };
    assert_refused("", without("xxd p.bin", 2), "lines 1 to 4: the offsets don't match the bytes");
    assert_refused("", without("hexdump p.bin", 4), "lacks its last line");
    assert_refused("", "0000000  \\n   T\n0000002", "a dump of characters");
    assert_refused("", "0000000 0a 54\n*\n0000010", "could be octal, decimal or hex");
    assert_refused("", "00000000  0a 54\n*\nfffffff0", "longer than 256 MiB");
    assert_refused("", "*", "make it with -v");
}

#[test]
fn a_capture_from_the_wire_is_named() {
    let pcap = b"\xd4\xc3\xb2\xa1\x02\0\x04\0\0\0\0\0\0\0\0\0\0\0\x04\0\x01\0\0\0";
    let pcapng = b"\n\r\r\n\x1c\0\0\0\x4d\x3c\x2b\x1a\x01\0\0\0\xff\xff\xff\xff\xff\xff\xff\xff\x1c\0\0\0";
    for (flags, file) in [("", &pcap[..]), ("", pcapng), (" --binary", pcap)] {
        assert_refused(flags, file, "this is a pcap file. A capture from the wire is encrypted");
    }
    let udp =
        "\t0x0000:  4500 001e 1234 0000 ff11 9295 0a01 0101\n\t0x0010:  0a02 0202 4abc 4abd 000a 4907 0a54";
    assert_refused("", udp, "this is an IP packet");
}

#[test]
fn a_connections_first_batch_has_no_marker() {
    for batch in ["fe06c10100000891", "06c10100000891"] {
        assert_eq!(output(&format!("{JSON} --batch"), batch), output(JSON, "c10100000891"));
    }
    assert!(run(JSON, "fe06c10100000891").err.contains("pass --batch"));
    assert_refused(" --batch", "fe07c10100000891", "unknown compression marker");
}

#[test]
fn a_raw_batch_is_not_taken_for_utf_16() {
    assert_refused(" --batch", b"\xfe\xff\x02\x0a\x54", "pass --binary --batch");
    assert_eq!(output(JSON, b"\xfe\xff\x000\0a\x005\x004"), output(JSON, "0a54"));
}

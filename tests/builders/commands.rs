//! Declarations of commands, and their output.

use bedrock_packets::command::{
    Argument, ArgumentType, AvailableCommands, Command, CommandEnum, CommandOutput, CommandPermission,
    CommandRequest, Declaration, Origin,
};
use bedrock_packets::{ErrorKind, Str};

use crate::{assert_bytes, assert_passes};

fn taking(name: &str, arguments: impl IntoIterator<Item = Argument>) -> Declaration {
    Declaration::new(name, "").with_overload(arguments)
}

/// As a server might send it: `/mode` or `/m`, an enum `Mode`, and a `Boolean` with words of its own.
fn received() -> AvailableCommands {
    let enumeration = |name, values: [u32; 2]| CommandEnum::default().with_name(name).with_values(values);
    AvailableCommands::default()
        .with_enum_values(["on", "off", "mode", "m"].map(Str::from))
        .with_enums([
            enumeration("Mode", [0, 1]),
            enumeration("Names", [2, 3]),
            enumeration("Boolean", [0, 1]),
        ])
        .with_commands([Command::default().with_name("mode").with_alias_enum(1)])
}

#[test]
fn each_kind_of_argument_has_its_bytes() {
    let first = Declaration::new("a", "D")
        .with_aliases(["b", "a"])
        .with_permission(CommandPermission::Admin)
        .with_overload([Argument::literal("b"), Argument::enumeration("e", "E", ["x", "a", "x"])])
        .with_overload([
            Argument::soft_enum("s", "S", ["y"]),
            Argument::suffixed("l", "L"),
            Argument::boolean("f").optional(),
            Argument::new("i", ArgumentType::Int).optional(),
        ]);
    let mut packet = AvailableCommands::default();
    packet.declare([first, Declaration::new("c", "")]).unwrap();
    assert_bytes(
        &packet,
        "4c 05 0161 0162 0178 0474727565 0566616c7365  00  01 014c
         04 0861416c6961736573 02 00000000 01000000  0b537562436f6d6d616e6462 01 01000000
            0145 02 02000000 00000000  07426f6f6c65616e 02 03000000 04000000
         00
         02 0161 0144 0000 0561646d696e 00000000 00 02
               00 02 0162 01003000 00 00  0165 02003000 00 00
               00 04 0173 00001004 00 00  016c 00000001 00 00  0166 03003000 01 00  0169 01001000 01 00
            0163 00 0000 03616e79 ffffffff 00 01 00 00
         01 0153 01 0179  00",
    );
}

#[test]
fn a_received_packet_keeps_its_indexes_and_shares_its_words() {
    let arguments = [
        Argument::enumeration("mode", "Mode", ["off", "on"]),
        Argument::literal("on"),
        Argument::boolean("flag"),
        Argument::new("name", ArgumentType::enumeration(1)),
    ];
    let mut packet = received();
    packet.declare([&taking("x", arguments.clone()), &taking("y", arguments)]).unwrap();

    assert_eq!(packet.enum_values, ["on", "off", "mode", "m", "true", "false"]);
    assert_eq!((&packet.enums[..3], &packet.commands[..1]), (&*received().enums, &*received().commands));
    let added: Vec<_> = packet.enums[3..].iter().map(|it| (&*it.name, &*it.values)).collect();
    assert_eq!(added, [("SubCommandon", &[0][..]), ("Boolean_", &[4, 5])]);
    for command in &packet.commands[1..] {
        let indexes = command.overloads[0].parameters.iter().map(|it| it.kind.enum_index().unwrap());
        assert_eq!(Vec::from_iter(indexes), [0, 3, 4, 1]);
    }
    assert_passes(&packet);
}

#[test]
fn a_fault_is_named_and_changes_nothing() {
    let named = |name| Declaration::new(name, "");
    let int = |name| Argument::new(name, ArgumentType::Int);
    let soft = |words: &[&str]| Argument::soft_enum("a", "S", words.to_vec());
    let cases = [
        (named("Fly"), r#""Fly": the name "Fly" has upper case, which crashes clients"#),
        (named("x").with_aliases(["É"]), r#""x": the name "É" has upper case, which crashes clients"#),
        (named(""), r#""": the name "" isn't one word"#),
        (named("a\nb"), r#""a\nb": the name "a\nb" isn't one word"#),
        (named("m"), r#""m": the name "m" is another command's"#),
        (named("x").with_aliases(["good"]), r#""x": the name "good" is another command's"#),
        (
            taking("x", [int("a").optional(), int("b")]),
            r#""x": the argument "b": it is required, but follows an optional one"#,
        ),
        (
            taking("x", [Argument::enumeration("a", "Mode", ["on"])]),
            r#""x": the argument "a": the enum "Mode" has other words elsewhere"#,
        ),
        (
            taking("x", [soft(&[]), soft(&["w"])]),
            r#""x": the argument "a": the enum "S" has other words elsewhere"#,
        ),
        (
            taking("x", [Argument::enumeration("a", "E", [""; 0])]),
            r#""x": the argument "a": the enum "E" has no words"#,
        ),
        (taking("x", [soft(&[""])]), r#""x": the argument "a": the enum "S" has an empty word"#),
        (
            taking("x", [Argument::new("a", ArgumentType::soft_enum(0))]),
            r#""x": overloads[0].parameters[0].kind: the index 0 is outside `soft_enums`, whose length is 0"#,
        ),
        (
            Declaration::new("x", "d".repeat(1001)),
            r#""x": Command.description: the length 1001 is outside the range ..=1000"#,
        ),
        (
            (0..251).fold(named("x"), |it, _| it.with_overload([])),
            r#""x": Command.overloads: the length 251 is outside the range ..=250"#,
        ),
        (
            taking("x", [Argument::soft_enum("a", "S".repeat(513), ["w"])]),
            r#""x": the argument "a": SoftEnum.name: the length 513 is outside the range ..=512"#,
        ),
    ];
    for (declaration, expected) in cases {
        let mut packet = received();
        let error = packet.declare([taking("good", [Argument::literal("new")]), declaration]).unwrap_err();
        assert_eq!(error.to_string(), format!("the command {expected}"));
        assert_eq!(packet, received());
    }
}

#[test]
fn an_index_tells_65536_enums_apart() {
    let declaration = |number: u32| taking(&format!("c{number}"), [Argument::literal(number.to_string())]);
    let mut packet = AvailableCommands::default();
    packet.declare((0..65_536).map(declaration)).unwrap();
    assert_eq!(packet.commands[65_535].overloads[0].parameters[0].kind, ArgumentType::Other(0x30_ffff));

    let error = packet.declare([declaration(65_536)]).unwrap_err();
    assert_eq!((error.kind(), packet.enums.len()), (ErrorKind::OutOfRange, 65_536));
}

#[test]
fn an_output_goes_back_to_the_origin_of_its_request() {
    let request =
        CommandRequest::default().with_origin(Origin::default().with_request_id("r").with_player(7));
    let start = format!("4f 06706c61796572 {} 0172 0700000000000000  09616c6c6f7574707574", "00".repeat(16));
    assert_bytes(&CommandOutput::success(&request, "ok"), &format!("{start} 01000000 01 026f6b 01 00  00"));
    assert_bytes(&CommandOutput::failure(&request, "no"), &format!("{start} 00000000 01 026e6f 00 00  00"));
}

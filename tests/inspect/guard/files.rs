//! The snapshot's file: its text, its damage, and how it is recorded.

use std::process::Command;
use std::{env, fs, thread};

use wire_core::inspect::Guard;

use super::{objection, path};

const SNAPSHOT: &str = r#"wire snapshot, format 1
versions 0 2

root value: @T

enum Pet
  variant None: 0
  variant Dog: 1 until(2)
  variant Dog: 3 since(2)
    field age: u8 range(0..=30)

struct T
  magic: "SV" list(2, u8)
  field name: string(varuint32) max(16)
  field pet: oneof(u8, @Pet) when(`name != "a: (b)"`)
  field gold: varuint32 since(2)

end
"#;

fn save() -> Guard {
    guard! {
        #[wire(magic(b"SV"))]
        struct T {
            #[wire(max = 16)]
            name: String,
            #[wire(when = name != "a: (b)")]
            pet: Pet,
            #[wire(since = 2, varuint)]
            gold: u32,
        }

        #[derive(Default)]
        #[wire(oneof(tag = u8))]
        enum Pet {
            #[default]
            #[wire(tag = 0)]
            None,
            #[wire(tag = 1, until = 2)]
            #[wire(tag = 3, since = 2)]
            Dog {
                #[wire(range = 0..=30)]
                age: u8,
            },
        }
    }
}

#[test]
fn a_snapshot_has_a_line_for_each_part() {
    assert_eq!(save().to_string(), SNAPSHOT);
}

#[test]
fn a_failure_has_a_diff_and_says_what_to_do() {
    let old = SNAPSHOT.replace("age: u8", "age: u16").replace("gold: varuint32", "gold: u32");
    let expected = "\
stored bytes would now read differently (- is FILE, + is the code):

Pet.Dog.age has changed, at versions 0, 2
  - field age: u16 range(0..=30)
  + field age: u8 range(0..=30)
T.gold has changed, at version 2
  - field gold: u32
  + field gold: varuint32

Undo the change, or put it behind a new version with `since`, `until` or `case`.
To accept the break, delete the snapshot, then run the test with WIRE_SNAPSHOT=record and commit the file.";
    assert_eq!(objection(old, &save()).unwrap(), expected);
}

#[test]
fn a_snapshot_reads_the_same_however_it_was_saved() {
    let saves: [fn(&str) -> String; 6] = [
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{feff}{text}"),
        |text| text.replace('\n', " \t\n"),
        |text| text.trim_end().into(),
        |text| text.replace("\n  ", "\n\n\t"),
        |text| text.replace("name != ", "name!="),
    ];
    let broken = SNAPSHOT.replace("max(16)", "max(17)");
    for saved in saves {
        assert_eq!(objection(saved(SNAPSHOT), &save()), None);
        assert!(objection(saved(&broken), &save()).unwrap().contains("T.name has changed"));
    }
}

#[test]
fn damage_is_named_with_its_line() {
    let deep = "a(".repeat(100);
    let cases = [
        (SNAPSHOT, "", "1: the file is empty"),
        ("wire snapshot", "hello", "1: expected `wire snapshot, format 1`"),
        ("format 1", "format 2", "1: format 2 needs a later release of wire-core"),
        ("versions 0 2", "versions", "2: expected `versions` and a list of them"),
        ("versions 0 2", "versions 0 two", "2: `two` is no version"),
        ("root value: @T", "", "18: there is no `root`"),
        ("enum Pet", "<<<<<<< HEAD", "6: no line starts with `<<<<<<<`"),
        ("enum Pet", "struct Pet", "7: `variant` cannot stand here"),
        ("struct T", "struct Pet", "12: the type `Pet` is there twice"),
        ("None: 0", "None 0", "7: expected `:`, found `0`"),
        ("None: 0", "None:", "7: the line has no form or value"),
        ("0..=30", "0..=x", "10: `range(0..=x)` is no bound"),
        ("\"SV\"", "\"SV", "13: a quote isn't closed"),
        ("max(16)", "max(16", "14: expected `,` or `)` before the line ends"),
        ("max(16)", &deep, "14: brackets nest more than 64 deep"),
        ("@Pet", "@Cat", "15: there is no type `Cat`"),
        ("\nend\n", "", "16: the file stops before `end`"),
        ("\nend\n", "\nend\nend\n", "19: there is text after `end`"),
    ];
    for (good, bad, cause) in cases {
        let message = objection(SNAPSHOT.replace(good, bad), &save()).unwrap();
        assert!(message.starts_with(&format!("FILE:{cause}. ")), "{message}");
    }
    let message = objection(b"wire snapshot, format 1\n\xff", &save()).unwrap();
    assert!(message.starts_with("FILE:2: it isn't UTF-8"), "{message}");
}

#[test]
fn no_snapshot_that_is_cut_short_passes() {
    for len in 0..SNAPSHOT.trim_end().len() {
        assert!(objection(&SNAPSHOT[..len], &save()).unwrap().starts_with("FILE:"), "{len}");
    }
}

/// The environment is the whole process's, so the test runs itself again for each step.
#[test]
fn only_a_first_snapshot_and_compatible_changes_are_recorded() {
    if env::var_os("IS_GUARD_STEP").is_some() {
        return save().assert_compatible(path());
    }
    let run = |variables: &[(&str, &str)]| {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]);
        command.env_remove("CI").env_remove("WIRE_SNAPSHOT").env("IS_GUARD_STEP", "1");
        let output = command.envs(variables.iter().copied()).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        if output.status.success() { Ok(said) } else { Err(said) }
    };
    let file = || fs::read_to_string(path()).ok();
    let record = ("WIRE_SNAPSHOT", "record");

    fs::remove_file(path()).ok();
    assert!(run(&[]).unwrap_err().contains("To make it, run the test with WIRE_SNAPSHOT=record"));
    assert!(run(&[record, ("CI", "true")]).unwrap_err().contains("no snapshot is recorded while CI is set"));
    assert!(run(&[("WIRE_SNAPSHOT", "1")]).unwrap_err().contains("can only be `record`"));
    assert_eq!(file(), None);
    assert_eq!(run(&[record]).unwrap(), "");
    assert_eq!(file().unwrap(), SNAPSHOT);
    assert_eq!(run(&[]).unwrap(), "");

    let earlier = SNAPSHOT.replace("  variant None: 0\n", "");
    fs::write(path(), &earlier).unwrap();
    assert!(run(&[]).unwrap().contains("lacks some compatible changes"));
    assert_eq!(file().unwrap(), earlier);
    run(&[record]).unwrap();
    assert_eq!(file().unwrap(), SNAPSHOT);

    for refused in [SNAPSHOT.replace("None: 0", "None: 7"), SNAPSHOT.replace("end", "")] {
        fs::write(path(), &refused).unwrap();
        run(&[record]).unwrap_err();
        assert_eq!(file().unwrap(), refused);
    }
}

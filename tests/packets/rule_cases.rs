//! Every rule of `tests/oracle/rules.txt`, against the packets that `rules.py` puts on and just past its bounds.

use std::collections::BTreeSet;
use std::path::Path;

use bedrock_packets::{Codec, ErrorKind, PacketInfo};
use serde_json::from_value;
use wire_core::inspect::Reference;
use wire_tests::{Sample, json_lines, samples_of};

use crate::bounds::{faults, is_of_the_schemas};

/// The offset of a field, its place in the layouts, and its bound.
type Ruled = (usize, String, String);

/// The two patterns and the set of flags have a `rule` in place of a `range`.
fn is_range(place: &str, bound: &str) -> bool {
    !bound.starts_with('^') && !place.ends_with(".editor_pack_types")
}

/// A bound as the library prints it, which is without the `.0` of a whole float.
fn shown(bound: &str) -> String {
    Vec::from_iter(bound.split("..").map(|end| end.strip_suffix(".0").unwrap_or(end))).join("..")
}

fn assert_reported(Sample { name, version, bytes, .. }: &Sample, broken: Option<&Ruled>) {
    let codec = Codec::client(*version);
    let (packet, dump) = (codec.decode(bytes).unwrap(), codec.with_checking(true).dump(bytes));
    let checked = codec.check(&packet).err();
    assert_eq!(codec.with_checking(true).decode(bytes).is_err(), checked.is_some(), "{name} at {version}");
    for first in [checked.as_ref(), dump.error()] {
        let found = Vec::from_iter(faults(first).filter(|fault| is_of_the_schemas(fault)));
        let Some((offset, place, bound)) = broken else {
            assert!(found.is_empty(), "{name} at {version}: {found:?}");
            continue;
        };
        let [fault] = found[..] else { panic!("{place} at {version}: {first:?}") };
        assert_eq!(
            (fault.kind(), fault.offset()),
            (ErrorKind::OutOfBounds, Some(*offset)),
            "{place}: {fault}"
        );
        assert!(
            !is_range(place, bound) || fault.message().ends_with(&format!(" {}", shown(bound))),
            "{place}: {fault}"
        );
        let leaf = dump.leaves().find(|leaf| leaf.range().contains(offset)).unwrap();
        assert_eq!(fault.path(), leaf.path(), "{place}");
    }
}

/// This also covers the lengths that are too large for a case.
fn assert_described(Sample { name, version, bytes, .. }: &Sample, ruled: &[Ruled]) {
    let schema = PacketInfo::by_name(name).unwrap().schema();
    let page = Reference::new(schema).with_version(*version).to_string();
    let dump = Codec::client(*version).dump(bytes);
    for (offset, place, bound) in ruled {
        let path = dump.leaves().find(|leaf| leaf.range().contains(offset)).unwrap().path();
        let last = path.rsplit('.').next().unwrap();
        // A page calls a variant's only field `value`.
        let field = format!(". {}: ", if last.starts_with(char::is_uppercase) { "value" } else { last });
        let note = if is_range(place, bound) {
            format!("(in the range {})", shown(bound))
        } else {
            "(the rule `".into()
        };
        assert!(
            page.lines().any(|line| line.contains(&field) && line.contains(&note)),
            "{place}, {path}: {page}"
        );
    }
}

#[test]
#[ignore = "needs BEDROCK_RULE_CASES"]
fn fresh_cases_break_just_the_rule_that_they_name() {
    let path = std::env::var_os("BEDROCK_RULE_CASES").expect("BEDROCK_RULE_CASES must name a file of cases");
    let mut met = BTreeSet::new();
    for row in json_lines(Path::new(&path)) {
        let sample = samples_of(&row).next().unwrap();
        let ruled: Vec<Ruled> = from_value(row["ruled"].clone()).unwrap();
        assert_reported(&sample, from_value::<Option<Ruled>>(row["broken"].clone()).unwrap().as_ref());
        assert_described(&sample, &ruled);
        met.extend(ruled.into_iter().map(|(_, place, bound)| (place, bound)));
    }
    let rules =
        include_str!("../oracle/rules.txt").lines().filter(|line| !line.starts_with('#')).map(|line| {
            let words = Vec::from_iter(line.split(' '));
            (words[0].trim_end_matches(':').to_owned(), words[2].to_owned())
        });
    assert_eq!(met, rules.collect());
}

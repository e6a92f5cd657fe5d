//! Every sample packet, through JSON and through a dump.

use std::collections::{BTreeMap, HashSet};

use bedrock_packets::json::Document;
use bedrock_packets::{Codec, Version};
use wire_tests::{Sample, captures, goldens, vectors, workloads};

fn check(samples: &[Sample]) {
    assert!(!samples.is_empty());
    for Sample { name, version, bytes, .. } in samples {
        let codec = Codec::client(*version);
        let json = Document::from_bytes(&codec, bytes.clone()).unwrap().to_string();
        assert_eq!(json.parse::<Document>().unwrap().bytes(), bytes, "{name} at {version}");
        // The fields alone must give the bytes, and only the bit set has no view.
        assert!(!json.contains(r#"},"original":""#), "{name} at {version}");
        assert_eq!(json.contains("$raw"), bytes.starts_with(&[0xc2, 0x02]), "{name} at {version}");

        let dump = codec.dump(bytes);
        assert_eq!(dump.error(), None, "{name} at {version}");
        let end =
            dump.leaves().try_fold(0, |end, leaf| (leaf.range().start == end).then_some(leaf.range().end));
        assert_eq!(end, Some(bytes.len()), "{name} at {version}");
    }
}

#[test]
fn vectors_and_workloads_come_back_unchanged() {
    check(&vectors());
    check(&workloads());
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn goldens_and_captures_come_back_unchanged() {
    check(&goldens());
    check(&captures());
}

/// The largest vector of each packet that is still small.
fn one_of_each(mut samples: Vec<Sample>) -> impl Iterator<Item = Sample> {
    samples.sort_by_key(|sample| (sample.bytes.len() < 200, sample.bytes.len().min(200), sample.version));
    samples.into_iter().map(|sample| (sample.name.clone(), sample)).collect::<BTreeMap<_, _>>().into_values()
}

/// People have stored these lines. If this fails, a field or a variant was renamed or reshaped, and the old line
/// must still be read.
#[test]
fn the_stored_format_stays() {
    let lines = |samples| {
        let line = |sample: Sample| {
            Document::from_bytes(&Codec::client(sample.version), sample.bytes).unwrap().to_string()
        };
        one_of_each(samples).map(line).collect::<Vec<_>>().join("\n")
    };
    let (old, mut new): (Vec<_>, Vec<_>) = vectors()
        .into_iter()
        .filter(|sample| sample.version.to_wire().revision() == 0)
        .partition(|sample| sample.version < Version::V2259);
    let old_bytes: HashSet<_> = old.iter().map(|sample| sample.bytes.clone()).collect();
    new.retain(|sample| !old_bytes.contains(&sample.bytes));
    insta::assert_snapshot!(lines(old));
    insta::assert_snapshot!("the_stored_format_of_2259", lines(new));
}

#[test]
fn damaged_packets_get_the_decoders_verdict() {
    for Sample { name, version, bytes, .. } in one_of_each(vectors()) {
        let codec = Codec::client(version);
        for at in (0..bytes.len()).step_by(bytes.len() / 12 + 1) {
            let changed = |byte| [&bytes[..at], &[byte], &bytes[at + 1..]].concat();
            for damaged in [bytes[..at].to_vec(), changed(0xff), changed(0x80), changed(2)] {
                let (dump, verdict) = (codec.dump(&damaged), codec.decode(&damaged.clone().into()));
                assert_eq!(dump.error(), verdict.as_ref().err(), "{name}: {damaged:02x?}");
                let marks =
                    dump.to_string().lines().filter(|line| line.trim_start().starts_with("^^")).count();
                assert_eq!(marks, usize::from(verdict.is_err()), "{name}: {damaged:02x?}");
                if verdict.is_ok() {
                    let json = Document::from_bytes(&codec, damaged.clone().into()).unwrap().to_string();
                    assert_eq!(json.parse::<Document>().unwrap().bytes(), &damaged, "{json}");
                }
            }
        }
    }
}

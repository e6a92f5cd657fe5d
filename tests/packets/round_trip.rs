//! Bytes made elsewhere decode, and encode back unchanged.

use std::collections::{BTreeMap, BTreeSet};

use bedrock_packets::{Codec, ErrorKind, PacketInfo, Version};
use wire_tests::{Sample, captures, goldens, vectors, workloads};

/// What goes wrong when either side reads the sample and writes it again.
fn difference(Sample { name, version, bytes, .. }: &Sample) -> Option<String> {
    [Codec::server(*version), Codec::client(*version)].into_iter().find_map(|codec| {
        match codec.decode(bytes).and_then(|packet| Ok((packet.name(), codec.to_bytes(&packet)?))) {
            Err(error) => Some(error.to_string()),
            Ok((read, _)) if !read.eq_ignore_ascii_case(&name.replace('_', "")) => {
                Some(format!("read as {read}"))
            }
            Ok((_, written)) => {
                (written != bytes).then(|| format!("{bytes:02x} was written as {written:02x}"))
            }
        }
    })
}

fn assert_unchanged(samples: &[Sample]) {
    assert!(!samples.is_empty());
    let mut differing = BTreeMap::new();
    for sample in samples {
        if let Some(cause) = difference(sample) {
            differing.entry(format!("{} at {}", sample.name, sample.version)).or_insert(cause);
        }
    }
    assert!(differing.is_empty(), "{differing:#?}");
}

fn assert_prefixes_fail(samples: &[Sample]) {
    for Sample { name, version, bytes, .. } in samples {
        // Only Animate may end early.
        let shortest = bytes.len() - usize::from(name == "Animate" && *version >= Version::V2207);
        for len in 0..shortest {
            let error = Codec::server(*version).decode(&bytes.slice(..len)).unwrap_err();
            let path = error.path();
            assert_eq!(error.kind(), ErrorKind::UnexpectedEnd, "{error}");
            assert!(
                path.starts_with(&format!("{name}.")) || len < 2 && path == "Packet.header",
                "{name}: {error}"
            );
            assert!(error.offset().is_some_and(|offset| offset <= len), "{error}");
        }
    }
}

#[test]
fn vectors_come_back_unchanged() {
    assert_unchanged(&vectors());
}

#[test]
fn workloads_come_back_unchanged() {
    assert_unchanged(&workloads());
}

#[test]
fn vectors_cover_every_packet_at_every_version() {
    let covered: BTreeSet<_> = vectors().into_iter().map(|sample| (sample.name, sample.version)).collect();
    let at = |info: &'static PacketInfo| {
        Version::ALL
            .iter()
            .filter(|&&version| info.exists_at(version))
            .map(|&version| (info.name().to_owned(), version))
    };
    assert_eq!(covered, PacketInfo::all().iter().flat_map(at).collect());
}

#[test]
fn every_prefix_of_a_vector_names_its_field_and_offset() {
    assert_prefixes_fail(&vectors());
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn goldens_come_back_unchanged() {
    assert_unchanged(&goldens());
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn every_prefix_of_a_golden_names_its_field_and_offset() {
    assert_prefixes_fail(&goldens());
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn captures_come_back_unchanged() {
    assert_eq!(captures().len(), 10);
    assert_unchanged(&captures());
}

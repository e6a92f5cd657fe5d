//! `describe`, `list` and `diff`.

use crate::{output, run};

/// The easings in the order of Mojang's page.
fn easings() -> Vec<String> {
    let curves = ["quad", "cubic", "quart", "quint", "sine", "expo", "circ", "bounce", "back", "elastic"];
    let curved =
        curves.into_iter().flat_map(|curve| ["in", "out", "in_out"].map(|way| format!("\"{way}_{curve}\"")));
    ["\"linear\"".into(), "\"spring\"".into()].into_iter().chain(curved).collect()
}

#[test]
fn camera_spline_has_all_of_its_page_in_order() {
    let lines = |lines: &[&str]| lines.iter().map(|&line| line.to_owned()).collect::<Vec<_>>();
    let vec3 = lines(&["0. x: float", "1. y: float", "2. z: float"]);
    let timing =
        [lines(&["1. time: float  (in the range 0..)", "2. easing: optional<Easing as string>"]), easings()]
            .concat();
    let expected = [
        lines(&[
            "0. splines: array<Spline>",
            "0. name: string  (the rule `is_namespaced(name)`)",
            "1. total_time: float  (in the range 0..)",
        ]),
        lines(&[
            "2. kind: SplineKind as string",
            "\"catmullrom\"",
            "\"linear\"",
            "3. control_points: array<Vec3>",
        ]),
        vec3.clone(),
        lines(&[
            "4. progress_key_frames: array<ProgressKeyFrame>",
            "0. progress: float  (in the range 0..=1)",
        ]),
        timing.clone(),
        lines(&["5. rotation_key_frames: array<RotationKeyFrame>", "0. rotation: Vec3"]),
        vec3,
        timing,
    ];
    let page = output("describe CameraSpline --protocol 2207", "");
    assert!(
        page.starts_with("CameraSpline\nPacket 338 (0x152), server to client, at protocol 2207"),
        "{page}"
    );
    let is_field_or_value = |line: &&str| line.starts_with(|char: char| char.is_ascii_digit() || char == '"');
    assert_eq!(page.lines().map(str::trim).filter(is_field_or_value).collect::<Vec<_>>(), expected.concat());
    for name in ["338", "0x152", "CameraSplinePacket", "camera_spline"] {
        assert_eq!(output(&format!("describe {name} -p 2207"), ""), page);
    }
}

#[test]
fn a_page_ends_with_its_changes() {
    let page = output("describe Animate -p 2193", "");
    let (fields, changes) = page.split_once("\nChanges\n").unwrap();
    assert!(!fields.contains("hand:"), "{fields}");
    assert!(
        changes.starts_with("  At 2207 (1.26.60 preview)\n    Animate\n      + hand: Hand as u8\n"),
        "{changes}"
    );
}

#[test]
fn a_packet_that_is_not_there_is_an_error() {
    for (args, cause) in
        [("describe CameraSplien", "did you mean \"CameraSpline\"?"), ("describe 356 -p 2193", "since 2207")]
    {
        let run = run(args, "");
        assert!(run.code == 2 && run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn list_has_each_versions_packets() {
    for (args, count) in [
        ("list -p 2168", 229),
        ("list -p 2193", 231),
        ("list -p 2207", 235),
        ("list -p 2225", 239),
        ("list -p 2259", 244),
        ("list", 246),
    ] {
        assert_eq!(output(args, "").lines().count(), count);
    }
}

/// Each change as `+ Type.member`, under the heading of the packets or of a type whose remarks pass `wanted`.
fn changes(diff: &str, wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let (mut heading, mut found) = ("", Vec::new());
    for line in diff.lines().skip(2) {
        match line.strip_prefix("  ").and_then(|change| change.split_once(' ')) {
            Some((sign, change)) if wanted(heading) => {
                let (owner, change) = (heading.split(' ').next().unwrap(), change.split(':').next().unwrap());
                found.push(format!("{sign} {owner}.{change}"));
            }
            Some(_) => {}
            None => heading = line,
        }
    }
    found.sort();
    found
}

/// The lists are the `@since 2207` and `@until 2207` lines of the protocol's layouts, under their Rust names.
#[test]
fn the_diff_to_2207_is_that_of_the_layouts() {
    let diff = output("diff 2193 2207", "");
    let changed = [
        "+ Animate.hand",
        "+ DimensionDefinition.cloud_height",
        "+ DimensionDefinition.render_clouds",
        "+ EnvironmentAttribute.state",
        "+ ItemRelease.hand",
        "+ ItemUseOnActor.hand",
        "+ ListEntry.play_fab_id",
        "+ MemoryCategory.Executable = 110",
        "+ Packets.ClientboundMatchmakingState = 353",
        "+ Packets.ClientboundStonecutterSetRecipe = 355",
        "+ Packets.ServerboundMatchmakingCancel = 356",
        "+ Packets.ServerboundStonecutterSetRecipe = 354",
        "+ PieceKind.CoCo = 28",
        "- AttributeLayer.noise",
        "- EnvironmentAttribute.legacy_state",
        "- Skin.play_fab_id",
        "~ PieceKind.Unsupported = 28 -> 29",
    ];
    assert_eq!(changes(&diff, |heading| !heading.contains("(new") && !heading.contains("(gone")), changed);

    // The nine fields that an environment attribute loses are one struct.
    assert_eq!(changes(&diff, |heading| heading.contains("(gone")).len(), 9);
    for new in ["\nAttributeState  (new", "\nMatchmakingState  (new"] {
        assert!(diff.contains(new), "{diff}");
    }
}

#[test]
fn a_revision_has_a_diff_too() {
    assert!(output("diff 1.26.40 1.26.44", "").contains("  + (constant before objective): 1 as u8\n"));
    assert!(output("diff 2168 2169", "").starts_with("Nothing changed"));
}

//! TrueType, against fontTools.

use serde_json::json;
use wire_core::from_slice;

use crate::formats::truetype::{
    Body, Encoding, File, Font, Glyph, GlyphRun, Group, Map, Name, Outline, Segments, Text,
};
use crate::programs::read_in_python;
use crate::samples::{decode, sample};

/// The names and the character maps.
fn tables<'f, 'a>(font: &'f mut Font<'a>) -> (&'f mut [Name<'a>], &'f mut [Encoding<'a>]) {
    let (Body::Names(names), Body::Characters(maps)) = (&mut font.after[1].body, &mut font.before[0].body)
    else {
        panic!("the tables are others than the sample's")
    };
    (&mut names.names, &mut maps.0)
}

#[test]
fn names_and_characters() {
    let mut font: Font<'_> = decode(sample("tiny.ttf"));
    let (names, maps) = tables(&mut font);
    assert_eq!((names[0].id, &names[0].text), (1, &Text::Other(1, b"Tiny")));
    assert_eq!((names[3].id, &names[3].text), (2, &Text::Windows("Regular".into())));
    let (Map::Segments(Segments { starts, ends, .. }), Map::Groups { groups, .. }) =
        (&maps[1].map, &maps[2].map)
    else {
        panic!("{maps:?}")
    };
    assert_eq!([starts, ends], [&[0x20, 0x41, 0xffff], &[0x20, 0x42, 0xffff]]);
    assert_eq!(groups[2], Group { first: 0x1f600, last: 0x1f600, glyph: 2 });
}

#[test]
fn glyphs_of_each_kind() {
    let font: Font<'_> = decode(sample("tiny.ttf"));
    let glyphs: Vec<_> = font.glyphs.0.iter().map(|slot| slot.glyph.as_ref()).collect();
    let [Some(_), None, Some(simple), Some(composite)] = glyphs[..] else { panic!("{glyphs:?}") };
    assert_eq!([simple.bounds, composite.bounds], [[0, 0, 600, 700], [10, 20, 610, 720]]);
    let (Outline::Simple { ends, x, .. }, Outline::Composite { parts, .. }) =
        (&simple.outline, &composite.outline)
    else {
        panic!("{glyphs:?}")
    };
    assert_eq!((*ends, *x), (&[0, 2][..], &*300_i16.to_be_bytes().repeat(2)));
    assert_eq!((parts.len(), parts[0].glyph, parts[0].steps), (1, 2, &[10, 20][..]));
}

#[test]
fn a_font_with_no_outlines_is_a_list_of_tables() {
    let File::Tables(font) = decode(sample("bare.ttf")) else { panic!("it has outlines") };
    let Body::Limits { limits, .. } = font.tables[4].body else { panic!("{font:?}") };
    assert_eq!(limits[..2], [0, 4]);
    let whole = sample("tiny.ttf");
    assert!(matches!(decode(whole), File::Font(_)));
    // A font whose glyphs are damaged isn't taken for one that has none. Here a glyph claims 32,513 contours.
    let glyph = whole.windows(10).position(|it| it == [0, 1, 0, 0, 0, 0, 2, 0x58, 2, 0xbc]).unwrap();
    let damaged = [&whole[..glyph], &[0x7f], &whole[glyph + 1..]].concat();
    let error = from_slice::<File<'_>>(&damaged).unwrap_err().to_string();
    assert!(error.starts_with("File.Font.glyphs"), "{error}");
}

#[test]
#[ignore = "needs Python with fontTools"]
fn fresh_fonttools_reads_an_edited_font() {
    for has_long_offsets in [false, true] {
        let mut font: Font<'_> = decode(sample("tiny.ttf"));
        let Body::Head(head) = &mut font.between[0].body else { panic!("{font:?}") };
        head.has_long_offsets = has_long_offsets;
        let (names, maps) = tables(&mut font);
        names[2].text = Text::Windows("A longer name, with an é".into());
        let Map::Groups { groups, .. } = &mut maps[2].map else { panic!("{maps:?}") };
        groups.push(Group { first: 0x1f601, last: 0x1f601, glyph: 3 });
        let Map::Segments(segments) = &mut maps[1].map else { panic!("{maps:?}") };
        (segments.deltas[1], segments.glyphs[1]) = (0, Some(GlyphRun(vec![3, 2])));
        // Five points on the curve, each a short step up and to the right. That is an odd number of bytes in all.
        font.glyphs.0[0].glyph.as_mut().unwrap().outline = Outline::Simple {
            ends: &[0, 4],
            instructions: &[0; 21],
            flags: &[0x3f, 4],
            x: &[1, 2, 3, 4, 5],
            y: &[10; 5],
        };
        let found = json!({
            "names": ["Tiny", "Regular", "A longer name, with an é", "Regular"],
            "characters": { " ": "space", "A": "A", "B": "B", "\u{1f600}": "A", "\u{1f601}": "B" },
            "basic characters": { " ": "space", "A": "B", "B": "A" },
            "sum": 0xb1b0_afba_u32,
            "points": {
                ".notdef": [[1, 10], [3, 20], [6, 30], [10, 40], [15, 50]],
                "space": [],
                "A": [[0, 0], [300, 700], [600, 0]],
                "B": [[10, 20], [310, 720], [610, 20]],
            },
        });
        assert_eq!(read_in_python("font", &font), found);
    }
}

#[test]
#[ignore = "needs Python with fontTools"]
fn fresh_offsets_grow_long_when_the_glyphs_need_it() {
    let mut font: Font<'_> = decode(sample("tiny.ttf"));
    // Short offsets reach 131,070 bytes, and these are 131,136.
    for slot in &mut font.glyphs.0 {
        let outline =
            Outline::Simple { ends: &[0, 0], instructions: &[0; 32_767], flags: &[0x37], x: &[1], y: &[2] };
        slot.glyph = Some(Glyph { bounds: [1, 2, 1, 2], outline });
    }
    assert_eq!(read_in_python("font", &font)["points"]["B"], json!([[1, 2]]));
}

//! TIFF, against Pillow and libtiff.

use serde_json::json;
use wire_core::to_vec;

use crate::formats::tiff::{Entry, Image, Order, Piece, Tiff, Value, Values};
use crate::programs::read_in_python;
use crate::samples::{decode, sample};

const SAMPLES: [(&str, Order); 2] = [("little.tif", Order::Little), ("big.tif", Order::Big)];
const WIDTH: u16 = 256;
const DESCRIPTION: u16 = 270;

fn row(levels: &[u16], order: Order) -> Piece<'static> {
    let bytes = if order == Order::Big { u16::to_be_bytes } else { u16::to_le_bytes };
    Piece(levels.iter().copied().flat_map(bytes).collect::<Vec<_>>().leak())
}

fn number(tag: u16, number: u32) -> Entry<'static> {
    Entry::Value { tag, value: Value::Longs(Values { items: vec![number] }) }
}

fn text(tag: u16, text: &[u8]) -> Entry<'static> {
    Entry::Value { tag, value: Value::Ascii(Values { items: text.into() }) }
}

#[test]
fn both_byte_orders() {
    for (name, order) in SAMPLES {
        let tiff: Tiff<'_> = decode(sample(name));
        let next = tiff.first.next.unwrap();
        let (Image::Strips(first), Image::Strips(second)) = (tiff.first.image, next.image) else { panic!() };
        assert_eq!((tiff.order, next.next), (order, None));
        assert_eq!(
            [&first.before[0], &first.before[5]],
            [&number(WIDTH, 3), &text(DESCRIPTION, b"Six dots\0")]
        );
        assert_eq!(first.pieces, [row(&[1000, 1001, 1002], order), row(&[1003, 1004, 1005], order)]);
        assert_eq!(second.pieces, [row(&[1000, 1001, 1002], order)]);
    }
}

#[test]
fn an_image_in_tiles() {
    let tiff: Tiff<'_> = decode(sample("tiled.tif"));
    let Image::Tiles(image) = tiff.first.image else { panic!("{tiff:?}") };
    let [Piece(tile)] = image.pieces[..] else { panic!("{image:?}") };
    assert_eq!((tile.len(), &tile[..6]), (16 * 16 * 2, row(&[1000, 1001, 1002], Order::Little).0));
}

#[test]
#[ignore = "needs Python with Pillow"]
fn fresh_pillow_reads_an_edited_image() {
    for (name, order) in SAMPLES {
        let mut tiff: Tiff<'_> = decode(sample(name));
        let Image::Strips(first) = &mut tiff.first.image else { panic!("{tiff:?}") };
        first.before[0] = number(WIDTH, 4);
        first.before[5] = text(DESCRIPTION, b"Now there are eight dots\0");
        first.pieces = vec![row(&[1, 2, 3, 4], order), row(&[5, 6, 7, 800], order)];
        // This is short enough to move into its entry.
        let Image::Strips(second) = &mut tiff.first.next.as_mut().unwrap().image else { panic!() };
        second.before[5] = text(DESCRIPTION, b"Row\0");
        let pages = json!([
            { "description": "Now there are eight dots", "rows": [[1, 2, 3, 4], [5, 6, 7, 800]] },
            { "description": "Row", "rows": [[1000, 1001, 1002]] },
        ]);
        assert_eq!(read_in_python("tiff", &tiff), pages);
    }
}

#[test]
#[ignore = "needs Python with Pillow"]
fn fresh_smaller_forms_of_a_page_follow_an_edit() {
    for kept in [2, 1] {
        let mut tiff: Tiff<'_> = decode(sample("pyramid.tif"));
        let Image::Strips(first) = &mut tiff.first.image else { panic!("{tiff:?}") };
        let Some(Entry::Pages { pages, .. }) = first.after.last_mut() else { panic!("{first:?}") };
        pages.truncate(kept);
        let Image::Strips(half) = &mut pages[0].image else { panic!("{pages:?}") };
        (half.before[0], half.pieces[0]) = (number(WIDTH, 3), Piece(&[1, 2, 3]));
        let forms = [json!([[1, 2, 3]]), json!([[10]])];
        assert_eq!(read_in_python("pyramid", &tiff), json!(forms[..kept]));
    }
}

#[test]
#[ignore = "needs Python with Pillow"]
fn fresh_exif_lists_and_a_thumbnail_follow_an_edit() {
    let original = sample("camera.tif");
    let mut tiff: Tiff<'_> = decode(original);
    let Image::Other(entries) = &mut tiff.first.image else { panic!("{tiff:?}") };
    let description = "A long description. ".repeat(20);
    entries[0] = text(DESCRIPTION, format!("{description}\0").as_bytes());
    let found = json!({
        "description": description,
        "note": "A maker's note",
        "hemisphere": "N",
        "thumbnail": [[200, 200]],
    });
    assert_eq!(read_in_python("exif", &tiff), found);
    let note_at = |bytes: &[u8]| bytes.windows(14).position(|it| it == b"A maker's note").unwrap();
    assert_eq!(note_at(&to_vec(&tiff).unwrap()), note_at(original));
}

#[test]
fn offsets_that_would_go_stale_are_refused() {
    const FREE_OFFSETS: u16 = 288;

    let mut tiff: Tiff<'_> = decode(sample("little.tif"));
    let Image::Strips(first) = &mut tiff.first.image else { panic!("{tiff:?}") };
    first.after.push(number(FREE_OFFSETS, 8));
    let error = to_vec(&tiff).unwrap_err().to_string();
    assert!(error.contains("!OFFSET_TAGS.contains(tag)"), "{error}");
}

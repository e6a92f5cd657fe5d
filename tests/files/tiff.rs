//! TIFF, against Pillow and libtiff.

use serde_json::json;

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

fn number(tag: u16, number: u32) -> Entry {
    Entry::Value(tag, Value::Longs(Values { items: vec![number] }))
}

fn text(tag: u16, text: &[u8]) -> Entry {
    Entry::Value(tag, Value::Ascii(Values { items: text.into() }))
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

//! The rows on values that a type is given from outside.

use binrw::{BinRead, BinWrite};
use deku::prelude::*;
use wire_core::Wire;

use crate::compare::like_both;

#[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
#[wire(context(width: u8 = 1))]
#[br(import { width: u8 = 1 })]
#[deku(ctx = "width: u8", ctx_default = "1")]
struct Row(
    #[wire(count = width)]
    #[br(count = width)]
    #[deku(count = "width")]
    Vec<u8>,
);

#[test]
fn a_context() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Line {
        width: u8,
        #[wire(pass(*width))]
        #[br(args { width })]
        #[deku(ctx = "*width")]
        row: Row,
    }

    like_both(&Line { width: 2, row: Row(vec![7, 8]) }, "02 0708");
}

#[test]
fn a_context_for_each_item() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Square {
        width: u8,
        #[wire(count = width, each(pass(*width)))]
        #[br(count = width, args { inner: binrw::args! { width } })]
        #[deku(count = "width", ctx = "*width")]
        rows: Vec<Row>,
    }

    like_both(&Square { width: 2, rows: vec![Row(vec![1, 2]), Row(vec![3, 4])] }, "02 0102 0304");
}

#[test]
fn a_context_with_defaults() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Line(#[br(args {})] Row);

    like_both(&Line(Row(vec![7])), "07");
}

#[test]
fn a_context_that_borrows() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Size {
        width: u8,
        height: u8,
    }

    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    #[wire(context(size: &Size))]
    #[br(import_raw(size: &Size))]
    #[deku(ctx = "size: &Size")]
    struct Pixels(
        #[wire(count = size.width * size.height)]
        #[br(count = size.width * size.height)]
        #[deku(count = "size.width * size.height")]
        Vec<u8>,
    );

    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Image {
        size: Size,
        #[wire(pass(size))]
        #[br(args_raw = &size)]
        #[deku(ctx = "size")]
        pixels: Pixels,
    }

    like_both(&Image { size: Size { width: 2, height: 1 }, pixels: Pixels(vec![7, 8]) }, "0201 0708");
}

//! A context that is given at the top.

use wire_core::{Config, Wire, inspect, json};
use wire_tests::hex;

#[derive(Wire, Debug, PartialEq)]
#[wire(context(widths: &[u8]))]
struct Row {
    column: u8,
    #[wire(pointer = u8, count = widths[usize::from(*column)])]
    cells: Vec<u16>,
}

#[test]
fn json_and_dumps_take_a_context_that_borrows() {
    let config = Config::new();
    let widths = [1, 2];
    let row = Row { column: 1, cells: vec![7, 8] };
    let text = r#"{"column":1,"cells":[7,8]}"#;
    assert_eq!(json::to_string_with(&row, &widths[..], &config).unwrap(), text);
    assert_eq!(json::from_str_with::<Row>(text, &widths[..], &config).unwrap(), row);
    assert_eq!(
        json::from_str_with::<Row>(text, &[1, 1][..], &config).unwrap_err().to_string(),
        "Row.cells: the length isn't the one that the earlier fields give"
    );

    let bytes = hex("01 02 0700 0800");
    let dump = inspect::dump_with::<Row>(&bytes, &widths[..], &config);
    let paths: Vec<_> = dump.leaves().map(|leaf| leaf.path()).collect();
    assert_eq!(paths, ["Row.column", "Row.cells", "Row.cells[0]", "Row.cells[1]"]);
}

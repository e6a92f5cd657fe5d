//! The page and the cases keep in step.

use std::collections::BTreeMap;

const PAGE: &str = include_str!("../../wire-core/docs/binrw-and-deku.md");
const HEADER: &str = "| For | binrw | deku | Here | What differs |";
const CASES: [&str; 9] = [
    include_str!("bits.rs"),
    include_str!("context.rs"),
    include_str!("derived.rs"),
    include_str!("enums.rs"),
    include_str!("functions.rs"),
    include_str!("layout.rs"),
    include_str!("lists.rs"),
    include_str!("order.rs"),
    include_str!("presence.rs"),
];

/// For each row, the name of its case, and whether it has a spelling for binrw and for deku.
fn rows() -> Vec<(String, [bool; 2])> {
    let tables = PAGE.split("\n\n").filter(|paragraph| paragraph.starts_with(HEADER));
    let row = |line: &str| {
        let cells: Vec<_> = line.split('|').map(str::trim).collect();
        let words = cells[1].split([' ', '-', ',']).filter(|word| !word.is_empty());
        (words.collect::<Vec<_>>().join("_").to_lowercase(), [!cells[2].is_empty(), !cells[3].is_empty()])
    };
    tables.flat_map(|table| table.lines().skip(2)).map(row).collect()
}

/// The source of each case, by its name.
fn cases() -> BTreeMap<&'static str, &'static str> {
    let tests = CASES.iter().flat_map(|file| file.split("#[test]\nfn ").skip(1));
    tests.map(|test| test.split_once('(').unwrap()).collect()
}

#[test]
fn each_row_has_a_case_that_runs_the_libraries_that_it_names() {
    let mut cases = cases();
    for (name, is_spelled) in rows() {
        let case = cases.remove(name.as_str()).unwrap_or_else(|| panic!("a row needs the case `{name}`"));
        let is_run =
            ["like_binrw(", "like_deku("].map(|call| case.contains(call) || case.contains("like_both("));
        assert_eq!(is_run, is_spelled, "`{name}` and its row differ in whether they have [binrw, deku]");
    }
    assert!(cases.is_empty(), "these cases have no row: {:?}", cases.keys());
}

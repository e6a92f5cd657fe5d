//! Postgres: sizes that count themselves, strings and a list with terminators, and values that may be null.

use wire_core::Wire;

use crate::samples::{is, samples};

#[derive(Wire, Debug, PartialEq)]
#[wire(be, sized(i32, plus = 4))]
struct Startup {
    version: (u16, u16),
    #[wire(terminator = 0, key(terminator = 0), value(terminator = 0))]
    parameters: Vec<(String, String)>,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(be, oneof(tag = u8), sized(i32, plus = 4))]
enum Frontend {
    #[wire(tag = b'Q')]
    Query(#[wire(terminator = 0)] String),
    #[wire(tag = b'P')]
    Parse {
        statement: std::ffi::CString,
        #[wire(terminator = 0)]
        query: String,
        #[wire(len = i16)]
        types: Vec<u32>,
    },
    #[wire(tag = b'B')]
    Bind {
        portal: std::ffi::CString,
        statement: std::ffi::CString,
        #[wire(len = i16)]
        formats: Vec<i16>,
        #[wire(len = i16, each(null = -1, len = i32))]
        values: Vec<Option<Vec<u8>>>,
        #[wire(len = i16)]
        result_formats: Vec<i16>,
    },
    #[wire(tag = b'H')]
    Flush,
}

#[test]
fn the_start_up_message() {
    let [bytes, _] = samples("postgres");
    let parameters = vec![("user".into(), "al".into()), ("database".into(), "db".into())];
    is(&bytes, &Startup { version: (3, 0), parameters });
}

#[test]
fn simple_and_extended_queries() {
    let [_, bytes] = samples("postgres");
    let parse =
        Frontend::Parse { statement: c"s1".into(), query: "SELECT $1,$2".into(), types: vec![23, 25] };
    let values = vec![Some(b"42".into()), None];
    let bind = Frontend::Bind {
        portal: c"".into(),
        statement: c"s1".into(),
        formats: vec![],
        values,
        result_formats: vec![],
    };
    is(&bytes, &[Frontend::Query("SELECT 1".into()), parse, Frontend::Flush, bind, Frontend::Flush]);
}

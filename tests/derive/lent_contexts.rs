//! Contexts that borrow, that have defaults, or that are given at the top.

use wire_core::{Wire, from_slice_with, to_vec_with};
use wire_tests::hex;

use crate::expect::exact;

#[derive(Wire, Debug, PartialEq)]
#[wire(context(names: &[String], base: u8))]
struct Name(
    #[wire(via(
        u8,
        try_read = |index| names.get(usize::from(index - base)).cloned().ok_or("no such name"),
        try_write = |name| names.iter().position(|it| it == name).map(|it| it as u8 + base).ok_or("no such name"),
    ))]
    String,
);

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = u8), context(names: &[String]))]
enum Value {
    #[wire(tag = 0)]
    Name(#[wire(pass(names, 1))] Name),
    #[wire(tag = 1)]
    Boxed(#[wire(pass(*names))] Box<Value>),
}

#[test]
fn a_context_borrows_an_earlier_field() {
    #[derive(Wire, Debug, PartialEq)]
    struct Pool {
        names: Vec<String>,
        #[wire(each(pass(names)))]
        values: Vec<Value>,
        #[wire(pass(names.as_slice(), 0))]
        last: Name,
    }

    let values = vec![Value::Boxed(Box::new(Value::Name(Name("b".into()))))];
    exact(
        &Pool { names: vec!["a".into(), "b".into()], values, last: Name("a".into()) },
        "02 0161 0162  01 01 00 02  00",
    );
}

#[test]
fn a_context_is_given_at_the_top() {
    let names = vec!["a".to_owned()];
    assert_eq!(from_slice_with(&[0, 1], names.as_slice()), Ok(Value::Name(Name("a".into()))));
    assert_eq!(to_vec_with(&Name("a".into()), (&names, 7)).unwrap(), hex("07"));
    let error = from_slice_with::<Value>(&[0, 2], &names).unwrap_err();
    assert_eq!(error.to_string(), "Value.Name.0 at byte 1: no such name");
}

#[test]
fn a_context_has_defaults() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(context(widths: &[u8] = &[1, 1]))]
    struct Row<T>(#[wire(count = widths.len())] Vec<T>);

    #[derive(Wire, Debug, PartialEq)]
    struct Rows<T> {
        plain: Row<T>,
        widths: Vec<u8>,
        #[wire(pass(widths))]
        given: Row<u8>,
    }

    exact(&Row(vec![1_u8, 2]), "01 02");
    exact(&Rows { plain: Row(vec![1_u16, 2]), widths: vec![9], given: Row(vec![3]) }, "0100 0200 0109 03");
}

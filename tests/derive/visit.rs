//! `visit`, and fitting a value to a version.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::rc::Rc;

use wire_core::{Config, Describe, Error, List, Visit, Wire};

#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[wire(visit)]
struct Id(u8);

impl TryFrom<u32> for Id {
    type Error = std::num::TryFromIntError;

    fn try_from(number: u32) -> Result<Self, Self::Error> {
        number.try_into().map(Self)
    }
}

impl From<Id> for u32 {
    fn from(id: Id) -> Self {
        id.0.into()
    }
}

/// Adds 100 to each id, and gives them as they were.
fn bump(value: &mut impl Visit) -> Vec<u8> {
    let mut seen = Vec::new();
    value.visit(&mut |id: &mut Id| {
        seen.push(id.0);
        id.0 += 100;
    });
    seen
}

fn fit(value: &mut impl Visit, version: u32) -> wire_core::Result<Vec<String>> {
    let mut paths = Vec::new();
    wire_core::fit(value, version, |loss| paths.push(loss.path())).map(|()| paths)
}

#[test]
fn every_container_is_looked_into_in_order() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(visit)]
    struct All {
        plain: u8,
        #[wire(optional)]
        maybe: Option<Box<Id>>,
        lists: (Vec<Id>, List<Id>, [Id; 1]),
        others: (VecDeque<Id>, Box<[Id]>),
        map: BTreeMap<Id, Id>,
        set: HashSet<Id>,
        shared: Rc<Id>,
        #[wire(skip)]
        unsent: Id,
    }

    let all = |add: u8| {
        let id = |number| Id(number + add);
        All {
            plain: 0,
            maybe: Some(id(1).into()),
            lists: ([id(2)].into(), [id(3)].into(), [id(4)]),
            others: ([id(5)].into(), [id(6)].into()),
            map: [(id(7), id(8))].into(),
            set: [id(9)].into(),
            shared: id(10).into(),
            unsent: Id(11),
        }
    };
    let mut value = all(0);
    let other_owner = value.shared.clone();
    assert_eq!(bump(&mut value), Vec::from_iter(1..=10));
    assert_eq!((value, *other_owner), (all(100), Id(10)));
}

#[test]
fn a_field_is_skipped_or_converted_on_its_conditions() {
    struct Foreign;
    impl From<u8> for Foreign {
        fn from(_: u8) -> Self {
            Self
        }
    }

    #[derive(Wire)]
    #[wire(visit, decode_only)]
    struct Event {
        #[wire(visit(skip, when = *kind == 0))]
        own: Id,
        #[wire(visit(skip, when = *data == 0), visit(via = Id, when = kind + 1 == 2))]
        data: u32,
        kind: u8,
        #[wire(via = u8, visit(skip))]
        _foreign: Foreign,
    }

    let bumped = |kind, data| {
        let mut event = Event { own: Id(1), data, kind, _foreign: Foreign };
        bump(&mut event);
        (event.own.0, event.data)
    };
    assert_eq!(
        [bumped(0, 5), bumped(1, 5), bumped(1, 0), bumped(1, 256), bumped(255, 5)],
        [(1, 5), (101, 105), (101, 0), (101, 256), (101, 5)]
    );
}

#[test]
fn types_that_hold_each_other_borrow_or_have_parameters_are_visited() {
    #[derive(Wire)]
    #[wire(oneof(tag = u8), visit)]
    enum Node {
        #[wire(tag = 0)]
        Branch(Vec<Edge>),
        #[wire(tag = 1)]
        Leaf { id: Id },
        #[wire(other)]
        Other(u8),
    }

    #[derive(Wire)]
    #[wire(visit)]
    struct Edge(Box<Node>);

    #[derive(Wire)]
    #[wire(visit)]
    struct Named<'a, T> {
        name: &'a str,
        value: T,
        more: Vec<Named<'a, T>>,
    }

    let tree = Node::Branch(vec![Edge(Node::Other(9).into()), Edge(Node::Leaf { id: Id(1) }.into())]);
    let name = String::from("a");
    let more = vec![Named { name: &name, value: Node::Leaf { id: Id(2) }, more: vec![] }];
    assert_eq!(bump(&mut Named { name: &name, value: tree, more }), [1, 2]);
    assert!(Edge::can_hold::<Id>() && Edge::can_hold::<Edge>() && !Edge::can_hold::<u16>());
    assert!(Named::<Named<Id>>::can_hold::<Id>() && !Named::<u8>::can_hold::<Id>());
}

#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
#[wire(oneof(tag = u8), visit)]
enum Kind {
    #[default]
    #[wire(tag = 0)]
    Old,
    #[wire(tag = 1, since = 2)]
    New,
}

#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(visit)]
struct Part {
    kind: Kind,
    #[wire(since = 2, default = 7)]
    detail: u8,
    #[wire(since = 2, lossless)]
    is_inverted: bool,
    #[wire(case(until = 2, as = u8))]
    size: u16,
}

const PLAIN: Part = Part { kind: Kind::Old, detail: 7, is_inverted: false, size: 255 };

#[test]
fn inside_a_list_or_an_option_the_part_goes_that_would_change_its_meaning() {
    #[derive(Wire, Clone, Debug, PartialEq)]
    #[wire(visit)]
    struct Whole(Vec<Part>, #[wire(optional)] Option<[Part; 1]>, List<Kind>, BTreeMap<u8, Kind>);

    let parts = vec![
        Part { kind: Kind::New, ..PLAIN },
        Part { detail: 1, ..PLAIN },
        Part { is_inverted: true, ..PLAIN },
        Part { size: 256, ..PLAIN },
        PLAIN,
    ];
    let sent = Whole(parts.clone(), Some([parts[0].clone()]), [Kind::New].into(), [(1, Kind::New)].into());
    let mut whole = sent.clone();
    assert_eq!((fit(&mut whole, 2), &whole), (Ok(vec![]), &sent));
    assert_eq!(
        fit(&mut whole, 1).unwrap(),
        [
            "Whole.0[0]",
            "Whole.0[1].detail",
            "Whole.0[2]",
            "Whole.0[3]",
            "Whole.1",
            "Whole.2[0]",
            "Whole.3[0]"
        ]
    );
    assert_eq!(Config::new().with_version(1).to_vec(&whole).unwrap(), [2, 0, 255, 0, 255, 0, 0, 0]);
}

#[test]
fn outside_them_a_value_becomes_its_default_unless_it_is_the_content() {
    #[derive(Wire)]
    #[wire(visit)]
    struct Only(Kind);

    let (mut part, mut errors) = (Part { kind: Kind::New, is_inverted: true, ..PLAIN }, Vec::new());
    wire_core::fit(&mut part, 1, |loss| errors.push(Error::from(loss).to_string())).unwrap();
    assert_eq!(part, PLAIN);
    assert_eq!(
        errors,
        [
            "Part.kind.New: version 1 lacks `New`, which exists since 2",
            "Part.is_inverted: version 1 lacks `is_inverted`, which exists since 2"
        ]
    );
    assert_eq!(fit(&mut Only(Kind::New), 1).unwrap_err().path(), "Only.0.New");
    assert_eq!(fit(&mut Part { size: 256, ..PLAIN }, 1).unwrap_err().path(), "Part.size");
}

#[test]
fn a_generic_field_at_its_default_is_no_loss() {
    #[derive(Wire)]
    #[wire(visit)]
    struct Later<T>(#[wire(since = 2)] T);

    assert_eq!(fit(&mut vec![Later(0u8), Later(1)], 1).unwrap(), ["[1].0"]);
}

#[test]
fn a_schema_knows_which_versions_write_it_alike() {
    #[derive(Wire)]
    struct Tree {
        children: Vec<Tree>,
        #[wire(case(since = 2, range = ..9))]
        bounded: u8,
        #[wire(case(since = 3, until = 4, varuint))]
        number: u32,
        #[wire(magic(1u8, since = 5))]
        leaf: Leaf,
    }

    #[derive(Wire)]
    #[wire(oneof(tag = u8))]
    enum Leaf {
        #[wire(tag = 0, until = 6)]
        #[wire(tag = 1, since = 6)]
        Moved,
        #[wire(tag = 2, until = 7)]
        Gone(u8, #[wire(since = 8)] u8),
    }

    let pairs = [(1, 2), (2, 3), (2, 4), (4, 5), (5, 6), (6, 7), (7, 8)];
    assert_eq!(
        pairs.map(|(a, b)| Tree::SCHEMA.is_same_at(a, b)),
        [true, false, true, false, false, false, true]
    );
}

//! DNS: bit fields, counts that lie apart from their lists, and names. Only the compression of names is code.

use std::net::Ipv4Addr;

use wire_core::schema::{Custom, Schema};
use wire_core::{Decode, Describe, Encode, ErrorKind, Reader, Result, Wire, Writer};
use wire_tests::hex;

use crate::samples::{is, samples};

#[derive(Wire, Debug, PartialEq)]
#[wire(be)]
pub struct Message<N> {
    id: u16,
    flags: Flags,
    #[wire(computed = questions.len())]
    question_count: u16,
    #[wire(computed = answers.len())]
    answer_count: u16,
    #[wire(computed = authorities.len())]
    authority_count: u16,
    #[wire(computed = additions.len())]
    addition_count: u16,
    #[wire(count = question_count)]
    questions: Vec<Question<N>>,
    #[wire(count = answer_count)]
    answers: Vec<Record<N>>,
    #[wire(count = authority_count)]
    authorities: Vec<Record<N>>,
    #[wire(count = addition_count)]
    additions: Vec<Record<N>>,
}

#[derive(Wire, Debug, Default, PartialEq)]
struct Flags {
    #[wire(bits = 1)]
    is_response: bool,
    #[wire(bits = 4)]
    opcode: u8,
    #[wire(bits = 1)]
    is_authoritative: bool,
    #[wire(bits = 1)]
    is_truncated: bool,
    #[wire(bits = 1)]
    wants_recursion: bool,
    #[wire(bits = 1)]
    offers_recursion: bool,
    #[wire(bits = 3)]
    reserved: u8,
    #[wire(bits = 4)]
    response_code: u8,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(be)]
struct Question<N> {
    name: N,
    kind: u16,
    class: u16,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(be)]
struct Record<N> {
    name: N,
    #[wire(computed = tag!(data))]
    kind: u16,
    class: u16,
    ttl: u32,
    #[wire(sized = u16, oneof(from = *kind))]
    data: Data<N>,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = u16))]
enum Data<N> {
    #[wire(tag = 1)]
    Address(Ipv4Addr),
    #[wire(tag = 5)]
    Alias(N),
    #[wire(other)]
    Other(u16, #[wire(rest)] Vec<u8>),
}

/// A name with no pointers, as in a query.
#[derive(Wire, Debug, PartialEq)]
pub struct Name(#[wire(terminator = 0, each(len = u8, max = 63))] Vec<String>);

/// A name that may end in a pointer to an earlier one.
#[derive(Debug, PartialEq)]
struct Compressed(Name);

const POINTER: u16 = 0xc000;

impl Encode for Compressed {
    fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
        let whole = wire_core::to_vec(&self.0)?;
        let mut rest = whole.as_slice();
        while let [len @ 1..=63, ..] = *rest {
            if let Some(offset) = writer.written()?.windows(rest.len()).position(|earlier| earlier == rest) {
                return writer.write(&(POINTER | offset as u16).to_be_bytes());
            }
            writer.write_bytes(rest.split_off(..=usize::from(len)).unwrap());
        }
        writer.write(&0_u8)
    }
}

impl Decode<'_> for Compressed {
    fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        let mut labels = Vec::new();
        loop {
            if let [0xc0..=0xff, ..] = reader.available() {
                let offset = u16::from_be_bytes(reader.read()?) & !POINTER;
                labels.extend(reader.read_at(offset.into(), Self::decode)?.0.0);
                return Ok(Self(Name(labels)));
            }
            match reader.read::<String>()? {
                end if end.is_empty() => return Ok(Self(Name(labels))),
                label => labels.push(label),
            }
        }
    }
}

impl Describe for Compressed {
    const SCHEMA: &'static Schema = &Schema::Custom(&Custom::new("name"));
}

fn name(text: &str) -> Name {
    Name(text.split('.').map(String::from).collect())
}

fn message<N>(name: N, answers: Vec<Record<N>>) -> Message<N> {
    Message {
        id: 0xbeef,
        flags: Flags { is_response: !answers.is_empty(), wants_recursion: true, ..Flags::default() },
        question_count: 1,
        answer_count: answers.len() as u16,
        authority_count: 0,
        addition_count: 0,
        questions: vec![Question { name, kind: 1, class: 1 }],
        answers,
        authorities: vec![],
        additions: vec![],
    }
}

pub fn query() -> Message<Name> {
    message(name("www.example.com"), vec![])
}

#[test]
fn a_query() {
    let [bytes, _] = samples("dns");
    is(&bytes, &query());
}

#[test]
fn an_answer_with_compressed_names() {
    let [_, bytes] = samples("dns");
    let (asked, edge) = (|| Compressed(name("www.example.com")), || Compressed(name("edge.example.net")));
    let alias = Record { name: asked(), kind: 5, class: 1, ttl: 300, data: Data::Alias(edge()) };
    let address =
        Record { name: edge(), kind: 1, class: 1, ttl: 60, data: Data::Address([192, 0, 2, 7].into()) };
    is(&bytes, &message(asked(), vec![alias, address]));
}

#[test]
fn a_pointer_to_itself_ends_at_the_depth_limit() {
    let bytes = hex("beef 0100 0001 0000 0000 0000 c00c 0001 0001");
    let error = wire_core::from_slice::<Message<Compressed>>(&bytes).unwrap_err();
    assert_eq!(
        (error.kind(), error.path().as_str()),
        (ErrorKind::LimitExceeded, "Message.questions[0].name")
    );
}

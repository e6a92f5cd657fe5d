//! Kafka's Metadata request: from version 9 on, lengths are varints that count one more, so that 0 can mean null.

use wire_core::{Config, Wire};

use crate::samples::{is_at, samples};

#[derive(Wire, Debug, PartialEq)]
#[wire(be, sized = i32)]
struct Request {
    #[wire(magic(3i16))]
    version: i16,
    correlation: i32,
    #[wire(null = -1, len = i16)]
    client: Option<String>,
    #[wire(since = 9)]
    header_tags: TaggedFields,
    #[wire(null = -1, len = i32, case(since = 9, null = 0, len(varuint, plus = 1)))]
    topics: Option<Vec<Topic>>,
    creates_topics: bool,
    with_cluster_operations: bool,
    with_topic_operations: bool,
    #[wire(since = 9)]
    tags: TaggedFields,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(be)]
struct Topic {
    #[wire(len = i16, case(since = 9, len(varuint, plus = 1)))]
    name: String,
    #[wire(since = 9)]
    tags: TaggedFields,
}

#[derive(Wire, Debug, Default, PartialEq)]
struct TaggedFields(#[wire(key(varuint))] Vec<(u32, Vec<u8>)>);

fn request(version: i16, topics: Option<&[&str]>) -> Request {
    let topic = |name: &&str| Topic { name: (*name).into(), tags: TaggedFields::default() };
    Request {
        version,
        correlation: 7,
        client: Some("cli".into()),
        header_tags: TaggedFields::default(),
        topics: topics.map(|topics| topics.iter().map(topic).collect()),
        creates_topics: true,
        with_cluster_operations: false,
        with_topic_operations: true,
        tags: TaggedFields::default(),
    }
}

#[test]
fn named_topics_and_all_topics_at_both_versions() {
    let [named_8, named_9, all_9, all_8] = samples("kafka");
    let (at_8, at_9) = (Config::new().with_version(8), Config::new().with_version(9));
    is_at(at_8, &named_8, &request(8, Some(&["orders"])));
    is_at(at_9, &named_9, &request(9, Some(&["orders", "x"])));
    is_at(at_8, &all_8, &request(8, None));
    is_at(at_9, &all_9, &request(9, None));
}

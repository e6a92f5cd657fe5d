//! Deep and huge input. The test harness gives each test a stack of 2 MiB.

use bedrock_packets::json::Document;
use bedrock_packets::{Codec, ErrorKind, Limits, Version};
use wire_core::inspect::{Input, Inspector, Value};
use wire_core::{Blob, Config, Describe, Wire, json};
use wire_tests::{heap, hex};

/// `BlockActorData` with compounds inside one another.
fn nested_nbt(depth: usize) -> String {
    format!("38 000000 {}{}", "0a00".repeat(depth), "00".repeat(depth))
}

/// `ClientboundDataStore` with maps inside one another, in its one list.
fn nested_maps(depth: usize) -> String {
    format!("ca02 01 01 00 00 00000000 {}00000000", "06000000 01 00".repeat(depth - 1))
}

#[test]
fn nesting_at_the_depth_limit_goes_to_json_and_back() {
    let codec = Codec::client(Version::V2207);
    for nested in [nested_nbt, nested_maps] {
        let bytes = hex(&nested(512));
        let document = Document::from_bytes(&codec, bytes.clone()).unwrap();
        let json = document.clone().to_string();
        assert_eq!(serde_json::to_string(&document).unwrap(), json);
        assert_eq!(json.parse::<Document>().unwrap().bytes(), &bytes);
        assert!(codec.dump(&bytes).to_string().lines().count() > 1000);

        let error = Document::parse(&Codec::server(Version::V2207), &json).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::LimitExceeded);
        let too_deep = hex(&nested(513));
        assert_eq!(codec.dump(&too_deep).error().unwrap().kind(), ErrorKind::LimitExceeded);
    }
}

#[test]
fn deeper_json_is_refused() {
    let compounds = |depth: usize| {
        let (open, close) = (r#"{"compound":["#.repeat(depth), "]}".repeat(depth));
        format!(r#"{{"protocol":2207,"packet":"BlockActorData","fields":{{"data":{open}{close}}}}}"#)
    };
    assert_eq!(compounds(512).parse::<Document>().unwrap().bytes(), &hex(&nested_nbt(512)));
    for json in [compounds(513), compounds(1000), compounds(100_000), "[".repeat(1_000_000)] {
        let error = json.parse::<Document>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::LimitExceeded);
        assert!(error.message().contains("depth limit of 512"), "{error}");
    }
}

/// Each level goes through several wrappers, all of which take stack.
#[derive(Wire)]
struct Link {
    #[wire(align = 1, optional, sized = u16)]
    next: Option<Box<Link>>,
}

#[test]
fn a_deep_type_of_ones_own_goes_to_json_and_back_also_from_inside_a_blob() {
    let config = Config::new().with_limits(Limits::new().with_depth(512));
    let chain = (0..200).fold(Link { next: None }, |next, _| Link { next: Some(Box::new(next)) });
    let (bytes, inspector) = (config.to_vec(&chain).unwrap(), Inspector::of::<Link>(&config));
    let text = inspector.to_value(&bytes).unwrap().to_string();
    assert_eq!(text, format!("{}null{}", r#"{"next":"#.repeat(201), "}".repeat(201)));
    assert_eq!(inspector.to_bytes(&json::parse(&text, config.limits()).unwrap()).unwrap(), bytes);
    assert_eq!(inspector.dump(&bytes).leaves().count(), 401);

    let blob = config.to_vec(&bytes).unwrap();
    let dump = Inspector::of::<Blob>(&config).dump(&blob);
    let dump = dump.with_contents(|_, input| input.read(Link::SCHEMA).map(drop));
    assert_eq!((dump.error(), dump.leaves().count()), (None, 402));
}

#[test]
fn the_deepest_untyped_value_fits_the_stack() {
    let (limits, depth) = (Limits::new().with_depth(512), 4 * 512 + 64);
    for (open, close) in [("[", "]"), (r#"{"a":"#, "}")] {
        let text = format!("{}1{}", open.repeat(depth), close.repeat(depth));
        let value = json::parse(&text, limits).unwrap();
        assert!(value.clone() == value);
        assert_eq!(value.to_string(), text);
        assert_eq!(serde_json::to_string(&value).unwrap(), text);

        let mut parser = serde_json::Deserializer::from_str(&text);
        parser.disable_recursion_limit();
        let error = parser.into_iter::<Value>().next().unwrap().unwrap_err();
        assert!(error.to_string().contains("depth limit of 128"), "{error}");
    }
}

#[test]
fn contents_that_nest_without_end_are_refused() {
    fn descend(input: &mut Input<'_>) -> wire_core::Result<()> {
        input.field("inner", descend)
    }

    let dump = Inspector::of::<Blob>(&Config::new()).dump(&[1, 7]).with_contents(|_, input| descend(input));
    assert_eq!(dump.error().unwrap().message(), "values nest deeper than 128");
}

#[test]
fn a_short_array_is_charged_only_for_its_items() {
    let limits = Limits::new().with_heap(2 * size_of::<Value>());
    assert!(json::parse("[[0]]", limits).is_ok() && json::parse("[0,0]", limits).is_ok());
    assert_eq!(json::parse("[[0,0]]", limits).unwrap_err().kind(), ErrorKind::LimitExceeded);
}

#[test]
fn huge_input_meets_the_heap_limit() {
    #[derive(Wire, Debug)]
    struct Wide {
        numbers: [u64; 1024],
    }

    let config = Config::new().with_limits(Limits::new().with_heap(1 << 20));
    let list = |item: &str, count: usize| format!("[{}]", vec![item; count].join(","));
    let error = json::from_str::<Vec<u8>>(&list("0", 100_000), &config).unwrap_err();
    assert!(error.message().starts_with("the JSON exceeds the heap limit of 1048576"), "{error}");

    // Two bytes of JSON stand for 8 KiB.
    let error = json::from_str::<Vec<Wide>>(&list("{}", 1000), &config).unwrap_err();
    assert_eq!(error.message(), "the encoded value exceeds the heap limit of 1048576");

    let bytes = [&[0xa0, 0x8d, 0x06], &[0; 100_000][..]].concat();
    let dump = Inspector::of::<Vec<u8>>(&config).dump(&bytes);
    let message = "the heap limit of 1048576 allows no more than 16384 fields to be inspected";
    assert_eq!(dump.error().unwrap().message(), message);
}

#[test]
fn a_dump_of_nbt_takes_less_than_190_bytes_for_each_tag() {
    // The rows nearly fill their list, whose spare room the counter would take for memory in use.
    const TAGS: usize = 65_500;
    let packet = hex(&format!("38 000000 0a00 {} 00", "01 04 6e616d65 07".repeat(TAGS)));
    let (leaves, usage) = heap::measure(|| Codec::client(Version::V2207).dump(&packet).leaves().count());
    assert!(leaves > TAGS && usage.peak < 190 * TAGS, "{usage:?}");
}

#[test]
fn a_default_that_contains_itself_is_refused() {
    #[derive(Wire, Debug)]
    #[wire(oneof(tag = u8))]
    enum Chain {
        #[wire(tag = 0)]
        Link(Box<Chain>),
        #[wire(tag = 1)]
        End,
    }

    let error = json::from_str::<Chain>(r#""Link""#, &Config::new()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded);
    assert!(error.to_string().len() < 300, "{error}");
}

//! What dumps show beyond the wire form.

use std::fs;
use std::path::PathBuf;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use bedrock_packets::command::{
    ArgumentType, AvailableCommands, Command, CommandEnum, Overload, Parameter, SoftEnum,
};
use bedrock_packets::connection::{ConnectionRequest, Login};
use bedrock_packets::terrain::{CacheBlob, ClientCacheMissResponse, LevelChunk, SubChunk, SubChunkEntry};
use bedrock_packets::{Codec, EncodePacket, Version};

use crate::{Run, output, run};

/// At the y -4, all of block 7.
const SECTION: &[u8] = b"\x09\x01\xfc\x01\x0e";
const SIGN: &[u8] = b"\x0a\0\x08\x02id\x04Sign\0";

fn dump(packet: &impl EncodePacket) -> Run {
    run("decode -p 2207 --binary", Codec::server(Version::V2207).to_bytes(packet).unwrap())
}

#[track_caller]
fn assert_shows(run: &Run, code: i32, texts: &[&str]) {
    assert!(run.code == code && texts.iter().all(|text| run.out.contains(text)), "{}{}", run.out, run.err);
    assert_eq!(run.out.contains("^^"), code == 1, "{}", run.out);
}

/// Biome 1, for so many sub-chunks.
fn biomes(height: usize) -> Vec<u8> {
    [&[1, 2], &vec![0xff; height - 1][..]].concat()
}

fn column(count: u32, parts: &[&[u8]]) -> LevelChunk {
    LevelChunk::default().with_sub_chunk_count(count).with_payload(parts.concat())
}

fn sub_chunks(payloads: &[&[u8]]) -> SubChunk {
    let entries = payloads.iter().map(|payload| SubChunkEntry::default().with_payload(payload.to_vec()));
    SubChunk::default().with_entries(Vec::from_iter([SubChunkEntry::default()].into_iter().chain(entries)))
}

fn blob(payload: &[u8]) -> ClientCacheMissResponse {
    ClientCacheMissResponse::default().with_blobs([CacheBlob::default().with_payload(payload.to_vec())])
}

#[test]
fn a_column_is_opened_at_any_height() {
    for (height, border) in
        [1, 8, 24, 25, 64].into_iter().flat_map(|height| [(height, &b"\0"[..]), (height, b"\x02ab")])
    {
        let shown = [
            "y: -4",
            "[0]: 7",
            "[0]: 1  BiomeId",
            &format!("border_blocks: {} bytes", border.len() - 1),
            r#"id: "Sign""#,
        ];
        assert_shows(&dump(&column(1, &[SECTION, &biomes(height), border, SIGN])), 0, &shown);
    }
    assert_shows(&dump(&column(1, &[SECTION, &[35; 256], b"\0"])), 0, &["biomes: 256 bytes  flat"]);
    assert_shows(&dump(&column(0, &[&biomes(24), b"\0"]).with_request_limit(3)), 0, &["same as below"]);
    assert_shows(&dump(&column(3, &[b"\0", SIGN]).with_cache_enabled(true)), 0, &[r#"id: "Sign""#]);
    assert_shows(&dump(&column(0, &[])), 0, &["payload: 0 bytes"]);
}

#[test]
fn a_fault_in_a_column_is_marked_and_fails() {
    let too_high = column(2, &[SECTION, &biomes(24), b"\0"]);
    assert_shows(
        &dump(&too_high),
        1,
        &["y: -4", "^^ LevelChunk.payload.sections[1].layers[0].indices at byte 16: "],
    );
    assert_shows(&dump(&column(0, &[SECTION, &biomes(24), b"\0"])), 1, &["^^ LevelChunk.payload.biomes[0]"]);
    let cut = column(1, &[SECTION, &biomes(24), b"\0", SIGN.split_at(8).0]);
    assert_shows(&dump(&cut), 1, &["^^ LevelChunk.payload.block_actors[0]"]);

    let bytes = Codec::server(Version::V2207).to_bytes(&too_high).unwrap();
    assert!(output("decode -p 2207 --binary --json", bytes).contains(r#""payload":"0901fc010e0102ff"#));
}

#[test]
fn sub_chunks_and_blobs_are_opened() {
    assert_shows(&dump(&sub_chunks(&[b"", &[SECTION, SIGN].concat()])), 0, &["y: -4", r#"id: "Sign""#]);
    assert_shows(&dump(&sub_chunks(&[SIGN]).with_cache_enabled(true)), 0, &[r#"id: "Sign""#]);
    let faults = ["^^ SubChunk.entries[1].payload.section at", "^^ SubChunk.entries[3].payload.section at"];
    assert_shows(&dump(&sub_chunks(&[b"\x07", SECTION, b"\x09"])), 1, &faults);

    assert_shows(&dump(&blob(SECTION)), 0, &["y: -4"]);
    assert_shows(&dump(&blob(&biomes(24))), 0, &["same as below"]);
    assert_shows(
        &dump(&blob(b"\x09\x01\xfc\x0f")),
        1,
        &["^^ ClientCacheMissResponse.blobs[0].payload.layers[0].bits"],
    );
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn terrain_of_other_programs_has_no_mark() {
    let corpus = PathBuf::from(std::env::var_os("BEDROCK_CORPUS").unwrap());
    let folders = ["chunks/1.20.71", "chunks/1.21.50", "chunks/1.21.60", "chunks-more"];
    let files = folders.iter().flat_map(|folder| fs::read_dir(corpus.join(folder)).unwrap());
    let mut count = 0;
    for path in files.map(|file| file.unwrap().path()).filter(|path| path.extension().unwrap() == "bin") {
        let (name, bytes) = (path.file_name().unwrap().to_str().unwrap(), fs::read(&path).unwrap());
        let run = match name {
            "1.17.10_old_column_c7984a.bin" => dump(&column(16, &[&bytes])),
            _ if name.contains("column") || name.contains("level_chunk") => dump(&column(0, &[&bytes])),
            _ if name.contains("blob") => dump(&blob(&bytes)),
            _ => dump(&sub_chunks(&[&bytes]).with_cache_enabled(name.contains("block_actors"))),
        };
        assert_shows(
            &run,
            0,
            &[if name.contains("block_actors") { "block_actors" } else { "  array<Storage>" }],
        );
        assert!(!run.out.contains("(not read)"), "{name}");
        count += 1;
    }
    assert_eq!(count, 92);
}

#[test]
fn actor_flags_have_their_names() {
    // The keys 0, 92 and 139 hold flags, and 5 doesn't.
    let packet = "27 07 04 00 0707 8280808080808002 5c 0707 02 8b01 0707 01 05 0707 02 000000";
    let shown =
        ["OnFire | HasGravity (562949953421313)", "LayingDown (1)", "bit 191 (-1)", "value: 1  varint64"];
    assert_shows(&run("decode -p 2207", packet), 0, &shown);

    let sync = output(
        "encode -p 2207",
        r#"{"packet": "ClientMovementPredictionSync", "fields": {"flags": {"$raw": "0a"}}}"#,
    );
    assert_shows(&run("decode -p 2207", sync), 0, &["flags: Sneaking | Sprinting (1 byte)"]);
}

#[test]
fn a_parameter_names_its_enum() {
    let kinds = [0, 7]
        .map(ArgumentType::enumeration)
        .into_iter()
        .chain([ArgumentType::soft_enum(0), ArgumentType::suffixed(0)]);
    let overload = Overload::default()
        .with_parameters(Vec::from_iter(kinds.map(|kind| Parameter::default().with_kind(kind))));
    let commands = AvailableCommands::default()
        .with_enums([CommandEnum::default().with_name("Mode\x1b")])
        .with_soft_enums([SoftEnum::default().with_name("Tags")])
        .with_suffixes(["L".into()])
        .with_commands([Command::default().with_overloads([overload])]);
    let shown = [
        r#"enum 0, "Mode\u001b" (3145728)"#,
        "enum 7, which is missing",
        r#"soft enum 0, "Tags""#,
        r#"suffix 0, "L""#,
    ];
    assert_shows(&dump(&commands), 0, &shown);
}

#[test]
fn a_login_shows_its_claims_and_no_signature() {
    let jwt = |claims: &str| {
        format!(
            "{}.{}.c2lnbmVk",
            URL_SAFE_NO_PAD.encode(r#"{"alg":"ES384"}"#),
            URL_SAFE_NO_PAD.encode(claims)
        )
    };
    let (chain, token) = (jwt(r#"{"exp":5}"#), jwt(r#"{"xname":"Al\u001b","\u0007":[true]}"#));
    let authentication = format!(r#"{{"Certificate":"{{\"chain\":[\"{chain}\"]}}","Token":"{token}"}}"#);
    let request = ConnectionRequest::default()
        .with_authentication(authentication)
        .with_client_data(jwt(r#"{"DeviceOS":7}"#));
    let bytes = Codec::client(Version::V2207).to_bytes(&Login::default().with_request(request)).unwrap();
    for flags in ["", " --full"] {
        let run = run(&format!("decode -p 2207 --binary{flags}"), &bytes);
        assert_shows(
            &run,
            0,
            &[r#"alg: "ES384""#, "exp: 5", r#"xname: "Al\u001b""#, "[0]: true", "DeviceOS: 7"],
        );
        assert!(!run.out.contains("c2lnbmVk") && !run.out.contains(['\x1b', '\x07']), "{}", run.out);
    }
    assert!(output("decode -p 2207 --binary --json", bytes).contains(&token));
}

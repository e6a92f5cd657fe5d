//! bedrock-net and its examples, against mocks on loopback.

mod accounts;
mod block_indexes;
mod bounds;
mod connection;
mod crafting_data;
mod crowds;
mod curves;
mod data;
mod dialing;
mod examples;
mod handshakes;
mod key_file;
mod lan;
mod mock_peer;
mod official_data;
#[cfg(target_os = "linux")]
mod offload;
mod packs;
mod recorded_data;
mod recovery;
mod segments;
mod sending;
mod signalling;
mod spawn;
mod spawn_time;
mod support;
mod tap;

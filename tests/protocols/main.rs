//! Formats that aren't Bedrock's, described with the derive. The bytes in `data/formats.jsonl` were written from
//! invented values by the programs that its rows name.

mod dns;
mod gzip;
mod ipv4;
mod java_edition;
mod kafka;
mod mqtt;
mod pcap;
mod png;
mod postgres;
mod raknet;
mod samples;
mod tls;
mod wav;

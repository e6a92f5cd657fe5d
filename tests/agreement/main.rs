//! The grammar has six implementations: two decoders, the encoder, the schema, and the schema's reader and writer,
//! which make dumps and JSON. These tests put every attribute through all of them. A new one belongs here too.

mod derived;
mod fields;
mod files;
mod harness;
mod layouts;
mod types;

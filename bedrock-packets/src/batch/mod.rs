//! Batches: what lies between a transport's messages and packets.

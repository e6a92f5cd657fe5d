//! The packets, against vectors and real bytes.

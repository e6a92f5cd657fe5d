//! The login handshake, for both sides.

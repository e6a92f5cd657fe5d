//! What lies between a transport's messages and packets.

#[cfg(feature = "batch")]
pub mod batch;
#[cfg(feature = "login")]
pub mod login;

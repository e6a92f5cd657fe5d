//! Batches and login.

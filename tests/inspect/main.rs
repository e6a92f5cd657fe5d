//! Dumps, JSON and reference pages.

//! The derive, its encodings and its diagnostics.

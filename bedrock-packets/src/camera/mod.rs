//! The camera.

#![allow(missing_docs)]

use wire_core::{Str, Wire};

/// Defines camera paths that the `/camera` command can play later. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(setters)]
#[non_exhaustive]
pub struct CameraSpline {
    pub splines: Vec<Easing>,
}

#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(oneof(tag = string), ignore_case)]
pub enum Easing {
    #[default]
    #[wire(tag = 0, tag = "linear")]
    Linear,
    #[wire(tag = 1, tag = "spring", since = 2193)]
    Spring,
    #[wire(other(int))]
    Other(i32),
    #[wire(other)]
    OtherName(Str),
}

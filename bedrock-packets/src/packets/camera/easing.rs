//! Easing functions.

use wire_core::{Str, Wire};

/// How a value speeds up and slows down on its way to another. Some packets send its name, and others its
/// number.
#[derive(Wire, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = string), ignore_case, visit)]
#[non_exhaustive]
pub enum Easing {
    #[default]
    #[wire(tag = 0, tag = "linear")]
    Linear,
    #[wire(tag = 1, tag = "spring")]
    Spring,
    #[wire(tag = 2, tag = "in_quad")]
    InQuad,
    #[wire(tag = 3, tag = "out_quad")]
    OutQuad,
    #[wire(tag = 4, tag = "in_out_quad")]
    InOutQuad,
    #[wire(tag = 5, tag = "in_cubic")]
    InCubic,
    #[wire(tag = 6, tag = "out_cubic")]
    OutCubic,
    #[wire(tag = 7, tag = "in_out_cubic")]
    InOutCubic,
    #[wire(tag = 8, tag = "in_quart")]
    InQuart,
    #[wire(tag = 9, tag = "out_quart")]
    OutQuart,
    #[wire(tag = 10, tag = "in_out_quart")]
    InOutQuart,
    #[wire(tag = 11, tag = "in_quint")]
    InQuint,
    #[wire(tag = 12, tag = "out_quint")]
    OutQuint,
    #[wire(tag = 13, tag = "in_out_quint")]
    InOutQuint,
    #[wire(tag = 14, tag = "in_sine")]
    InSine,
    #[wire(tag = 15, tag = "out_sine")]
    OutSine,
    #[wire(tag = 16, tag = "in_out_sine")]
    InOutSine,
    #[wire(tag = 17, tag = "in_expo")]
    InExpo,
    #[wire(tag = 18, tag = "out_expo")]
    OutExpo,
    #[wire(tag = 19, tag = "in_out_expo")]
    InOutExpo,
    #[wire(tag = 20, tag = "in_circ")]
    InCirc,
    #[wire(tag = 21, tag = "out_circ")]
    OutCirc,
    #[wire(tag = 22, tag = "in_out_circ")]
    InOutCirc,
    #[wire(tag = 23, tag = "in_bounce")]
    InBounce,
    #[wire(tag = 24, tag = "out_bounce")]
    OutBounce,
    #[wire(tag = 25, tag = "in_out_bounce")]
    InOutBounce,
    #[wire(tag = 26, tag = "in_back")]
    InBack,
    #[wire(tag = 27, tag = "out_back")]
    OutBack,
    #[wire(tag = 28, tag = "in_out_back")]
    InOutBack,
    #[wire(tag = 29, tag = "in_elastic")]
    InElastic,
    #[wire(tag = 30, tag = "out_elastic")]
    OutElastic,
    #[wire(tag = 31, tag = "in_out_elastic")]
    InOutElastic,
    /// A number that this release has no name for.
    #[wire(other(int))]
    Other(i32),
    /// A name that this release doesn't know.
    #[wire(other(string))]
    OtherName(Str),
}

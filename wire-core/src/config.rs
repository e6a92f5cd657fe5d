//! The settings of one encode or decode.

use crate::Version;

/// What one decode may use, whatever its input claims.
///
/// Lists and strings have no cap of their own: the bytes left and the heap budget bound them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    heap: usize,
    depth: u32,
    empty_items: u32,
}

impl Limits {
    /// 32 MiB of heap, a depth of 128 and 1,024 empty items.
    #[inline]
    #[must_use]
    pub const fn new() -> Self {
        Self { heap: 32 << 20, depth: 128, empty_items: 1024 }
    }

    /// Sets how many bytes one decode may allocate in all.
    #[inline]
    #[must_use]
    pub const fn with_heap(self, bytes: usize) -> Self {
        Self { heap: bytes, ..self }
    }

    /// Sets how many lists, maps and boxes may lie inside one another. Each level takes stack, so a large item
    /// takes one more level for each 512 bytes of its `size_of`. Only the largest on the way down is exempt.
    #[inline]
    #[must_use]
    pub const fn with_depth(self, depth: u32) -> Self {
        Self { depth, ..self }
    }

    /// Sets how many list items that take no bytes one decode may produce in all.
    #[inline]
    #[must_use]
    pub const fn with_empty_items(self, count: u32) -> Self {
        Self { empty_items: count, ..self }
    }

    /// The heap budget, in bytes.
    #[inline]
    #[must_use]
    pub const fn heap(&self) -> usize {
        self.heap
    }

    /// The deepest nesting allowed.
    #[inline]
    #[must_use]
    pub const fn depth(&self) -> u32 {
        self.depth
    }

    /// The most list items that take no bytes.
    #[inline]
    #[must_use]
    pub const fn empty_items(&self) -> u32 {
        self.empty_items
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}

/// The version, limits and tolerance with which to encode and decode.
///
/// ```
/// use wire_core::{Config, Wire};
///
/// #[derive(Wire)]
/// struct Ping {
///     id: u8,
///     #[wire(since = 2)]
///     urgent: bool,
/// }
///
/// let ping = Ping { id: 7, urgent: true };
/// assert_eq!(Config::new().with_version(1).to_vec(&ping)?, [7]);
/// assert_eq!(Config::new().with_version(2).to_vec(&ping)?, [7, 1]);
/// # Ok::<(), wire_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Config {
    pub(crate) version: Version,
    limits: Limits,
    /// A set of the bits below. They fill a word, since every call copies the config, and padding slows that.
    modes: u64,
}

const CHECKING: u64 = 1;
const STRICT: u64 = 2;
const TRUNCATING: u64 = 4;

impl Config {
    /// No version, the default [`Limits`], and not strict, truncating or checking.
    #[inline]
    #[must_use]
    pub const fn new() -> Self {
        Self { version: Version::NONE, limits: Limits::new(), modes: 0 }
    }

    #[inline]
    const fn with_mode(self, mode: u64, is_on: bool) -> Self {
        Self { modes: if is_on { self.modes | mode } else { self.modes & !mode }, ..self }
    }

    /// Sets the version, which types with `since`, `until` or `case` need.
    #[inline]
    #[must_use]
    pub fn with_version(self, version: impl Into<Version>) -> Self {
        Self { version: version.into(), ..self }
    }

    /// Sets the limits.
    #[inline]
    #[must_use]
    pub const fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// In strict mode, what is otherwise tolerated is an error: padded varints, bools above 1, invalid UTF-8,
    /// unknown enum values and flags, names in another letter case, floats that aren't finite, copies of a `repeat`
    /// that differ in an `advisory` type, padding that isn't zeros, and the keys of a `BTreeMap` or a `BTreeSet` out of
    /// order.
    #[inline]
    #[must_use]
    pub const fn with_strict(self, strict: bool) -> Self {
        self.with_mode(STRICT, strict)
    }

    /// Whether a varint too wide for its type keeps its low bits, where it would be an error. Lengths are
    /// never truncated, and strict mode overrides this.
    #[inline]
    #[must_use]
    pub const fn with_truncating_varints(self, truncating: bool) -> Self {
        self.with_mode(TRUNCATING, truncating)
    }

    /// Whether encoding and decoding also enforce each `range` and `rule` of an `advisory` type.
    #[inline]
    #[must_use]
    pub const fn with_checking(self, checking: bool) -> Self {
        self.with_mode(CHECKING, checking)
    }

    /// The version, if one was set.
    #[inline]
    #[must_use]
    pub const fn version(&self) -> Option<Version> {
        self.version.unless_none()
    }

    /// The limits.
    #[inline]
    #[must_use]
    pub const fn limits(&self) -> Limits {
        self.limits
    }

    /// Whether strict mode is on.
    #[inline]
    #[must_use]
    pub const fn is_strict(&self) -> bool {
        self.modes & STRICT != 0
    }

    /// Whether wide varints are truncated.
    #[inline]
    #[must_use]
    pub const fn is_truncating_varints(&self) -> bool {
        self.modes & (TRUNCATING | STRICT) == TRUNCATING
    }

    /// Whether the bounds of `advisory` types are enforced.
    #[inline]
    #[must_use]
    pub const fn is_checking(&self) -> bool {
        self.modes & CHECKING != 0
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::new()
    }
}

impl core::fmt::Debug for Config {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Config")
            .field("version", &self.version())
            .field("limits", &self.limits)
            .field("strict", &self.is_strict())
            .field("truncating_varints", &(self.modes & TRUNCATING != 0))
            .field("checking", &self.is_checking())
            .finish()
    }
}

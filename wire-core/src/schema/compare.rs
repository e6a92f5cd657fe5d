//! Whether two versions write a type alike.

use alloc::vec::Vec;
use core::ptr;

use super::{Field, Magic, Schema, Variant};
use crate::{Version, VersionRange};

impl Schema {
    /// Whether two versions have the same fields, constants, tags and wire forms, at every depth. Bounds don't count,
    /// and a hand-written codec is known only by its schema.
    ///
    /// ```
    /// use wire_core::{Describe, Wire};
    ///
    /// #[derive(Wire)]
    /// struct Ping(u8, #[wire(since = 3)] bool);
    ///
    /// assert!(Ping::SCHEMA.is_same_at(1, 2) && !Ping::SCHEMA.is_same_at(2, 3));
    /// ```
    #[must_use]
    pub fn is_same_at(&self, first: impl Into<Version>, second: impl Into<Version>) -> bool {
        Comparison { versions: (first.into(), second.into()), seen: Vec::new() }.forms(self, self)
    }
}

struct Comparison {
    versions: (Version, Version),
    /// The addresses of the structs and enums that are being compared, or were found to be alike.
    seen: Vec<(*const (), *const ())>,
}

impl Comparison {
    /// Compares `a` at the first version with `b` at the second.
    fn forms(&mut self, a: &Schema, b: &Schema) -> bool {
        use Schema::*;

        match (*a, *b) {
            (Bool, Bool) => true,
            (Int(a), Int(b)) | (Float(a), Float(b)) | (BoolAs(a), BoolAs(b)) => a == b,
            (String(a), String(b)) | (Bytes(a), Bytes(b)) => a == b,
            (Flags(m, a), Flags(n, b)) => m == n && a.name == b.name,
            (Custom(a), Custom(b)) => a.name == b.name,
            (Optional(a), Optional(b))
            | (GivenSize(a), GivenSize(b))
            | (Lazy(a), Lazy(b))
            | (InRun(a), InRun(b)) => self.forms(a, b),
            (Target(m, a), Target(n, b)) => m == n && self.forms(a, b),
            (Text(m, a), Text(n, b)) => m == n && self.forms(a, b),
            (Gap(m), Gap(n)) => m == n,
            (List(m, a), List(n, b)) => m == n && self.forms(a, b),
            (Sized(m, a), Sized(n, b)) => m == n && self.forms(a, b),
            (Nullable(m, a), Nullable(n, b)) => m == n && self.forms(a, b),
            (Repeated(m, a), Repeated(n, b))
            | (Padded(m, a), Padded(n, b))
            | (Aligned(m, a), Aligned(n, b)) => m == n && self.forms(a, b),
            (EitherOrder(a, c), EitherOrder(b, d)) => self.forms(a, b) && self.forms(c, d),
            (Tuple(a), Tuple(b)) => self.each(a, b, |this, a, b| this.forms(a, b)),
            (Struct(a), Struct(b)) => {
                a.name == b.name
                    && (self.has_seen(a, b)
                        || self.each(a.magic, b.magic, Self::constants)
                            && self.each(a.fields, b.fields, Self::fields))
            }
            (Enum(m, a), Enum(n, b)) => {
                (m, a.name) == (n, b.name)
                    && (self.has_seen(a, b) || self.each(a.variants, b.variants, Self::variants))
            }
            _ => false,
        }
    }

    fn variants(&mut self, a: &Variant, b: &Variant) -> bool {
        let (first, second) = self.versions;
        let tags = |variant: &Variant, version| {
            variant.tags.iter().filter(move |(_, range)| range.contains(version)).map(|&(tag, _)| tag)
        };
        let has_range = a.tag_ranges(Some(first)).next().is_some();
        let exists = tags(a, first).next().is_some() || has_range || a.other_numbers || a.other_names;
        tags(a, first).eq(tags(b, second))
            && a.tag_ranges(Some(first)).eq(b.tag_ranges(Some(second)))
            && (!exists
                || self.each(a.magic, b.magic, Self::constants)
                    && self.each(a.fields, b.fields, Self::fields))
    }

    fn fields(&mut self, a: &Field, b: &Field) -> bool {
        let (first, second) = self.versions;
        self.each(a.magic, b.magic, Self::constants)
            && self.where_present(a.versions, b.versions, |this| {
                this.forms(a.schema(Some(first)), b.schema(Some(second)))
            })
    }

    fn constants(&mut self, a: &Magic, b: &Magic) -> bool {
        self.where_present(a.versions, b.versions, |this| {
            a.value == b.value && this.forms(a.schema, b.schema)
        })
    }

    fn where_present(
        &mut self,
        a: VersionRange,
        b: VersionRange,
        compare: impl FnOnce(&mut Self) -> bool,
    ) -> bool {
        let is_present = a.contains(self.versions.0);
        is_present == b.contains(self.versions.1) && (!is_present || compare(self))
    }

    fn each<T>(&mut self, a: &[T], b: &[T], compare: impl Fn(&mut Self, &T, &T) -> bool) -> bool {
        a.len() == b.len() && a.iter().zip(b).all(|(a, b)| compare(self, a, b))
    }

    fn has_seen<T>(&mut self, a: &T, b: &T) -> bool {
        let pair = (ptr::from_ref(a).cast(), ptr::from_ref(b).cast());
        let is_known = self.seen.contains(&pair);
        self.seen.extend((!is_known).then_some(pair));
        is_known
    }
}

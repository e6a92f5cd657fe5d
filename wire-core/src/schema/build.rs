//! Constructors, for the schema of a hand-written codec.

use super::{
    Absent, Case, Enum, Field, Framing, LazySchema, Literal, Magic, Presence, Schema, Struct, Variant,
};
use crate::VersionRange;

impl Struct {
    /// Named fields, one after another. With this, a hand-written codec shows in dumps, JSON and pages as a derived
    /// one does.
    ///
    /// ```
    /// use wire_core::Describe;
    /// use wire_core::schema::{Field, Schema, Struct};
    ///
    /// struct Size([u16; 2]);
    ///
    /// impl Describe for Size {
    ///     const SCHEMA: &'static Schema = &Schema::Struct(&Struct::new(
    ///         "Size",
    ///         &[Field::new("width", || u16::SCHEMA), Field::new("height", || u16::SCHEMA)],
    ///     ));
    /// }
    ///
    /// assert!(matches!(Size::SCHEMA, Schema::Struct(size) if size.fields[1].name == "height"));
    /// ```
    #[must_use]
    pub const fn new(name: &'static str, fields: &'static [Field]) -> Self {
        Self { name, doc: "", transparent: false, magic: &[], fields, framing: &Framing::NONE, default: &() }
    }

    /// Sets the description.
    #[must_use]
    pub const fn with_doc(self, doc: &'static str) -> Self {
        Self { doc, ..self }
    }

    /// Sets the constants before the first field.
    #[must_use]
    pub const fn with_magic(self, magic: &'static [Magic]) -> Self {
        Self { magic, ..self }
    }
}

impl Field {
    /// A field that is always there. Its form is a function, so that a type can contain itself.
    #[must_use]
    pub const fn new(name: &'static str, schema: LazySchema) -> Self {
        let versions = VersionRange::ALL;
        Self {
            name,
            doc: "",
            versions,
            magic: &[],
            presence: Presence::Always,
            is_trailing: false,
            source: None,
            expressions: &[],
            rule: None,
            own: Case { versions, schema, max: None, ranges: &[], absent: Absent::TypeDefault },
            cases: &[],
        }
    }

    /// Sets the description.
    #[must_use]
    pub const fn with_doc(self, doc: &'static str) -> Self {
        Self { doc, ..self }
    }

    /// Sets the versions that have the field.
    #[must_use]
    pub const fn with_versions(self, versions: VersionRange) -> Self {
        Self { versions, own: Case { versions, ..self.own }, ..self }
    }
}

impl Magic {
    /// A constant in a wire form, at every version.
    #[must_use]
    pub const fn new(value: Literal, schema: &'static Schema) -> Self {
        Self { value, schema, versions: VersionRange::ALL, hex_digits: 0 }
    }
}

impl Enum {
    /// Variants to choose from by a tag.
    #[must_use]
    pub const fn new(name: &'static str, variants: &'static [Variant]) -> Self {
        Self { name, doc: "", ignore_case: false, variants, bytes_form: None, default: &() }
    }

    /// Sets the description.
    #[must_use]
    pub const fn with_doc(self, doc: &'static str) -> Self {
        Self { doc, ..self }
    }
}

impl Variant {
    /// A variant with its tags, each for some versions, and the fields that follow the tag.
    #[must_use]
    pub const fn new(
        name: &'static str,
        tags: &'static [(Literal, VersionRange)],
        fields: &'static [Field],
    ) -> Self {
        Self {
            name,
            doc: "",
            tags,
            other_numbers: false,
            other_names: false,
            magic: &[],
            fields,
            framing: &Framing::NONE,
            tag_ranges: &[],
        }
    }

    /// Sets the description.
    #[must_use]
    pub const fn with_doc(self, doc: &'static str) -> Self {
        Self { doc, ..self }
    }
}

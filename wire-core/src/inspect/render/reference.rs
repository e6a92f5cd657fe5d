//! A type's wire form as a page of documentation.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Write};

use super::style::{Ink, Style, from_fn};
use crate::inspect::interpret::layout::{
    Body, Identity, applies, inner_forms, is_reserved, other_variant, range_text, tag_text,
};
use crate::inspect::interpret::words::{bounds, field_type, origin_text, remarks, type_name};
use crate::schema::{Enum, Literal, Magic, Presence, Schema, TagForm, Variant};
use crate::{Version, VersionRange};

/// Doc comments are wrapped to this many columns.
const WIDTH: usize = 110;
/// A type that took more lines than this is not shown a second time.
const LARGE: usize = 48;

/// Every field, constant and enum value of a type at one version, in wire order, with the types inside it opened
/// in place.
///
/// ```
/// use wire_core::inspect::Reference;
/// use wire_core::{Describe, Wire};
///
/// #[derive(Wire)]
/// struct Ping {
///     /// Echoed by the peer.
///     #[wire(varuint)]
///     id: u32,
/// }
///
/// assert_eq!(Reference::new(Ping::SCHEMA).to_string(), "0. id: varuint32\n   // Echoed by the peer.\n");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Reference {
    schema: &'static Schema,
    version: Option<Version>,
}

impl Reference {
    /// The page of a type, with the fields of all its versions.
    #[must_use]
    pub fn new(schema: &'static Schema) -> Self {
        Self { schema, version: None }
    }

    /// Keeps to what one version has.
    #[must_use]
    pub fn with_version(self, version: impl Into<Version>) -> Self {
        Self { version: Some(version.into()), ..self }
    }

    /// The type's own doc comment as plain text, up to its first example or heading.
    #[must_use]
    pub fn description(&self) -> String {
        let doc = match *self.schema {
            Schema::Struct(ty) => ty.doc,
            Schema::Enum(_, ty) | Schema::EitherOrder(_, &Schema::Enum(_, ty)) => ty.doc,
            Schema::Flags(_, ty) => ty.doc,
            _ => "",
        };
        wrap(&prose(doc), WIDTH).join("\n")
    }

    /// Prints the page in another style than the plain one.
    #[must_use]
    pub fn display(&self, style: Style) -> impl Display {
        from_fn(move |f| {
            let mut page =
                Page { version: self.version, style, text: String::new(), lines: 0, closed: Vec::new() };
            page.open(self.schema, 0);
            f.write_str(&page.text)
        })
    }
}

impl Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(Style::new()).fmt(f)
    }
}

struct Page {
    version: Option<Version>,
    style: Style,
    text: String,
    lines: usize,
    /// The types not to open again: those being shown, and large ones that have been.
    closed: Vec<Identity>,
}

impl Page {
    fn line(&mut self, indent: usize, text: impl Display) {
        // Writing to a `String` cannot fail.
        _ = writeln!(self.text, "{:indent$}{text}", "");
        self.lines += 1;
    }

    fn note(&mut self, indent: usize, text: impl Display) {
        self.line(indent, self.style.paint(Ink::Faint, text));
    }

    fn doc(&mut self, indent: usize, doc: &str) {
        for line in wrap(&prose(doc), WIDTH.saturating_sub(indent + 3).max(50)) {
            self.note(indent, format_args!("// {line}"));
        }
    }

    fn type_name(&self, schema: &Schema) -> String {
        self.style.paint(Ink::Number, type_name(schema, self.version)).to_string()
    }

    /// Shows the insides of the derived types that a form is made of.
    fn open(&mut self, schema: &'static Schema, indent: usize) {
        let Some(identity) = Identity::of(schema, self.version) else {
            return inner_forms(schema).for_each(|inner| self.open(inner, indent));
        };
        if self.closed.contains(&identity) {
            return self.note(indent, format_args!("({}, as above)", identity.name));
        }
        let (start, place) = (self.lines, self.closed.len());
        self.closed.push(identity);
        match *schema {
            Schema::Struct(ty) => match Body::of_struct(ty).bare_field(self.version).filter(|_| indent > 0) {
                Some(field) => self.open(field.schema(self.version), indent),
                None => self.body(Body::of_struct(ty), indent),
            },
            Schema::Enum(form, ty) => self.variants(form, ty, indent),
            Schema::Flags(_, ty) => {
                let style = self.style;
                for (name, bits) in ty.flags() {
                    self.line(indent, format_args!("{bits:#x} = {}", style.paint(Ink::Name, name)));
                }
            }
            _ => {}
        }
        if self.style.full || self.lines - start <= LARGE {
            self.closed.remove(place);
        }
    }

    fn body(&mut self, body: Body, indent: usize) {
        let (version, style) = (self.version, self.style);
        let mut index = 0;
        if let Some(condition) = body.framing.when {
            self.line(indent, format_args!("-  only when `{condition}`"));
        }
        if let Some(origin) = body.framing.origin {
            self.line(indent, format_args!("-  {}", origin_text(origin)));
        }
        self.constants(body.magic, indent);
        if let Some(size) = body.framing.size {
            self.line(
                indent,
                format_args!("-  the size of what follows: {}", style.paint(Ink::Number, size)),
            );
        }
        for field in body.fields {
            self.constants(field.magic, indent);
            if !applies(field.versions, version) {
                continue;
            }
            if is_reserved(field) {
                let ty = style.paint(Ink::Number, field_type(field, version));
                self.line(indent, format_args!("-  reserved: {ty}{}", versions(field.versions)));
                continue;
            }
            let (schema, number) = (field.schema(version), format!("{index}. "));
            let name = if body.sole_field(version).is_some() { "value" } else { field.name };
            let mut notes = remarks(field, version) + &bounds(field, version);
            if let Presence::When(condition) = field.presence {
                notes += &format!("  (only when `{condition}`)");
            }
            if field.is_trailing {
                notes += "  (the input may end before it)";
            }
            let (name, ty, versions) =
                (style.paint(Ink::Strong, name), self.type_name(schema), versions(field.versions));
            self.line(indent, format_args!("{number}{name}: {ty}{versions}{notes}"));
            self.doc(indent + number.len(), field.doc);
            self.open(schema, indent + number.len());
            index += 1;
        }
        if body.framing.pads_bits {
            self.line(indent, "-  zeros up to a whole byte, unless it lies in a run of bits");
        }
        if body.framing.align > 1 {
            self.line(indent, format_args!("-  zeros up to a multiple of {} bytes", body.framing.align));
        }
    }

    fn constants(&mut self, constants: &[Magic], indent: usize) {
        let version = self.version;
        for magic in constants.iter().filter(|magic| applies(magic.versions, version)) {
            let (ty, versions) = (self.type_name(magic.schema), versions(magic.versions));
            self.line(indent, format_args!("-  always {magic}: {ty}{versions}"));
        }
    }

    fn variants(&mut self, form: TagForm, ty: &'static Enum, indent: usize) {
        let (version, style) = (self.version, self.style);
        let tags_of =
            |variant: &'static Variant| variant.tags.iter().map(move |&(tag, range)| (tag, range, variant));
        let mut tags: Vec<_> = ty.variants.iter().flat_map(tags_of).collect();
        tags.retain(|&(tag, range, _)| {
            matches!(tag, Literal::Name(_)) == (form == TagForm::Name) && applies(range, version)
        });
        let named =
            |tag: String, variant: &Variant| format!("{tag} = {}", style.paint(Ink::Name, variant.name));
        let singles = tags.into_iter().map(|(tag, range, variant)| match tag {
            Literal::Int(number) => (number, named(tag_text(ty, tag), variant), range, variant),
            _ => (0, style.paint(Ink::Text, tag).to_string(), range, variant),
        });
        let ranges = ty.variants.iter().filter_map(|variant| {
            let (&(first, _, range), text) =
                variant.tag_ranges.first().zip(range_text(variant, form, version))?;
            Some((first, named(text, variant), range, variant))
        });
        let mut lines: Vec<_> = singles.chain(ranges).collect();
        lines.sort_by_key(|&(number, ..)| number);
        for (_, head, range, variant) in lines {
            self.line(indent, format_args!("{head}{}", versions(range)));
            self.doc(indent + 3, variant.doc);
            self.body(Body::of_variant(ty, variant), indent + 3);
        }
        if let Some(other) = other_variant(ty, form) {
            match other.tags.is_empty() {
                true => self.note(indent, "(any other value is kept)"),
                false => self.note(indent, format_args!("(any other value reads as {})", other.name)),
            }
            self.body(Body::of_variant(ty, other), indent + 3);
        }
    }
}

fn versions(range: VersionRange) -> String {
    if range == VersionRange::ALL { String::new() } else { format!("  ({range})") }
}

/// A doc comment up to its first example or heading, with the text of its links in their place.
fn prose(doc: &str) -> String {
    let lines = doc.lines().take_while(|line| !line.starts_with("```") && !line.starts_with('#'));
    let text =
        lines.filter(|line| !(line.starts_with('[') && line.contains("]: "))).collect::<Vec<_>>().join(" ");
    let (mut plain, mut rest) = (String::new(), text.as_str());
    while let Some((before, link)) = rest.split_once("[`")
        && let Some((name, after)) = link.split_once("`]")
    {
        plain.extend([before, "`", name, "`"]);
        rest = after
            .strip_prefix('(')
            .and_then(|target| target.split_once(')'))
            .map_or(after, |(_, after)| after);
    }
    plain + rest
}

fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < width => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines
}

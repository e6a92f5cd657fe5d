//! Adds to a finished dump what its schema cannot know.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::dump::{Dump, Leaf, Role, Row};
use super::input::Input;
use crate::Result;
use crate::error::MAX_REPORTED;
use crate::inspect::value::Value;

impl<'de> Dump<'de> {
    /// Says what numbers and bytes stand for, where that depends on other fields. `meaning` gets each leaf in order.
    /// What it returns is printed as it is, so it must escape any text that it takes from the input.
    #[must_use]
    pub fn with_meanings(mut self, mut meaning: impl FnMut(Leaf<'_>) -> Option<String>) -> Self {
        for index in 0..self.rows.len() {
            let leaf = self.rows.get(index).filter(|row| row.is_leaf()).map(|row| Leaf { dump: &self, row });
            if let (Some(text), Some(row)) = (leaf.and_then(&mut meaning), self.rows.get_mut(index)) {
                row.meaning = Some(Box::new(text.into()));
            }
        }
        self
    }

    /// Opens the strings and bytes that hold a format of their own. `read` gets each such leaf in order, with its
    /// contents, and leaves it closed by showing nothing. Its errors are marked, and join the dump's. The
    /// lists and views that it reads by their schemas are shown, but their values may be empty. The fields and
    /// items that it makes by itself may nest 128 deep.
    ///
    /// ```
    /// use wire_core::inspect::Inspector;
    /// use wire_core::{Blob, Config, Describe};
    ///
    /// let dump = Inspector::of::<Blob>(&Config::new()).dump(&[2, 7, 0]);
    /// let dump = dump.with_contents(|_, input| input.field("port", |input| input.read(u16::SCHEMA)).map(drop));
    /// assert!(dump.to_string().contains("port: 7"));
    /// ```
    #[must_use]
    pub fn with_contents(self, mut read: impl FnMut(Leaf<'_>, &mut Input<'de>) -> Result<()>) -> Self {
        let mut errors = Vec::from_iter(self.error().map(|first| first.clone().with_others(Vec::new())));
        errors.extend(self.error().into_iter().flat_map(|first| first.others()).cloned());
        let (mut rows, mut new_indices) = (Vec::new(), Vec::new());
        for row in &self.rows {
            let index = rows.len();
            new_indices.push(index);
            rows.push(row.clone().below(row.parent().and_then(|parent| new_indices.get(parent).copied())));
            let Some(contents) = self.contents(row) else { continue };
            let start = row.range.end - contents.len();
            let mut input = Input::inside(rows, contents, start, &self.config);
            let result = read(Leaf { dump: &self, row }, &mut input);
            rows = input.into_rows();
            if let Some(last) = rows.last().filter(|_| rows.len() > index + 1) {
                let unread = last.range.end..row.range.end;
                rows.extend((!unread.is_empty()).then(|| Row::note("not read", unread).below(Some(index))));
                if let Some(row) = rows.get_mut(index) {
                    (row.range.end, row.role, row.value) =
                        (start, Role::Size, Value::Int(contents.len() as i128));
                }
            }
            errors.extend(result.err().filter(|_| errors.len() < MAX_REPORTED).map(|error| error.at(start)));
        }
        Dump::new(self.input, self.config, rows, errors.into_iter())
    }

    /// The bytes of a string or a blob, without its length.
    fn contents(&self, row: &Row) -> Option<&'de [u8]> {
        let value = match &row.value {
            Value::Bytes(bytes) => bytes,
            Value::Text(text) => text.as_bytes(),
            _ => return None,
        };
        let bytes = self.input.get(row.range.clone())?;
        bytes
            .get(bytes.len().checked_sub(value.len())?..)
            .filter(|&end| row.role == Role::Value && end == value)
    }
}

//! A document at another version.

use wire_core::inspect::{Value, ValueError};
use wire_core::{ErrorKind, Result};

use super::Document;
use crate::{RawPacket, Version};

impl Document {
    /// Converts through the typed [`Packet`](crate::Packet). Fields that only the other version has take their
    /// defaults, and the body of an unknown packet stays as it is.
    ///
    /// # Errors
    ///
    /// If that version lacks the packet, a value in it, or a field that isn't at its default.
    pub fn convert(&self, version: Version) -> Result<Self, ValueError> {
        let converted = self.convert_lossy(version)?;
        if version == self.version() {
            return Ok(converted);
        }
        let before = Self::from_packet(&self.codec, &self.to_packet()?)?;
        let after = Self::from_packet(&self.codec, &converted.to_packet()?)?;
        match before.json.get("fields").zip(after.json.get("fields")) {
            Some((fields, kept)) if fields != kept => {
                let shown = version.to_wire();
                let message = format_args!("version {shown} lacks the field, so its value would be lost");
                let error = ValueError::new(ErrorKind::NotInVersion, message);
                Err(place(error, fields, kept).within(self.to_packet()?.name()))
            }
            _ => Ok(converted),
        }
    }

    /// As [`convert`](Self::convert), but leaves out the fields that the other version lacks, even those that a
    /// [`Codec`](crate::Codec) refuses to.
    ///
    /// # Errors
    ///
    /// If that version lacks the packet or a value in it.
    pub fn convert_lossy(&self, version: Version) -> Result<Self, ValueError> {
        if version == self.version() {
            return Ok(self.clone());
        }
        let (codec, old) = (self.codec.with_version(version), RawPacket::from_bytes(self.bytes.clone())?);
        let new = codec.lossy().to_raw(&self.to_packet()?)?;
        Ok(Self::from_packet(&codec, &new.with_sender(old.sender()).with_target(old.target()))?)
    }
}

/// Gives an error the path of the first difference between two values.
fn place<'a>(error: ValueError, mut a: &'a Value, mut b: &'a Value) -> ValueError {
    enum Step<'a> {
        Key(&'a str),
        Item(usize),
    }

    let mut steps = Vec::new();
    loop {
        let difference = match (a, b) {
            (Value::List(a), Value::List(b)) if a.len() == b.len() => {
                let found = a.iter().zip(b).enumerate().find(|(_, (a, b))| a != b);
                found.map(|(index, (a, b))| (Step::Item(index), a, b))
            }
            (Value::Map(a), Value::Map(b)) => {
                let found = a.iter().zip(b).find(|(a, b)| a != b).filter(|(a, b)| a.0 == b.0);
                found.map(|((key, a), (_, b))| (Step::Key(key), a, b))
            }
            _ => None,
        };
        let Some((step, inner_a, inner_b)) = difference else { break };
        steps.push(step);
        (a, b) = (inner_a, inner_b);
    }
    steps.into_iter().rfold(error, |error, step| match step {
        Step::Key(key) => error.within(key),
        Step::Item(index) => error.within_item(index),
    })
}

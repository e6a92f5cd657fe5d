//! Counts the memory that a server makes a bot keep.

use bedrock_packets::Str;
use bedrock_packets::item::{ItemStack, RawUserData};
use bedrock_packets::nbt::{Compound, Tag};

use crate::{Error, Limit, Result};

#[derive(Debug)]
pub(super) struct Budget {
    pub(super) used: usize,
    pub(super) limit: usize,
}

impl Budget {
    /// Charges `size` bytes in place of those that were `charged`. They count even if they exceed the limit.
    pub(super) fn set(&mut self, charged: &mut usize, size: usize) -> Result<()> {
        self.used = self.used - *charged + size;
        *charged = size;
        self.check()
    }

    pub(super) fn release(&mut self, charged: usize) {
        self.used -= charged;
    }

    pub(super) fn check(&self) -> Result<()> {
        let Self { used, limit } = self;
        if used > limit {
            let message =
                format_args!("the server shows {used} bytes, which exceed the bot's limit of {limit}");
            return Err(Error::exceeded(Limit::Sight, message));
        }
        Ok(())
    }
}

/// A decoded text shares the bytes of its batch, and would keep them all alive.
pub(super) fn own_text(text: &Str) -> Str {
    Str::from_wire_bytes(text.wire_bytes())
}

/// A copy that shares no bytes with its batch.
pub(super) fn own_stack(stack: &ItemStack) -> ItemStack {
    stack.clone().with_user_data(RawUserData::from_bytes(stack.user_data.as_bytes().to_vec()))
}

pub(super) fn size_of_stack(stack: &ItemStack) -> usize {
    size_of::<ItemStack>() + stack.user_data.as_bytes().len()
}

pub(super) fn size_of_compound(compound: &Compound) -> usize {
    compound.iter().map(|(key, tag)| size_of::<Str>() + key.len() + size_of_tag(tag)).sum()
}

fn size_of_tag(tag: &Tag) -> usize {
    let heap = match tag {
        Tag::ByteArray(bytes) => bytes.len(),
        Tag::IntArray(numbers) => size_of_val(&**numbers),
        Tag::LongArray(numbers) => size_of_val(&**numbers),
        Tag::String(text) => text.len(),
        Tag::List(list) => list.iter().map(size_of_tag).sum(),
        Tag::Compound(compound) => size_of_compound(compound),
        _ => 0,
    };
    size_of::<Tag>() + heap
}

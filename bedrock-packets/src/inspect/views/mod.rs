//! The schemas of the hand-written codecs, and how they look in dumps and JSON.

#[cfg(feature = "inspect")]
mod item;
#[cfg(feature = "inspect")]
mod nbt;
#[cfg(feature = "inspect")]
pub(crate) mod packet;
#[cfg(feature = "inspect")]
mod uuid;

use ::uuid::Uuid;
use wire_core::Describe;
use wire_core::encoding::DescribeAs;
use wire_core::schema::{Custom, Schema};

use crate::encoding::UuidHalves;
use crate::nbt::{RawCompound, RawNbt};

/// A custom form, whose hooks exist only with the feature `inspect`.
macro_rules! custom {
    ($name:literal, $read:path, $write:path, $default:path) => {{
        #[cfg(feature = "inspect")]
        const FORM: &Custom = &Custom::new($name).with_view($read, $write).with_default($default);
        #[cfg(not(feature = "inspect"))]
        const FORM: &Custom = &Custom::new($name);
        &Schema::Custom(FORM)
    }};
}

impl Describe for RawNbt {
    const SCHEMA: &'static Schema = custom!("nbt", nbt::read_root, nbt::write_root, nbt::empty_root);
}

impl Describe for RawCompound {
    const SCHEMA: &'static Schema =
        custom!("nbt compound", nbt::read_compound, nbt::write_compound, nbt::empty_compound);
}

pub(crate) const ITEM_DATA: &Schema = custom!("item data", item::read, item::write, item::empty);

impl DescribeAs<Uuid> for UuidHalves {
    const SCHEMA: &'static Schema = custom!("uuid", uuid::read, uuid::write, uuid::nil);
}

//! The schemas of the hand-written codecs.

use uuid::Uuid;
use wire_core::Describe;
use wire_core::encoding::DescribeAs;
use wire_core::schema::{Custom, Schema};

use crate::encoding::UuidHalves;
use crate::item::RawUserData;
use crate::nbt::{RawCompound, RawNbt};

impl Describe for RawNbt {
    const SCHEMA: &'static Schema = &Schema::Custom(&Custom::new("nbt"));
}

impl Describe for RawCompound {
    const SCHEMA: &'static Schema = &Schema::Custom(&Custom::new("nbt compound"));
}

impl Describe for RawUserData {
    const SCHEMA: &'static Schema = &Schema::Custom(&Custom::new("item data"));
}

impl DescribeAs<Uuid> for UuidHalves {
    const SCHEMA: &'static Schema = &Schema::Custom(&Custom::new("uuid"));
}

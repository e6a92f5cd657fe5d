//! The ids among the values of actor data.

use wire_core::Wire;

use super::{ActorData, DataKey, DataValue};
use crate::UniqueId;
use crate::types::ids::SignedBlock;

#[inline]
pub(super) fn names_actor(key: DataKey) -> bool {
    use DataKey::{Agent, BalloonAnchor, LeashHolder, Owner, Target, TradeTarget};
    use DataKey::{WitherTarget1, WitherTarget2, WitherTarget3};

    matches!(key, Owner | Target | LeashHolder | TradeTarget | BalloonAnchor | Agent)
        || matches!(key, WitherTarget1 | WitherTarget2 | WitherTarget3)
}

#[inline]
pub(super) fn names_block(key: DataKey) -> bool {
    matches!(key, DataKey::DisplayBlock | DataKey::CarriedBlock)
}

/// A `Long` that is an actor's id.
#[derive(Wire)]
#[wire(le, visit)]
pub(super) struct ActorValue(UniqueId);

impl TryFrom<DataValue> for ActorValue {
    type Error = ();

    fn try_from(value: DataValue) -> Result<Self, ()> {
        value.as_long().map(|id| Self(id.into())).ok_or(())
    }
}

impl From<ActorValue> for DataValue {
    fn from(value: ActorValue) -> Self {
        Self::Long(value.0.into())
    }
}

/// An `Int` that is a block's id.
#[derive(Wire)]
#[wire(le, visit)]
pub(super) struct BlockValue(SignedBlock);

impl TryFrom<DataValue> for BlockValue {
    type Error = ();

    fn try_from(value: DataValue) -> Result<Self, ()> {
        value.as_int().map(|id| Self(id.into())).ok_or(())
    }
}

impl From<BlockValue> for DataValue {
    fn from(value: BlockValue) -> Self {
        Self::Int(value.0.into())
    }
}

/// The data of a falling block, whose `Variant` is the block.
#[derive(Wire)]
#[wire(le, visit)]
pub(super) struct FallingBlockData(ActorData, #[wire(optional)] Option<SignedBlock>);

impl From<ActorData> for FallingBlockData {
    fn from(data: ActorData) -> Self {
        let block = data.get(DataKey::Variant).and_then(DataValue::as_int);
        Self(data, block.map(SignedBlock::from))
    }
}

impl From<FallingBlockData> for ActorData {
    fn from(FallingBlockData(mut data, block): FallingBlockData) -> Self {
        if let Some(block) = block {
            data.put(DataKey::Variant, DataValue::Int(block.into()));
        }
        data
    }
}

//! The kinds of actor, and their properties.

use bedrock_packets::Str;
use bedrock_packets::actor::{AvailableActorIdentifiers, SyncActorProperty};
use bedrock_packets::nbt::{Compound, Flavor, RawNbt, Tag};

use super::{Fault, compound};

pub(super) fn identifiers(bytes: &[u8]) -> Result<AvailableActorIdentifiers, Fault> {
    let root = compound(Flavor::Network, bytes)?;
    root.get_list("idlist").ok_or("it has no list `idlist`")?;
    Ok(AvailableActorIdentifiers::default().with_identifiers(RawNbt::try_from(root)?))
}

pub(super) fn properties(file: Compound) -> Result<Vec<SyncActorProperty>, Fault> {
    let is_whole = |it: &&Compound| it.get_str("type").is_some() && it.get_list("properties").is_some();
    let define = |(name, definition): (Str, Tag)| {
        let lacking = || format!("{name} lacks `type` or `properties`");
        let definition = definition.as_compound().filter(is_whole).ok_or_else(lacking)?;
        Ok(SyncActorProperty::default().with_definition(RawNbt::try_from(definition)?))
    };
    file.into_iter().map(define).collect()
}

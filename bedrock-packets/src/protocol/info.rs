//! Looking packets up by id and by name.

use std::sync::OnceLock;

use wire_core::VersionRange;
use wire_core::schema::Schema;

use super::packet::Packet;
use super::packet_type::{Direction, PacketType};
use super::table::with_table;
use crate::Version;

macro_rules! infos {
    ($($id:literal $module:ident::$name:ident $(in $boxed:ident)?, $($rest:ident $($version:literal)?),+;)*) => {
        const INFOS: &[PacketInfo] = &[$(PacketInfo::of::<crate::$module::$name>()),*];
    };
}
with_table!(infos);

/// What is known of one of the game's packets without decoding any.
#[derive(Clone, Copy, Debug)]
pub struct PacketInfo {
    id: u16,
    name: &'static str,
    direction: Direction,
    usual_direction: Direction,
    versions: VersionRange,
    schema: fn() -> &'static Schema,
    default: fn() -> Packet,
}

impl PacketInfo {
    const fn of<T: PacketType + Default + Into<Packet>>() -> Self {
        Self {
            id: T::ID,
            name: T::NAME,
            direction: T::DIRECTION,
            usual_direction: T::USUAL_DIRECTION,
            versions: T::VERSIONS,
            schema: || T::SCHEMA,
            default: || T::default().into(),
        }
    }

    // These are `#[inline]` so that the schemas are compiled only into programs that ask for them.

    /// Every packet of every supported version, by rising id.
    #[inline]
    #[must_use]
    pub fn all() -> &'static [Self] {
        INFOS
    }

    /// The packet with an id.
    #[inline]
    #[must_use]
    pub fn by_id(id: u16) -> Option<&'static Self> {
        let all = Self::all();
        all.get(all.binary_search_by_key(&id, Self::id).ok()?)
    }

    /// The packet with a name, such as `CameraSpline`.
    #[inline]
    #[must_use]
    pub fn by_name(name: &str) -> Option<&'static Self> {
        Self::all().iter().find(|info| info.name == name)
    }

    /// The id in the header.
    #[must_use]
    pub fn id(&self) -> u16 {
        self.id
    }

    /// Mojang's name for it, less `Packet`.
    #[must_use]
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Who may send it, where a codec checks that.
    #[must_use]
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// Who sends it in ordinary play. It is narrower than [`direction`](Self::direction) if the game would also take
    /// it the other way.
    #[must_use]
    pub fn usual_direction(&self) -> Direction {
        self.usual_direction
    }

    /// The versions that have it.
    #[must_use]
    pub fn versions(&self) -> VersionRange {
        self.versions
    }

    /// Whether a version has it.
    #[must_use]
    pub fn exists_at(&self, version: Version) -> bool {
        self.versions.contains(version.to_wire())
    }

    /// The wire form of its body.
    #[must_use]
    pub fn schema(&self) -> &'static Schema {
        (self.schema)()
    }

    /// The packet with every field at its default.
    #[must_use]
    pub fn default_packet(&self) -> Packet {
        (self.default)()
    }
}

/// The answer to one question for each of the game's packets, worked out when it is first asked.
pub(super) struct Answers(OnceLock<Vec<bool>>);

impl Answers {
    pub(super) const fn new() -> Self {
        Self(OnceLock::new())
    }

    /// It is `false` for an id that isn't the game's.
    pub(super) fn get(&self, id: u16, ask: impl Fn(&PacketInfo) -> bool) -> bool {
        let by_id = self.0.get_or_init(|| {
            let last = PacketInfo::all().last().map_or(0, PacketInfo::id);
            (0..=last).map(|id| PacketInfo::by_id(id).is_some_and(&ask)).collect()
        });
        by_id.get(usize::from(id)) == Some(&true)
    }
}

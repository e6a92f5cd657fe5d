//! What a pack's `manifest.json` tells a client.

use std::io::Read;

use bedrock_packets::pack::{PackId, PackInfo, PackKind};
use bedrock_packets::uuid::Uuid;
use serde::Deserialize;
use serde_json_lenient::{Deserializer, Value};

use super::Fault;
use crate::error::excerpt;
use crate::file;

/// Where a format of the manifest keeps what is read of it, as JSON pointers.
struct Format {
    uuid: &'static str,
    version: &'static str,
    modules: &'static str,
}

const CURRENT: Format = Format { uuid: "/header/uuid", version: "/header/version", modules: "/modules" };
const OLDEST: Format =
    Format { uuid: "/header/pack_id", version: "/header/packs_version", modules: "/header/modules" };

pub(super) struct Manifest {
    pub(super) info: PackInfo,
    pub(super) kind: PackKind,
}

impl Manifest {
    pub(super) fn parse(text: &[u8]) -> Result<Self, Fault> {
        let manifest = json(text)?;
        let is_oldest = manifest.pointer("/format_version").is_none_or(|number| number == 0)
            && manifest.pointer(OLDEST.uuid).is_some();
        let format = if is_oldest { OLDEST } else { CURRENT };
        let uuid = field(&manifest, format.uuid, "a UUID", uuid)?;
        let version = match field(&manifest, format.version, "a version such as [1, 0, 0]", version) {
            // The game is reported to put these in place of a version that it cannot read in the oldest format.
            Err(_) if is_oldest => match manifest.pointer(format.version) {
                Some(Value::String(_)) => "1.0.0".to_owned(),
                _ => "0.0.0".to_owned(),
            },
            version => version?,
        };

        let modules = list(&manifest, format.modules)?;
        let has_module = |types: &[&str]| {
            modules.iter().filter_map(|module| module.get("type")).any(|name| is_one_of(name, types))
        };
        let has_scripts = has_module(&["script", "javascript", "client_data"]);
        let has_behaviour = has_scripts || has_module(&["data"]);
        let kind = match (has_behaviour, has_module(&["resources"])) {
            (true, true) => PackKind::Addon,
            (true, false) => PackKind::Behavior,
            (false, false) if has_module(&["skin_pack"]) => PackKind::Skins,
            (false, _) => PackKind::Resources,
        };
        let is_addon = manifest.pointer("/metadata/product_type").is_some_and(|it| is_one_of(it, &["addon"]));
        let is_raytraced = list(&manifest, "/capabilities")?.iter().any(|it| is_one_of(it, &["raytraced"]));
        let info = PackInfo::default()
            .with_id(PackId::default().with_uuid(uuid).with_version(version))
            .with_has_scripts(has_scripts)
            .with_is_addon(has_behaviour || is_addon)
            .with_is_ray_tracing_capable(is_raytraced);
        Ok(Self { info, kind })
    }
}

/// Reads the JSON that people write for the game. It may have comments, trailing commas, line breaks or bytes that aren't
/// UTF-8 in its strings, and any text after its end. Of two equal keys the last counts.
pub(super) fn json(text: &[u8]) -> Result<Value, Fault> {
    let mut utf8 = Vec::new();
    file::as_utf8(text).read_to_end(&mut utf8)?;
    Ok(Value::deserialize(&mut Deserializer::from_slice_with_options(&utf8, true, true, true, false, false))?)
}

fn field<'a, T>(
    manifest: &'a Value,
    pointer: &str,
    expected: &str,
    read: impl FnOnce(&'a Value) -> Option<T>,
) -> Result<T, Fault> {
    let name = pointer.trim_start_matches('/').replace('/', ".");
    let value = manifest.pointer(pointer).ok_or_else(|| format!("it has no {name}"))?;
    read(value).ok_or_else(|| {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        format!("{name} is {}, which isn't {expected}", excerpt(&text)).into()
    })
}

/// A list that is left out is empty.
fn list<'a>(manifest: &'a Value, pointer: &str) -> Result<&'a [Value], Fault> {
    match manifest.pointer(pointer) {
        None | Some(Value::Null) => Ok(&[]),
        Some(_) => Ok(field(manifest, pointer, "a list", Value::as_array)?),
    }
}

fn is_one_of(value: &Value, names: &[&str]) -> bool {
    value.as_str().is_some_and(|text| names.iter().any(|name| text.trim().eq_ignore_ascii_case(name)))
}

fn uuid(value: &Value) -> Option<Uuid> {
    Uuid::try_parse(value.as_str()?.trim()).ok()
}

fn version(value: &Value) -> Option<String> {
    let text = match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Array(parts) => match parts.as_slice() {
            [major, minor, patch] => format!("{}.{}.{}", number(major)?, number(minor)?, number(patch)?),
            _ => return None,
        },
        _ => return None,
    };
    semver::Version::parse(&text).is_ok().then_some(text)
}

/// The game is reported to drop a fraction, and to take `null`, `false` and `true` for numbers.
fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Null => Some(0.0),
        Value::Bool(is_one) => Some(f64::from(*is_one)),
        _ => value.as_f64().map(f64::trunc),
    }
}

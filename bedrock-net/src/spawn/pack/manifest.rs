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

/// The types of module, with their older names, by the kind of pack that they make.
const KINDS: [(PackKind, &[&str]); 5] = [
    (PackKind::Resources, &["resources", "resourcepack", "client_script"]),
    (PackKind::Behavior, &["data", "script", "javascript", "client_data", "interface", "plugin"]),
    (PackKind::Skins, &["skin_pack", "skinpack"]),
    (PackKind::WorldTemplate, &["world_template", "worldtemplate"]),
    (PackKind::PersonaPiece, &["persona_piece"]),
];
const SCRIPTS: &[&str] = &["script", "javascript", "client_data", "client_script"];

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
        let types = Vec::from_iter(modules.iter().filter_map(|module| module.get("type")));
        if let Some(unknown) = types.iter().find(|name| !is_oldest && module_kind(name).is_none()) {
            return Err(mismatch("a module's type", unknown, "a known one, such as resources or data"));
        }
        let kind = pack_kind(&Vec::from_iter(types.iter().copied().filter_map(module_kind)));
        let has_behaviour = matches!(kind, PackKind::Behavior | PackKind::Addon);
        let has_scripts = types.iter().any(|name| is_one_of(name, SCRIPTS));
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
    read(value).ok_or_else(|| mismatch(&name, value, expected))
}

fn mismatch(name: &str, value: &Value, expected: &str) -> Fault {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    format!("{name} is {}, which isn't {expected}", excerpt(&text)).into()
}

/// A list that is left out is empty.
fn list<'a>(manifest: &'a Value, pointer: &str) -> Result<&'a [Value], Fault> {
    match manifest.pointer(pointer) {
        None | Some(Value::Null) => Ok(&[]),
        Some(_) => Ok(field(manifest, pointer, "a list", Value::as_array)?),
    }
}

fn module_kind(name: &Value) -> Option<PackKind> {
    KINDS.iter().find(|(_, names)| is_one_of(name, names)).map(|(kind, _)| *kind)
}

/// A pack with both resources and behaviour is an add-on, as in gophertunnel.
fn pack_kind(modules: &[PackKind]) -> PackKind {
    if modules.contains(&PackKind::Resources) && modules.contains(&PackKind::Behavior) {
        return PackKind::Addon;
    }
    modules.last().copied().unwrap_or(PackKind::Resources)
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

//! The keys of a document, to its bytes.

use bytes::Bytes;
use wire_core::ErrorKind;
use wire_core::inspect::{Value, ValueError};

use super::{Document, decode, formats};
use crate::inspect::views::packet::inspect;
use crate::{Codec, PacketInfo, RawPacket, SubClient, Version};

type Result<T> = std::result::Result<T, ValueError>;

/// With no `codec`, the JSON must name its version.
pub(super) fn document(json: Value, codec: Option<&Codec>) -> Result<Document> {
    let [protocol, revision, format, name, id, sender, target, fields, body, original] = json.fields([
        "protocol", "revision", "format", "packet", "id", "sender", "target", "fields", "body", "original",
    ])?;
    let codec = match (version(protocol, revision)?, codec) {
        (Some(version), Some(codec)) => codec.with_version(version),
        (Some(version), None) => Codec::client(version),
        (None, Some(codec)) => *codec,
        (None, None) => return Err(invalid(r#"the key "protocol" is missing"#)),
    };
    // Every line that was printed has a protocol, so one without it was typed.
    let is_first_format = format_number(format)?.map_or(protocol.is_some(), |format| format == 1);
    let empty = RawPacket::new(packet_id(name, id)?, Bytes::new())
        .with_sender(sub_client("sender", sender)?)
        .with_target(sub_client("target", target)?);
    let body = match (fields, body, PacketInfo::by_id(empty.id())) {
        (Some(_), Some(_), _) => return Err(invalid(r#"a packet has "fields" or a "body", not both"#)),
        (_, Some(body), _) => hex("body", body)?,
        (Some(_), _, None) => {
            return Err(invalid(r#"the id is unknown, so the packet needs a "body" of hex"#));
        }
        (None, _, None) => Bytes::new(),
        (_, _, Some(info)) => {
            let nothing = Value::Map(Vec::new());
            let fields = match (fields, info.exists_at(codec.version())) {
                (Some(fields), true) => fields,
                (None, true) => &nothing,
                (_, false) => return Err(not_in_version(info, codec.version())),
            };
            let migrated =
                is_first_format.then(|| formats::from_first(info.id(), codec.version(), fields)).flatten();
            inspect(&codec, empty.header, |inspector| {
                inspector.to_bytes(migrated.as_ref().unwrap_or(fields))
            })?
            .into()
        }
    };
    let bytes = codec.to_bytes(&RawPacket::from_parts(empty.header, body))?;
    let original = original.map(|original| hex("original", original)).transpose()?;
    drop(json);
    let canonical = |bytes: &Bytes| decode(&codec, bytes).ok().map(|decoded| decoded.canonical);
    let original =
        original.filter(|original| canonical(original).is_some_and(|same| Some(same) == canonical(&bytes)));
    Ok(Document::from_bytes(&codec, original.unwrap_or(bytes))?)
}

fn invalid(message: &str) -> ValueError {
    ValueError::new(ErrorKind::Invalid, message)
}

fn not_in_version(info: &PacketInfo, version: Version) -> ValueError {
    let (version, name, versions) = (version.to_wire(), info.name(), info.versions());
    let message = format_args!("version {version} lacks the packet `{name}`, which exists {versions}");
    ValueError::new(ErrorKind::NotInVersion, message)
}

fn hex(key: &str, value: &Value) -> Result<Bytes> {
    Ok(value.to_bytes().map_err(|error| error.within(key))?.into_owned().into())
}

fn number<T: TryFrom<i128> + Into<i128>>(key: &str, value: &Value, max: T) -> Result<T> {
    let (number, max) = (value.to_int().map_err(|error| error.within(key))?, max.into());
    T::try_from(number).ok().filter(|_| number <= max).ok_or_else(|| {
        ValueError::new(ErrorKind::OutOfRange, format_args!("{number} is out of range, which is 0 to {max}"))
            .within(key)
    })
}

fn format_number(format: Option<&Value>) -> Result<Option<u8>> {
    let Some(format) = format.map(|format| number("format", format, u8::MAX)).transpose()? else {
        return Ok(None);
    };
    if (1..=formats::NEWEST).contains(&format) {
        return Ok(Some(format));
    }
    let message = format_args!("this release reads the formats 1 to {}, not {format}", formats::NEWEST);
    Err(ValueError::new(ErrorKind::UnknownValue, message).within("format"))
}

fn sub_client(key: &str, value: Option<&Value>) -> Result<SubClient> {
    let Some(value) = value else { return Ok(SubClient::default()) };
    #[expect(clippy::expect_used, reason = "`number` refuses more than 3")]
    let sub_client = SubClient::new(number(key, value, 3)?).expect("0 to 3 are sub-clients");
    Ok(sub_client)
}

fn version(protocol: Option<&Value>, revision: Option<&Value>) -> Result<Option<Version>> {
    let version = match protocol {
        Some(Value::Text(game)) => game.parse(),
        Some(protocol) => Version::from_protocol(number("protocol", protocol, u32::MAX)?),
        None if revision.is_some() => return Err(invalid(r#"a "revision" needs a "protocol""#)),
        None => return Ok(None),
    };
    let version = version.map_err(|error| ValueError::new(ErrorKind::UnknownValue, error))?;
    let Some(revision) = revision.map(|revision| number("revision", revision, u16::MAX)).transpose()? else {
        return Ok(Some(version));
    };
    // A game that has a revision of its own, such as "1.26.44", goes with no other.
    let wanted = version.to_wire().with_revision(revision);
    let found = Version::ALL.iter().find(|known| known.to_wire() == wanted);
    let found = found.filter(|&&found| found == version || version.to_wire().revision() == 0);
    found.map(|&found| Some(found)).ok_or_else(|| {
        let message = format_args!("protocol {} has no revision {revision}", version.protocol());
        ValueError::new(ErrorKind::UnknownValue, message)
    })
}

fn packet_id(name: Option<&Value>, id: Option<&Value>) -> Result<u16> {
    let id = id.map(|id| number("id", id, 1023)).transpose()?;
    let info = match name {
        Some(Value::Text(name)) => PacketInfo::by_name(name).ok_or_else(|| {
            ValueError::unknown("packet", name, PacketInfo::all().iter().map(PacketInfo::name))
        })?,
        Some(other) => return Err(ValueError::expected("a name", other).within("packet")),
        None => return id.ok_or_else(|| invalid(r#"the key "packet" is missing"#)),
    };
    match id {
        Some(id) if id != info.id() => {
            Err(invalid(&format!("{} has the id {}, not {id}", info.name(), info.id())))
        }
        _ => Ok(info.id()),
    }
}

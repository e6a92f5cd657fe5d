//! `describe`, `list` and `diff`.

use std::io;

use bedrock_packets::wire_core::VersionRange;
use bedrock_packets::wire_core::inspect::{Diff, Reference, Style};
use bedrock_packets::{Direction, PacketInfo, Version};

use crate::console::{BOLD, Console, GREEN, RED};

pub(crate) fn describe(
    info: &PacketInfo,
    version: Option<Version>,
    full: bool,
    console: &mut Console,
) -> io::Result<()> {
    let newest = || Version::ALL.iter().copied().rfind(|&version| info.exists_at(version));
    let Some(version) = version.or_else(newest).filter(|&version| info.exists_at(version)) else {
        return Err(io::Error::other(format!(
            "that version lacks {}, which exists {}",
            info.name(),
            info.versions()
        )));
    };
    let (page, style) =
        (Reference::new(info.schema()).with_version(version), console.style().with_full(full));
    writeln!(console, "{}", console.paint(BOLD, info.name()))?;
    writeln!(console, "Packet {0} ({0:#04x}), {1}, at protocol {version}", info.id(), direction(info))?;
    if !page.description().is_empty() {
        writeln!(console, "\n{}", page.description())?;
    }
    writeln!(console, "\n{}", console.paint(BOLD, "Fields, in wire order"))?;
    let fields = page.display(style).to_string();
    indented(if fields.is_empty() { "None." } else { &fields }, 2, console)?;
    writeln!(console, "\n{}", console.paint(BOLD, "Changes"))?;
    changelog(info, style, console)
}

fn changelog(info: &PacketInfo, style: Style, console: &mut Console) -> io::Result<()> {
    let (all, mut has_changed) = (Version::ALL, false);
    for (&from, &to) in all.iter().zip(all.iter().skip(1)) {
        let changes = match (info.exists_at(from), info.exists_at(to)) {
            (false, true) => "The packet is added.".into(),
            (true, false) => "The packet is removed.".into(),
            (true, true) => Diff::new(&[info.schema()], from, to).display(style).to_string(),
            (false, false) => String::new(),
        };
        if !changes.is_empty() {
            writeln!(console, "  At {to}")?;
            indented(&changes, 4, console)?;
            has_changed = true;
        }
    }
    match (has_changed, all.first(), all.last()) {
        (false, Some(first), Some(last)) => writeln!(console, "  None from {first} to {last}."),
        _ => Ok(()),
    }
}

pub(crate) fn list(version: Option<Version>, console: &mut Console) -> io::Result<()> {
    let width = PacketInfo::all().iter().map(|info| info.name().len()).max().unwrap_or(0);
    for info in PacketInfo::all().iter().filter(|info| version.is_none_or(|version| info.exists_at(version)))
    {
        let versions = Some(info.versions()).filter(|&versions| versions != VersionRange::ALL);
        let versions = versions.map(|versions| format!(", {versions}")).unwrap_or_default();
        let name = console.paint(BOLD, format_args!("{:width$}", info.name()));
        writeln!(console, "{:4}  {name}  {}{versions}", info.id(), direction(info))?;
    }
    Ok(())
}

pub(crate) fn diff(from: Version, to: Version, console: &mut Console) -> io::Result<()> {
    let all = || PacketInfo::all().iter();
    let schemas = |at| all().filter(|info| info.exists_at(at)).map(PacketInfo::schema).collect::<Vec<_>>();
    let others: Vec<_> = all().filter(|info| info.exists_at(from) != info.exists_at(to)).collect();
    let types = Diff::between(&schemas(from), from, &schemas(to), to);
    if others.is_empty() && types.types().is_empty() {
        return writeln!(console, "Nothing changed on the wire from {from} to {to}.");
    }
    writeln!(console, "From {from} to {to}: + added, - removed, ~ renumbered or re-encoded\n")?;
    if !others.is_empty() {
        writeln!(console, "{}", console.paint(BOLD, "Packets"))?;
    }
    for info in others {
        let (ansi, sign) = if info.exists_at(to) { (GREEN, '+') } else { (RED, '-') };
        writeln!(
            console,
            "  {}",
            console.paint(ansi, format_args!("{sign} {} = {}", info.name(), info.id()))
        )?;
    }
    write!(console, "{}", types.display(console.style().with_full(true)))
}

fn direction(info: &PacketInfo) -> &'static str {
    match (info.usual_direction(), info.direction()) {
        (Direction::Clientbound, Direction::Both) => "usually server to client",
        (Direction::Clientbound, _) => "server to client",
        (Direction::Serverbound, Direction::Both) => "usually client to server",
        (Direction::Serverbound, _) => "client to server",
        _ => "either way",
    }
}

fn indented(text: &str, indent: usize, console: &mut Console) -> io::Result<()> {
    text.lines().try_for_each(|line| writeln!(console, "{:indent$}{line}", ""))
}

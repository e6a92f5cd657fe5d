#!/usr/bin/env python3
"""Checks translated packets against the layouts beside it, and prints each fault.

A line of standard input is `FROM TO HEX TRANSLATED_HEX OUTCOME`, where the outcome is `untouched`, `converted` or
`lossy`.
"""

from __future__ import annotations

import functools
import sys
from typing import Any

import layout
from layout import Definition, Type

# The layouts have plain numbers for the types of arguments and of containers, which differ between versions.
WITH_BARE_ENUMS = ("AvailableCommands", "ContainerOpen", "ContainerClose", "UpdateEquip", "UpdateTrade")

load = functools.cache(layout.load)


class Reader(layout.Explainer):
    """Keeps each value by its path, an enum's by its name, and leaves out constants and the copies of a repeat."""

    def __init__(self, definitions: dict[str, Definition], data: bytes) -> None:
        super().__init__(definitions, data)
        self.found: dict[str, Any] = {}
        self.unknown: set[str] = set()

    def read(self, type_: Type, path: str) -> None:
        super().read(type_, path)
        if type_[0] == "bitset" and self.rows[-1][2] >> type_[1]:
            self.unknown.add(path)
        if type_[0] not in ("named", "as"):
            return
        definition = self.definitions.get(type_[1])
        if definition is None:
            self.found[path] = self.rows[-1][2]
        elif definition.kind == "enum":
            names = {tag: name for tag, name, _ in definition.members}
            self.found[path] = names.get(self.rows[-1][2], self.rows[-1][2])
            if self.rows[-1][2] not in names:
                self.unknown.add(definition.name)


@functools.cache
def read(protocol: float, text: str) -> Reader:
    reader = Reader(load(protocol), bytes.fromhex(text))
    packet = packets(protocol)[reader.leaf("varu32", "header")]
    reader.named(packet, packet.name)
    if reader.at != len(reader.data):
        raise ValueError(f"{len(reader.data) - reader.at} bytes left over")
    return reader


@functools.cache
def packets(protocol: float) -> dict[int, Definition]:
    return {packet.id: packet for packet in load(protocol).values() if packet.kind == "packet"}


@functools.cache
def form(protocol: float, type_: Any, outer: tuple[str, ...] = ()) -> Any:
    """A type with all its definitions written out."""
    if isinstance(type_, tuple):
        return tuple(form(protocol, part, outer) for part in type_)
    definition = load(protocol).get(type_)
    if definition is None or type_ in outer:
        return type_
    arms = tuple((tag, tuple(fields)) for tag, _, fields in definition.members)
    names = [name for _, name, _ in definition.members]
    return (form(protocol, (definition.base, tuple(definition.fields), arms), (*outer, type_)), *names)


def fault(source: float, target: float, before: str, after: str, outcome: str) -> str | None:
    try:
        old, new = read(source, before), read(target, after)
    except (ValueError, KeyError) as error:
        return f"the layouts don't read it: {error}"
    name = packets(source)[old.rows[0][2]].name
    is_same = form(source, name) == form(target, name)
    if is_same != (outcome == "untouched") and not (is_same and name.removesuffix("Packet") in WITH_BARE_ENUMS):
        return f"it was {outcome}, and the layouts are {'the same' if is_same else 'different'}"
    if unknown := new.unknown - old.unknown:
        return f"the version lacks a value of {unknown}"
    common = (path for path in old.found.keys() & new.found.keys() if not path.endswith(".parse_symbol"))
    changed = [path for path in common if old.found[path] != new.found[path]]
    return f"{changed} changed" if changed and outcome != "lossy" else None


def main() -> None:
    for line in sys.stdin:
        source, target, before, after, outcome = line.split()
        if cause := fault(float(source), float(target), before, after, outcome):
            print(f"{source} to {target}: {cause}: {before[:200]}")


if __name__ == "__main__":
    main()

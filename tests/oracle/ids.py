#!/usr/bin/env python3
"""Finds the ids in packets by the layouts beside it.

    ids.py 2207 SEED COUNT  COUNT random packets of every id, as JSON lines

A row has the packet, and for each kind of id the packet with every such id XORed with MASK.
"""

from __future__ import annotations

import json
import random
import sys
from collections.abc import Iterator
from typing import Any

import layout
from layout import Definition, Fields, Type

MASK = 0x1555
KINDS = ("runtime", "unique", "block", "item")
ALIASES = {"ActorRuntimeID": "runtime", "ActorUniqueID": "unique", "PlayerScoreboardId": "unique"}
ALIASES |= {"CameraInstructionTarget": "unique"}

# The fields whose type doesn't tell, as `Owner.field` or by their name alone.
FIELDS = {
    "unique": """
        ActorPickRequestPacket.actor_id PhotoTransferPacket.owner_id LevelSoundEventPacket.actor_unique_id
        UpdateBlockSyncedPacket.unique_actor_id sync_message_entity_unique_id npc_id_raw_id CreatePhotoPacket.raw_id
        target_player_id_raw_id target_player_raw_id CameraInstructionTargetData.target_actor_id
        CommandOriginData.player_id ScoreboardIdentityPacketInfo.player_unique_id interacted_entity_id
        MobKilled.instigator_actor_id MobKilled.target_actor_id boss_actor_id
    """,
    "block": """
        block_runtime_id UpdateSubChunkNetworkBlockInfo.runtime_id target_block_id floor_blocks ceiling_blocks sea_block
        foundation_block beach_block clay_material hard_clay_material steep_block non_replaceable_blocks top_block
        mid_block sea_floor_block SerializedNoiseBlockSpecifier.block player_waxed_or_unwaxed_copper_block_id
    """,
    "item": """
        item_id from_item_id reagent_item_id to_item_id from_potion_id to_potion_id
        NetworkItemInstanceDescriptorSerializedData.id NetworkItemStackDescriptorSerializedData.id
    """,
    "item and aux": "from_item_key",
    # Every other number of 64 bits is listed here, so that a new one cannot go unnoticed.
    "none": """
        map_id creation_map_ids map_unique_id original_map_id new_map_id
        level_current_time server_block_type_registry_checksum armor_slots file_size byte_offset actor_sync_message
        creation_time missing_ids found_ids current_length_in_ticks total_length_in_ticks session_id total_high_cost_ns
        total_mid_cost_ns total_low_cost_ns duration time_in_ns system_index seed current_bytes blob_id ticks pack_size
        block_type network_id clock_id time_marker_ids TimeMarkerData.id WorldClockData.id Int64.value
        DataItemInt64.value tick client_tick scoreboard_id server_sound_handle cache_metadata
    """,
}
KIND_OF_FIELD = {name: kind for kind, names in FIELDS.items() for name in names.split()}
ITEMS = ("NetworkItemInstanceDescriptorSerializedData", "NetworkItemStackDescriptorSerializedData", "ItemInstance")

# The fields that hold an id only if an earlier field, the selector, has one of some values.
SELECTED: list[tuple[str, str, str, list[Any]]] = [
    ("DataItemInt64.value", "unique", "DataItemEntry.id", [5, 6, 37, 49, 50, 51, 68, 85, 88]),
    ("DataItemInt.value", "block", "DataItemEntry.id", [16, 23]),
    ("LevelEventPacket.data", "block", "LevelEventPacket.event_id", [2001, 2021, *range(3603, 3609), 0x4000 | 21]),
    ("LevelEventPacket.data", "item and aux", "LevelEventPacket.event_id", [0x4000 | 14]),
    ("LevelSoundEventPacket.data", "block", "LevelSoundEventPacket.sound_event", ["hit", "place", "door.open"]),
    ("ActorEventPacket.data", "item and aux", "ActorEventPacket.event_id", [57]),
]


def owned_fields(definition: Definition) -> Iterator[tuple[str, Fields]]:
    yield definition.name, definition.fields
    for _, arm, fields in definition.members:
        yield arm, fields


def label(definitions: dict[str, Definition]) -> None:
    """Wraps the type of every field in ("field", "Owner.field", type)."""
    for definition in definitions.values():
        for owner, fields in owned_fields(definition):
            fields[:] = [(name, ("field", f"{owner}.{name}", type_)) for name, type_ in fields]


class Finder(layout.Explainer):
    """Notes where each id lies, as (start, end, scalar, kind, value)."""

    def __init__(self, definitions: dict[str, Definition], data: bytes) -> None:
        super().__init__(definitions, data)
        self.ids: list[tuple[int, int, str, str, int]] = []
        self.field, self.kind = "", None
        self.latest: dict[str, Any] = {}

    def read(self, type_: Type, path: str) -> None:
        match type_:
            case ("field", name, inner):
                self.field, self.kind = name, KIND_OF_FIELD.get(name, KIND_OF_FIELD.get(name.split(".")[1]))
                for field, kind, selector, values in SELECTED:
                    if field == name and self.latest[selector] in values:
                        self.kind = kind
                self.read(inner, path)
                self.latest[name] = self.rows[-1][2]
            case ("named", name) if name in layout.FIXED or name in layout.VARINTS:
                self.number(name, path)
            case _:
                self.kind = self.kind or ALIASES.get(type_[1])
                super().read(type_, path)

    def number(self, scalar: str, path: str) -> None:
        start, value = self.at, self.leaf(scalar, path)
        if self.kind is None and scalar.endswith(("u64", "i64")):
            sys.exit(f"say in FIELDS whether {self.field} is an id")
        is_none = (
            (value == 0 and self.field.split(".")[0] in ITEMS)
            or (value == -1 and self.field == "LevelSoundEventPacket.data")
            or (self.kind == "item" and not -0x8000 <= value < 0x8000)
        )
        if self.kind not in (None, "none") and not is_none:
            self.ids.append((start, self.at, scalar, self.kind, value))

    def mapped(self, wanted: str) -> bytes:
        data = bytearray(self.data)
        for start, end, scalar, kind, value in reversed(self.ids):
            if kind.split()[0] == wanted:
                data[start:end] = layout.pack(scalar, value ^ (MASK << 16 if kind == "item and aux" else MASK))
        return bytes(data)


class Sampler(layout.Sampler):
    """Gives half of the selectors a value that selects an id."""

    def write(self, type_: Type, depth: int) -> bytes:
        if type_[0] != "field":
            return super().write(type_, depth)
        _, name, inner = type_
        choices = [value for _, _, selector, values in SELECTED if selector == name for value in values]
        if not choices or self.rng.random() < 0.5:
            return self.write(inner, depth)
        scalar = self.definitions[inner[1]].base[1] if inner[1] in self.definitions else inner[1]
        return layout.pack(scalar, self.rng.choice(choices))


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    protocol = json.loads(sys.argv[1])
    definitions = layout.load(protocol)
    label(definitions)
    for packet in (d for d in definitions.values() if d.kind == "packet"):
        seen = set()
        for index in range(int(sys.argv[3])):
            rng = random.Random(f"{sys.argv[2]}/{protocol}/{packet.id}/{index}")
            data = layout.varint(packet.id) + Sampler(definitions, rng, [1.0, 0.7][index % 2]).named(packet, 0)
            if data in seen:
                continue
            seen.add(data)
            finder = Finder(definitions, data)
            finder.leaf("varu32", "header")
            finder.named(packet, packet.name)
            row = {"protocols": [protocol], "name": packet.name.removesuffix("Packet"), "hex": data.hex()}
            print(json.dumps(row | {kind: finder.mapped(kind).hex() for kind in KINDS}))


if __name__ == "__main__":
    main()

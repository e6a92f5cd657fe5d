"""Writes a first corpus for each fuzz target, from the test vectors and a few inputs made by hand."""

from __future__ import annotations

import hashlib
import json
import zlib
from pathlib import Path

HERE: Path = Path(__file__).parent
PROTOCOLS: list[float] = [2168, 2168.1, 2169, 2193, 2207, 2225, 2259]


def add(target: str, data: bytes) -> None:
    folder = HERE / "corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    (folder / hashlib.sha1(data).hexdigest()).write_bytes(data)


def add_vectors() -> None:
    for number, line in enumerate((HERE / "../data/vectors.jsonl").read_text(encoding="utf-8").splitlines()):
        row = json.loads(line)
        packet, choice = bytes.fromhex(row["hex"]), PROTOCOLS.index(row["protocols"][-1])
        add("packet", bytes([choice | number % 2 * 8]) + packet)
        add("translation", bytes([choice | 8]) + packet)
        add("recording", b"\x00" + packet)
        add("json", bytes([choice]) + packet)
        if len(packet) < 128 and number % 40 == 0:
            framed = (bytes([len(packet)]) + packet) * 3
            add("batch", b"\x0a\xfe\xff" + framed)
            add("batch", b"\x04\xfe\x00" + zlib.compress(framed)[2:-4])


def add_by_hand() -> None:
    network = "0a00 010161 05 030162 0e 080163 026869 090164 0a02 050165 0000803f 00 0b0166 04 0204 070167 02 07 00"
    little = "0a0000 03010062 07000000 08010063 02006869 09010064 0401000000 0100000000000000 00"
    one_bit = "03" + "55" * 512 + "04 02 04"
    for target, text in [
        ("nbt", "00" + network),
        ("nbt", "88" + little),
        ("item_data", "00 ffff 01" + little + "01000000 010061 00000000"),
        ("item_data", "08" + "00" * 18),
        ("chunk", "00 ff 090100" + one_bit + network),
        ("chunk", "08 01 0802 0102" + one_bit + "0102 ff 00" + network),
        ("chunk", "00 80 0102" + "ff" * 23 + "00"),
        ("chunk", "00 40" + "07" * 256 + "00" + network),
        ("chunk", "00 ff 0801 00 0a00 08046e616d65 0178 0a06737461746573 010161 01 00 00"),
        ("chunk", "00 fe 0801 00 0a0000 0804006e616d65 010078 00"),
        ("nbt", "c8 0a0000 03000162 00000007 08000163 00026869 00"),
        ("translation", "0d 3a 000000 01 00 00 00 8804 090100" + one_bit + "00 00"),
        ("batch", "02 fe 01 03 08 020a00"),
        ("login", "03 fe 06 c101 0000089f"),
        ("login", "07 fe ff 13 01 0000089f 0d 02000000 7b7d 03000000 612e62"),
    ]:
        add(target, bytes.fromhex(text))

    # The base point of P-384, as a public key.
    key = (
        "MHYwEAYHKoZIzj0CAQYFK4EEACIDYgAEqofKIr6LBTeOscce8yCtdG4dO2KLp5uYWfdB4IJUKjhVAvJdv1UpbDpUXjhydgq3NhfeSpYmLG9d"
        "npi/kpLcKfj0Hb0omhR86doxE7XwuMAKYLHOHX6BnXpDHXyQ6g5f"
    )
    claims = json.dumps({"cpk": key, "xname": "A", "xid": "1", "identity": "01020304-0506-0708-090a-0b0c0d0e0f10"})
    add("login", b"\x01" + f'{{"alg":"RS256"}}\n{claims}\nx'.encode())
    add("login", b"\x09" + f'{{"alg":"ES384"}}\n{claims}\nx'.encode())
    add("login", b'\xfe{"GameVersion":"1.26.44","a":[1.5,{"b":null}],"c":"\\u00e9"}')
    envelope = b'{"AuthenticationType":2,"Token":"e30.e30.AA"}'
    add("login", b"\x00" + len(envelope).to_bytes(4, "little") + envelope + bytes(4))


def add_answers() -> None:
    piece = {"PieceType": "persona_eyes", "PackId": "00010203-0405-0607-0809-0a0b0c0d0e0f", "Colors": ["#1"]}
    skin = {"SkinData": "AQID/w==", "SkinImageWidth": 1, "SkinImageHeight": 1, "SkinGeometryData": "e30K"}
    lists = {"PersonaPieces": [piece], "PieceTintColors": [piece], "AnimatedImageData": [{"Frames": 2.0, "Type": 1}]}
    for answer in [2, True, [None, "a", True, 0.5, 1], skin | lists]:
        add("answers", json.dumps(answer).encode())


def add_grammar() -> None:
    """One valid input for each variant of `Any` in targets/grammar.rs, at version 2."""
    for text in [
        "00 0001 0002 03 000004 feffff ffffffff0f 0001 3f800000 0a000001 0001 00000061 61 07 07",
        "01 0161 0261 ff 0161 00 00 6100 610d0a 01000000 61000000 01 0161 0107 01 0102",
        "02 ad80 8311 ea",
        "03 02 0100 00 01 0207 61 0000",
        "04 01 0001 0002 0001 01 0007 0008 01 0200",
        "05 01 00 610000 000000 6162 0000",
        "06 4142 0161 03 020000",
        "07 03 01 6162",
        "08 02 ff07 070101",
        "09 61",
        "0a 1000 01 00 1100 01 0b 000000 00 1400 1a 61 6200 07 0e03414201 00 540400000161",
        "0b 54 04 0000 0161 05 0161 45 0000",
        "0c 02 f1f2f3 03 45 8102 0101 02 0201 6162 63",
        "0d 01 0061 303434 0000 3041 2d3132 0a 00 6100 0000",
        "0e 03 414201",
        "0f 53 87 20",
        "80 0107",
        "ff 07",
        "11 7e" + "01" * 42 + "8101" * 42 + "818101" * 42 + "50" + "01 8101 81818181818101 7f" * 20 + "020001 0201c8 00",
    ]:
        add("grammar", b"\x01" + bytes.fromhex(text))


def add_network() -> None:
    """An input for each parser of targets/signalling.rs and targets/lan.rs."""
    lines = [
        "v=0",
        "o=- 1 2 IN IP4 127.0.0.1",
        "s=-",
        "t=0 0",
        "a=group:BUNDLE 0",
        "m=application 9 UDP/DTLS/SCTP webrtc-datachannel",
        "c=IN IP4 0.0.0.0",
        "a=candidate:1 1 udp 2122260223 127.0.0.1 5000 typ host generation 0",
        "a=ice-ufrag:abcd",
        "a=ice-pwd:" + "p" * 24,
        "a=fingerprint:sha-256 " + ":".join(["AB"] * 32),
        "a=setup:actpass",
        "a=mid:0",
        "a=sctp-port:5000",
        "a=max-message-size:262144",
    ]
    sdp = "".join(line + "\r\n" for line in lines).encode()
    identity = json.dumps({"assertion": json.dumps({"fingerprints": "e30..AA", "token": "e30.e30.AA"})})
    magic = bytes.fromhex("00ffff00fefefefefdfdfdfd12345678")
    # A binding request: a user name, a priority and a signature.
    stun = bytes.fromhex("0001 0028 2112a442" + "00" * 12 + "0006 0003 613a6200 0024 0004 00000001 0008 0014")
    inputs = [
        sdp,
        sdp.replace(b"actpass", b"active"),
        identity.encode(),
        b'{"name":"N","protocol":"2225","players":1,"gameType":2}',
        b"\x1c" + bytes(16) + magic + b"\x00\x0cMCPE;N;1;2;3",
        b"https://[::1]:19132/",
        b"\x01a\xff\x00b\xff\x00c",
        stun + bytes(20),
    ]
    for choice, data in enumerate(inputs):
        add("signalling", bytes([choice]) + data)
    for kind, body in enumerate([b"", bytes(4) + b"07", bytes(12) + b"CONNECTREQUEST 1 v=0"]):
        add("lan", bytes([0, 0, kind, 0]) + bytes(16) + body)


add("recording", (HERE / "../data/release/format-1.rec").read_bytes())
add("recording", (HERE / "../data/release/format-2.rec").read_bytes())
add_answers()
add_grammar()
add_network()
add_vectors()
add_by_hand()

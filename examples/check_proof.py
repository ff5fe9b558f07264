#!/usr/bin/env python3
"""Checks an evidence pack's checkpoint and inclusion proofs with no code of Lazaret's.

Usage: check_proof.py PACK.zip VERIFIER_KEY     It needs only Python and the openssl command.
"""

import base64
import hashlib
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ED25519_PUBLIC_KEY_DER = bytes.fromhex("302a300506032b6570032100")


def sha256(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def open_checkpoint(note: bytes, verifier_key: str) -> tuple[int, bytes]:
    """The tree's size and root, if the key signed them."""
    origin, _, encoded = verifier_key.split("+", 2)
    key = base64.b64decode(encoded)
    body, signature_line = note.split(b"\n\n")
    signed = base64.b64decode(signature_line.split()[2])
    name, size, root = body.split(b"\n")
    if name.decode() != origin or signed[:4] != sha256(name + b"\n" + key)[:4]:
        sys.exit("The checkpoint is of another log, or under another key.")
    with tempfile.TemporaryDirectory() as folder:
        for file, content in {
            "key": ED25519_PUBLIC_KEY_DER + key[1:],
            "body": body + b"\n",
            "sig": signed[4:],
        }.items():
            Path(folder, file).write_bytes(content)
        command = "openssl pkeyutl -verify -pubin -keyform DER -inkey key -rawin -in body -sigfile sig"
        if subprocess.run(command.split(), cwd=folder, capture_output=True).returncode != 0:
            sys.exit("The checkpoint's signature is wrong.")
    return int(size), base64.b64decode(root)


def root_from(leaf: bytes, index: int, size: int, proof: list[bytes]) -> bytes:
    node = sha256(b"\x00" + leaf)
    last = size - 1
    for sibling in proof:
        while (
            index == last and index > 0 and index % 2 == 0
        ):  # on the right edge, with no sibling at this level
            index, last = index // 2, last // 2
        node = sha256(b"\x01" + (sibling + node if index % 2 else node + sibling))
        index, last = index // 2, last // 2
    return node if last == 0 else b""


def main() -> None:
    with zipfile.ZipFile(sys.argv[1]) as pack:
        size, root = open_checkpoint(pack.read("checkpoint"), sys.argv[2].strip())
        lines = (pack.read("events") + pack.read("export")).split(b"\n")[:-1]
        proofs = pack.read("proofs").splitlines()
    events = [b"\n".join(lines[at : at + 7]) + b"\n" for at in range(0, len(lines), 7)]
    for event, proof in zip(events, proofs, strict=True):
        index, *hashes = proof.split()
        if root_from(event, int(index), size, [base64.b64decode(text) for text in hashes]) != root:
            sys.exit(f"Event {event.split()[0].decode()} is not in the signed log.")
    print(f"All {len(events)} events are in the signed log of {size}.")


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Proposes a correction for each open rejection whose FIELD has a wrong value that a lookup table knows.

The server and the token come from LAZARET_SERVER and LAZARET_TOKEN. A second person approves the proposals.
"""

import argparse
import csv
import sys
from pathlib import Path

import lazaret


def read_lookup(path: Path) -> dict[str, str]:
    lookup: dict[str, str] = {}
    with path.open(newline="", encoding="utf-8-sig") as file:
        rows = csv.reader(file, strict=True)
        next(rows, None)  # the header
        for row in filter(None, rows):
            if len(row) != 2:
                raise ValueError(f"{path}, line {rows.line_num}: give a wrong value and a right one.")
            wrong, right = (cell.strip() for cell in row)
            if lookup.setdefault(wrong, right) != right:
                raise ValueError(f"{path}, line {rows.line_num}: {wrong!r} has another right value above.")
    return lookup


def correct(client: lazaret.Client, manifest: str, field: str, lookup: dict[str, str]) -> bool:
    """Whether every correction that the lookup had was proposed."""
    corrections = []
    unknown = 0
    for rejection in client.rejections(manifest, states=[lazaret.State.OPEN]):
        if rejection.fields and field not in rejection.fields:
            raise ValueError(f"There is no field {field!r}, only {list(rejection.fields)}.")
        value = rejection.fields.get(field)
        if value is not None and value.strip() in lookup:
            corrections.append(
                lazaret.Correction(rejection.line, {field: lookup[value.strip()]}, rejection.etag)
            )
        else:
            unknown += 1

    results = client.submit_corrections(manifest, corrections, f"The lookup table for {field}")
    refused = [result for result in results if not result.proposed]
    for result in refused:
        print(f"line {result.line}: {result.message!r}", file=sys.stderr)
    print(f"{len(results) - len(refused)} proposed, {len(refused)} refused, {unknown} not in the lookup.")
    return not refused


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", metavar="MANIFEST")
    parser.add_argument("field", metavar="FIELD")
    parser.add_argument(
        "lookup",
        metavar="LOOKUP.csv",
        type=Path,
        help="a header, then rows of a wrong value and the right one",
    )
    options = parser.parse_args()
    try:
        lookup = read_lookup(options.lookup)
        with lazaret.Client() as client:
            return 0 if correct(client, options.manifest, options.field, lookup) else 1
    except (lazaret.Error, OSError, ValueError, csv.Error) as error:
        print(error, file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())

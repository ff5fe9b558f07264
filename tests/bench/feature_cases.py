"""Each kind of file and the spreadsheet round trip, small and large, through each interface."""

import csv
import functools
import re
import statistics
import subprocess
import zipfile
from collections.abc import Callable
from pathlib import Path

from import_cases import FOREIGN_KEY, KEYED
from interfaces import Interface
from measuring import Bench
from payments import Recipe, Truth
from results import Table
from spellings import SPELLINGS, Spelling
from stage import BIN, require

SMALL = 100
MAX_RUNS = 3
MAX_EDITED_ROWS = 100_000


def by_interface(bench: Bench, what: str, action: Callable[[Interface], float], runs: int = MAX_RUNS) -> None:
    runs = min(runs, bench.runs)
    medians = bench.in_turns(*(functools.partial(action, way) for way in bench.interfaces), runs=runs)
    for way, seconds in zip(bench.interfaces, medians):
        bench.record(Table.FEATURES, what, seconds, "s", runs=runs, interface=way.name)


def time_spelling(bench: Bench, truth: Truth, spelling: Spelling, way: Interface) -> float:
    path = bench.files.spelled(truth, spelling)
    bench.stage.sql(KEYED + spelling.sql)
    return bench.time_import(truth, way, path, spelling.settings)


def formats(bench: Bench) -> None:
    for spelling in SPELLINGS:
        for rows, runs in [(SMALL, MAX_RUNS), (bench.rows // 4, 1)]:
            truth = bench.file(Recipe(invalid=0.01, repeated=0.01), rows)
            action = functools.partial(time_spelling, bench, truth, spelling)
            by_interface(bench, f"Import of {spelling.name}: {rows:,} rows", action, runs)


def tokenizer(bench: Bench) -> None:
    command = [BIN / "tokenizer_bench", bench.file().path]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    [speed] = re.findall(r"([\d.]+) MB/s", output)
    bench.record(
        Table.OTHER, "The CSV tokenizer alone, on one core, at its best", float(speed), "MB/s", runs=7
    )


def lines_in(export: Path) -> list[int]:
    """Each row has a check cell, which names its line."""
    content = export.read_bytes()
    if export.suffix == ".xlsx":
        with zipfile.ZipFile(export) as book:
            content = b"".join(map(book.read, book.namelist()))
    return list(map(int, re.findall(rb"m\d+-l(\d+)-", content)))


def set_every_account(sheet: Path, account: str) -> None:
    with sheet.open(newline="", encoding="utf-8-sig") as file:
        header, *rows = csv.reader(file)
    for row in rows:
        row[header.index("account")] = account
    with sheet.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])


def round_trip(bench: Bench, truth: Truth, way: Interface) -> tuple[float, float, float]:
    """The times to export a workbook, to export CSV, and to submit that with each row edited."""
    bench.stage.sql(FOREIGN_KEY)
    manifest = bench.load(truth)
    workbook, sheet = (bench.stage.folder / f"rejections.{suffix}" for suffix in ("xlsx", "csv"))

    def export(out: Path) -> float:
        out.unlink(missing_ok=True)
        seconds, _ = way.time(lambda: way.export(manifest, out))
        require(lines_in(out) == truth.rejected_lines, f"{out} does not hold the rejections of {truth.path}")
        return seconds

    exports = export(workbook), export(sheet)
    set_every_account(sheet, "ACC-0001")
    seconds, answer = way.time(lambda: way.submit(manifest, sheet))
    proposed = [result.line for result in answer.results if result.proposed]
    require(proposed == truth.rejected_lines, f"not every edit of {sheet} was proposed")
    return *exports, seconds


def spreadsheets(bench: Bench) -> None:
    for rows, runs in [(SMALL, min(MAX_RUNS, bench.runs)), (min(bench.rows // 20, MAX_EDITED_ROWS), 1)]:
        truth = bench.file(Recipe(orphan=1), rows)
        for way in bench.interfaces:
            steps = zip(*(round_trip(bench, truth, way) for _ in range(runs)))
            for what, times in zip(["Export to xlsx", "Export to CSV", "Submit, each row edited"], steps):
                seconds = statistics.median(times)
                bench.record(
                    Table.FEATURES,
                    f"{what}: {rows:,} rejections",
                    seconds,
                    "s",
                    runs=runs,
                    interface=way.name,
                )

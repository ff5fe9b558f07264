"""Whole imports, against their peers."""

import csv
import gzip
import shutil
import subprocess
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

from measuring import Bench, timed
from payments import Recipe, schema
from stage import BIN

KEYED = schema()
FOREIGN_KEY = KEYED + "alter table payments add foreign key (account) references accounts;"
TRIGGER = (
    KEYED
    + """
    create or replace function known_account() returns trigger language plpgsql as $$
    begin
      if new.account = 'ACC-NONE' then raise 'no such account'; end if;
      return new;
    end $$;
    create trigger known_account before insert on payments for each row execute function known_account();"""
)


def against_copy(
    bench: Bench, what: str, recipe: Recipe, goal: float, table: str = KEYED, peers_table: str = KEYED
) -> None:
    ours, copy = bench.in_turns(
        (table, lambda: bench.time_import(bench.file(recipe))),
        (peers_table, lambda: bench.time_copy(bench.file())),
    )
    bench.record_ratio(what + ", to \\copy", ours, copy, goal)


def against_staging(bench: Bench, what: str, recipe: Recipe, goal: float, table: str = KEYED) -> None:
    ours, staging = bench.in_turns(
        (table, lambda: bench.time_import(bench.file(recipe))),
        (table, lambda: bench.time_staging(bench.file(recipe))),
    )
    bench.record_ratio(what + ", to a staging load", ours, staging, goal)


def clean(bench: Bench) -> None:
    size = (
        "select sum(pg_total_relation_size(oid)) from pg_class where relnamespace = 'lazaret'::regnamespace"
        " and relkind = 'r'"
    )
    before = int(bench.stage.sql(size))
    bench.stage.server.reset_peak_memory()
    against_copy(bench, "Clean", Recipe(), 1.0)
    bench.record("Clean, lazaretd's peak memory", bench.stage.server.peak_megabytes(), "MB", 200)
    stored = (int(bench.stage.sql(size)) - before) / bench.runs
    bench.record(
        "Clean, Lazaret's own storage to the file's size", stored / bench.file().path.stat().st_size, "x", 0.5
    )


def bad_rows(bench: Bench) -> None:
    bench.stage.server.reset_peak_memory()
    against_copy(bench, "1% invalid, 1% repeated", Recipe(invalid=0.01, repeated=0.01), 1.4)
    bench.record(
        "1% invalid, 1% repeated, lazaretd's peak memory", bench.stage.server.peak_megabytes(), "MB", 200
    )


def many_bad_rows(bench: Bench) -> None:
    against_copy(bench, "5% invalid, 5% repeated", Recipe(invalid=0.05, repeated=0.05), 2.0)


def staging(bench: Bench) -> None:
    against_staging(bench, "1% invalid, 1% repeated", Recipe(invalid=0.01, repeated=0.01), 0.4)
    against_staging(bench, "1% breaking a foreign key", Recipe(orphan=0.01), 0.5, FOREIGN_KEY)
    against_staging(
        bench, "Shuffled, 0.3% invalid, 2% repeated", Recipe(invalid=0.003, repeated=0.02, shuffled=True), 0.5
    )


def trigger(bench: Bench) -> None:
    against_copy(bench, "1% refused by a trigger", Recipe(orphan=0.01), 4.0, TRIGGER, TRIGGER)


def no_key(bench: Bench) -> None:
    against_copy(bench, "No key, guarded against repeats", Recipe(), 1.5, schema(key=False))


def small(bench: Bench) -> None:
    [seconds] = bench.in_turns((KEYED, lambda: bench.time_import(bench.file(rows=100))))
    bench.record("A file of 100 rows", seconds * 1000, "ms", 100)


def many_at_once(bench: Bench) -> None:
    parts = [bench.file(Recipe(prefix=f"P{number:02d}"), bench.rows // 20) for number in range(20)]

    def import_all() -> None:
        processes = [bench.stage.start("import", part.path, "--table", "payments") for part in parts]
        for process in processes:
            process.communicate()
        if any(process.returncode for process in processes):
            raise AssertionError("an import failed")

    twenty, one = bench.in_turns(
        (KEYED, lambda: timed(import_all)), (KEYED, lambda: bench.time_import(bench.file()))
    )
    bench.record_ratio("20 imports at once, to one of all their rows", twenty, one, 1.3)


def write_workbook(source: Path, path: Path) -> None:
    """With shared strings, as Excel writes one."""
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    package = "http://schemas.openxmlformats.org/package/2006/relationships"
    strings: dict[str, int] = {}

    def relationships(*targets: tuple[str, str]) -> str:
        items = "".join(
            f'<Relationship Id="{kind}" Type="{kinds}/{kind}" Target="{part}"/>' for kind, part in targets
        )
        return f'<Relationships xmlns="{package}">{items}</Relationships>'

    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book, source.open(
        encoding="utf-8"
    ) as rows:
        with book.open("xl/sheet.xml", "w") as sheet:
            sheet.write(f'<worksheet xmlns="{main}"><sheetData>'.encode())
            for number, row in enumerate(csv.reader(rows)):
                cells = (
                    f"<c><v>{text}</v></c>"
                    if number and column == 4
                    else f'<c t="s"><v>{strings.setdefault(text, len(strings))}</v></c>'
                    for column, text in enumerate(row)
                )
                sheet.write(f"<row>{''.join(cells)}</row>".encode())
            sheet.write(b"</sheetData></worksheet>")
        items = "".join(f"<si><t>{escape(text)}</t></si>" for text in strings)
        book.writestr("xl/strings.xml", f'<sst xmlns="{main}">{items}</sst>')
        book.writestr(
            "xl/workbook.xml",
            f'<workbook xmlns="{main}" xmlns:r="{kinds}"><sheets>'
            '<sheet name="Payments" sheetId="1" r:id="worksheet"/></sheets></workbook>',
        )
        book.writestr(
            "xl/_rels/workbook.xml.rels",
            relationships(("worksheet", "sheet.xml"), ("sharedStrings", "strings.xml")),
        )
        book.writestr("_rels/.rels", relationships(("officeDocument", "xl/workbook.xml")))


def formats(bench: Bench) -> None:
    truth = bench.file()
    print(
        subprocess.run(
            [BIN / "tokenizer_bench", truth.path], check=True, stdout=subprocess.PIPE, text=True
        ).stdout,
        end="",
    )

    packed = bench.stage.folder / "payments.csv.gz"
    with truth.path.open("rb") as plain, gzip.open(packed, "wb", compresslevel=1) as out:
        shutil.copyfileobj(plain, out)
    german = bench.stage.folder / "german.csv"
    with truth.path.open(encoding="utf-8") as rows, german.open("w", encoding="cp1252", newline="") as text:
        csv.writer(text, delimiter=";").writerows(
            [row[0], ".".join(reversed(row[1].split("-"))), *row[2:4], row[4].replace(".", ","), *row[5:]]
            for row in csv.reader(rows)
        )
    zipped, localised = bench.in_turns(
        (KEYED, lambda: bench.time_import(truth, path=packed)),
        (KEYED, lambda: bench.time_import(truth, "--set", "file.encoding=windows-1252", path=german)),
    )
    bench.record("The clean file, gzipped", zipped, "s")
    bench.record("The clean file in windows-1252, with ; and 31.01.2026", localised, "s")

    half = bench.file(rows=bench.rows // 2)
    workbook = bench.stage.folder / "payments.xlsx"
    write_workbook(half.path, workbook)
    bench.stage.server.reset_peak_memory()
    [seconds] = bench.in_turns((KEYED, lambda: bench.time_import(half, path=workbook)))
    bench.record(
        f"A workbook of {half.rows:,} rows, lazaretd's peak memory",
        bench.stage.server.peak_megabytes(),
        "MB",
        200,
        f"{seconds:.2f} s",
    )

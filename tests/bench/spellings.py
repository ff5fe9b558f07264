"""The same payments in other kinds of file. Each record keeps its line, so one truth holds for all."""

import csv
import gzip
import shutil
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

from payments import Truth

WIDTHS = [14, 13, 9, 20, 10, 9, 15]
EXTRA_COLUMNS = 93
WIDEN = "alter table payments " + ", ".join(
    f"add extra_{n} {['text', 'integer', 'date'][n % 3]}" for n in range(EXTRA_COLUMNS)
)


def write_plain(truth: Truth, path: Path) -> None:
    shutil.copyfile(truth.path, path)


def write_gzip(truth: Truth, path: Path) -> None:
    with truth.path.open("rb") as plain, gzip.open(path, "wb", compresslevel=1) as out:
        shutil.copyfileobj(plain, out)


def write_german(truth: Truth, path: Path) -> None:
    with path.open("w", encoding="cp1252", newline="") as out:
        csv.writer(out, delimiter=";").writerows(
            [row[0], ".".join(reversed(row[1].split("-"))), *row[2:4], row[4].replace(".", ","), *row[5:]]
            for row in truth.records()
        )


def write_fixed_width(truth: Truth, path: Path) -> None:
    with path.open("w", encoding="utf-8") as out:
        out.writelines("".join(map(str.ljust, row, WIDTHS)) + "\n" for row in truth.records())


def write_wide(truth: Truth, path: Path) -> None:
    records = truth.records()
    with path.open("w", encoding="utf-8", newline="") as out:
        writer = csv.writer(out)
        writer.writerow(next(records) + [f"extra_{n}" for n in range(EXTRA_COLUMNS)])
        writer.writerows(row + [row[6], row[6][-7:], "2026-01-31"] * (EXTRA_COLUMNS // 3) for row in records)


def write_workbook(truth: Truth, path: Path) -> None:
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

    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        with book.open("xl/sheet.xml", "w") as sheet:
            sheet.write(f'<worksheet xmlns="{main}"><sheetData>'.encode())
            for number, row in enumerate(truth.records()):
                cells = (
                    f"<c><v>{text}</v></c>"
                    if number and column == 4 and "x" not in text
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


@dataclass(frozen=True)
class Spelling:
    name: str
    suffix: str
    write: Callable[[Truth, Path], None]
    settings: tuple[str, ...] = ()
    sql: str = ""  # what the table needs besides


SPELLINGS = [
    Spelling("CSV", ".plain.csv", write_plain),
    Spelling("gzip", ".csv.gz", write_gzip),
    Spelling("xlsx", ".xlsx", write_workbook),
    Spelling("fixed width", ".txt", write_fixed_width, (f"file.widths={WIDTHS}", "file.header_line=1")),
    Spelling("semicolons and decimal commas", ".german.csv", write_german, ("file.encoding=windows-1252",)),
    Spelling("100 columns", ".wide.csv", write_wide, ("amount=amount",), WIDEN),
]

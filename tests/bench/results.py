"""What a run measured, as it is printed and as it is kept in a file."""

import json
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from pathlib import Path


class Table(StrEnum):
    """The headings under which results are published, in order."""

    IMPORTS = "Imports"
    BOUNDS = "Size, memory and single commands"
    PAGES = "Pages, at the 95th percentile"
    BUSY_PAGES = "Pages during an import, at the 95th percentile"
    FEATURES = "Features by interface"
    OTHER = "Review, audit and recovery"


def figure(value: float, unit: str, style: str = "") -> str:
    if unit == "s" and value < 1:
        value, unit = value * 1000, "ms"
    style = style or (",.2f" if unit in ("s", "x") else ".1f" if value < 10 else ",.0f")
    return f"{value:{style}}{'' if unit in ('x', '%') else ' '}{unit}"


@dataclass(frozen=True)
class Result:
    table: str
    what: str
    value: float
    unit: str  # s, x, MB, MB/s or %
    aim: float | None = None  # the most that `value` should be
    runs: int = 1
    interface: str = ""
    note: str = ""
    # Of a ratio of times: what it is to, and the two times.
    peer: str = ""
    seconds: float = 0
    peer_seconds: float = 0

    @property
    def gap(self) -> float:
        return self.value / self.aim if self.aim else 0

    @property
    def aim_text(self) -> str:
        return figure(self.aim, self.unit, "g") if self.aim else ""

    @property
    def label(self) -> str:
        return self.what + (f", to {self.peer}" if self.peer else "")

    @property
    def times(self) -> str:
        return f"{figure(self.seconds, 's')} to {figure(self.peer_seconds, 's')}" if self.peer else ""

    def __str__(self) -> str:
        busy = "during an import" if self.table == Table.BUSY_PAGES else ""
        label = ", ".join(filter(None, [self.label, self.interface, busy]))
        verdict = f"{'MISSES' if self.gap > 1 else 'meets'} {self.aim_text}" if self.aim else ""
        notes = ", ".join(
            filter(None, [self.times, self.note, f"of {self.runs}" if self.runs > 1 else "once"])
        )
        return f"{label:<76}{figure(self.value, self.unit):>9}  {verdict:<15}{notes}"


@dataclass
class Run:
    postgres: str
    seed: int
    rows: int
    results: list[Result] = field(default_factory=list)
    case_seconds: dict[str, float] = field(default_factory=dict)
    failed_cases: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"PostgreSQL {self.postgres.split('.')[0]}"

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=1) + "\n")

    @staticmethod
    def load(path: Path) -> "Run":
        kept = json.loads(path.read_text())
        return Run(**kept | {"results": [Result(**result) for result in kept["results"]]})


# For each table and row, its results by version of PostgreSQL and by interface.
Rows = dict[str, dict[tuple[str, str], Result]]


def arrange(runs: list[Run]) -> dict[str, Rows]:
    """Where runs on one version measured the same thing, the last of them counts."""
    tables: dict[str, Rows] = {table: {} for table in Table}
    for run in runs:
        for result in run.results:
            tables[result.table].setdefault(result.label, {})[run.name, result.interface] = result
    return {table: rows for table, rows in tables.items() if rows}

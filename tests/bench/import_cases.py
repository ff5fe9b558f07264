"""Whole imports, against their peers."""

import functools
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from measuring import Bench, timed
from payments import Recipe, foreign_key, schema
from results import Table

KEYED = schema()
FOREIGN_KEY = KEYED + foreign_key()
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
AT_ONCE = 20


def by_lazaret(bench: Bench, recipe: Recipe) -> float:
    return bench.time_import(bench.file(recipe))


def by_copy(bench: Bench, recipe: Recipe) -> float:
    return bench.time_copy(bench.file(recipe))


def by_staging(bench: Bench, recipe: Recipe) -> float:
    truth = bench.file(recipe)
    seconds = timed(
        lambda: bench.stage.psql("-f", str(Path(__file__).with_name("staging.sql")), stdin=truth.path)
    )
    bench.stage.check_table(truth)
    return seconds


def by_many_at_once(bench: Bench, _: Recipe) -> float:
    parts = {
        prefix: bench.file(Recipe(prefix=prefix), bench.rows // AT_ONCE)
        for prefix in (f"P{number:02d}" for number in range(AT_ONCE))
    }
    outputs: list[bytes] = []

    def import_all() -> None:
        processes = [bench.stage.start("import", part.path, "--table", "payments") for part in parts.values()]
        outputs.extend(process.communicate()[0] for process in processes)

    seconds = timed(import_all)
    for output, (prefix, truth) in zip(outputs, parts.items()):
        bench.stage.check(json.loads(output), truth, rows_with(prefix))
    return seconds


def rows_with(prefix: str) -> str:
    """A range, which the primary key finds under any collation."""
    return f"payments where payment_id between '{prefix}-000000000' and '{prefix}-999999999'"


@dataclass(frozen=True)
class Load:
    how: Callable[[Bench, Recipe], float]
    recipe: Recipe = Recipe()
    table: str = KEYED


@dataclass(frozen=True)
class Comparison:
    what: str
    ours: Load
    peer: str
    theirs: Load
    aim: float


def to_copy(what: str, ours: Load, aim: float, table: str = KEYED) -> Comparison:
    return Comparison(what, ours, "\\copy", Load(by_copy, table=table), aim)


def to_staging(what: str, ours: Load, aim: float) -> Comparison:
    return Comparison(what, ours, "a staging load", Load(by_staging, ours.recipe, ours.table), aim)


SOME_BAD = Load(by_lazaret, Recipe(invalid=0.01, repeated=0.01))
MANY_BAD = Load(by_lazaret, Recipe(invalid=0.05, repeated=0.05))
SHUFFLED = Load(by_lazaret, Recipe(invalid=0.003, repeated=0.02, shuffled=True))
ORPHANS = Recipe(orphan=0.01)

COMPARISONS = {
    "clean": to_copy("Clean", Load(by_lazaret), 1.0),
    "bad_rows": to_copy("1% invalid, 1% repeated", SOME_BAD, 1.4),
    "many_bad_rows": to_copy("5% invalid, 5% repeated", MANY_BAD, 2.0),
    "no_key": to_copy("No key, guarded against repeats", Load(by_lazaret, table=schema(key=False)), 1.5),
    "trigger": to_copy("1% refused by a trigger", Load(by_lazaret, ORPHANS, TRIGGER), 4.0, TRIGGER),
    "staging": to_staging("1% invalid, 1% repeated", SOME_BAD, 0.4),
    "foreign_key": to_staging("1% breaking a foreign key", Load(by_lazaret, ORPHANS, FOREIGN_KEY), 0.5),
    "shuffled": to_staging("Shuffled, 0.3% invalid, 2% repeated", SHUFFLED, 0.5),
    "many_at_once": Comparison(
        f"{AT_ONCE} imports at once", Load(by_many_at_once), "one of all their rows", Load(by_lazaret), 1.3
    ),
}


def compare(bench: Bench, names: Sequence[str]) -> None:
    """All take turns together, so that a load which several of them need is timed once a turn."""
    comparisons = [COMPARISONS[name] for name in names]
    loads = list(dict.fromkeys(load for one in comparisons for load in (one.ours, one.theirs)))
    megabytes = dict.fromkeys(loads, 0.0)

    def take_turn(load: Load) -> float:
        bench.reset(load.table)
        bench.stage.server.reset_peak_memory()
        seconds = load.how(bench, load.recipe)
        megabytes[load] = max(megabytes[load], bench.stage.server.peak_megabytes())
        return seconds

    medians = dict(zip(loads, bench.in_turns(*(functools.partial(take_turn, load) for load in loads))))
    for one in comparisons:
        ours, theirs = medians[one.ours], medians[one.theirs]
        note = f"{megabytes[one.ours]:.0f} MB"
        bench.record_ratio(
            Table.IMPORTS, one.what, ours, one.peer, theirs, one.aim, runs=bench.runs, note=note
        )

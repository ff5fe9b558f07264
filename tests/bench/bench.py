#!/usr/bin/python3
"""Times Lazaret under its default settings, in turns with its peers on one cluster.

Each result is checked against the generator's truth. Those with an aim are listed again, worst gap first.
It needs: scripts/build lazaretd lazaret lazaret_python tokenizer_bench
"""

import argparse
import random
import sys
from pathlib import Path

from stage import BIN, Stage

sys.path.insert(0, str(BIN.parent / "python"))  # the client, as the build put it together

import cases  # noqa: E402
import chart  # noqa: E402
import tables  # noqa: E402
from files import Files  # noqa: E402
from measuring import Bench  # noqa: E402
from results import Run  # noqa: E402

CHART = Path(__file__).resolve().parents[2] / "docs/images/performance.svg"
MIN_ROWS = 10_000


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog="The cases: " + ", ".join(cases.NAMES))
    add = parser.add_argument
    add("cases", nargs="*", metavar="CASE", help="by default all")
    add("--skip", nargs="+", default=[], metavar="CASE")
    add("--rows", type=int, default=1_000_000, help="scales every case; the aims are for the default")
    add("--runs", type=int, default=5, help="how many times to take the median of")
    add("--large-runs", type=int, metavar="RUNS", help="in place of --runs, for ten times --rows")
    add("--seed", type=int, default=random.randrange(10**6), help="by default a fresh one")
    add("--database", metavar="URL", help="a new, empty database to use in place of an embedded one")
    add("--files", type=Path, metavar="DIR", help="keeps the generated files, for runs with the same seed")
    add("--stage", type=Path, metavar="DIR", help="keeps the server's data, and so the backlog of pages")
    add("--json", type=Path, metavar="FILE", help="saves the results")
    add("--publish", type=Path, nargs="+", metavar="FILE", help="only prints and draws saved results")
    add("--chart", type=Path, default=CHART, metavar="FILE", help="where --publish draws")
    options = parser.parse_args()
    if unknown := {*options.cases, *options.skip} - {*cases.NAMES}:
        parser.error(f"there is no case {min(unknown)}")
    if options.large_runs is None:
        options.large_runs = options.runs
    if options.rows < MIN_ROWS or min(options.runs, options.large_runs) < 1:
        parser.error(f"it takes at least {MIN_ROWS} rows and one run")
    return options


def measure(options: argparse.Namespace) -> Run:
    with Stage(database=options.database, folder=options.stage) as stage:
        run = Run(stage.sql("show server_version").split()[0], options.seed, options.rows)
        print(f"PostgreSQL {run.postgres}, seed {run.seed}\n", flush=True)
        files = Files(options.files or stage.folder / "files", run.seed)
        for name, case in cases.choose({*(options.cases or cases.NAMES)} - {*options.skip}):
            with Bench(stage, files, run, options.runs, options.large_runs) as bench:
                cases.attempt(bench, run, name, case)
            if options.json:
                run.save(options.json)
    return run


def summarise(run: Run) -> None:
    print("Worst gap first, as a multiple of the aim:")
    for result in sorted(run.results, key=lambda result: -result.gap):
        if result.aim:
            print(f"{result.gap:6.2f}  {result}")
    print(f"\nThe cases took {sum(run.case_seconds.values()):.0f} s:")
    for name, seconds in run.case_seconds.items():
        print(f"{seconds:6.0f}  {name}{'  FAILED' if name in run.failed_cases else ''}")


def main() -> int:
    options = parse_options()
    if options.publish:
        runs = [Run.load(path) for path in options.publish]
        print(tables.markdown(runs))
        options.chart.write_text(chart.svg(runs), encoding="utf-8")
        return 0
    run = measure(options)
    summarise(run)
    return 1 if run.failed_cases else 0


if __name__ == "__main__":
    sys.exit(main())

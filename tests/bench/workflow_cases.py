"""Correcting, approving and reconciling."""

import functools
import json
import re
from collections import defaultdict

from import_cases import FOREIGN_KEY, KEYED
from interfaces import Interface
from measuring import Bench, timed
from payments import Recipe, Truth, money
from results import Table
from stage import require

CORRECTIONS_PER_RUN = 10


def correction(bench: Bench) -> None:
    runs = CORRECTIONS_PER_RUN * bench.runs
    truth = bench.file(Recipe(orphan=1), max(bench.rows // 20, runs * len(bench.interfaces)))
    bench.reset(FOREIGN_KEY)
    manifest = bench.load(truth)
    rows = enumerate(truth.records(), start=1)
    next(rows)

    def correct(way: Interface) -> float:
        line, row = next(rows)
        seconds, effect = way.time(lambda: way.correct(manifest, line, "ACC-0001"))
        found = [(one.line, one.amount, one.latest.action) for one in effect.examples]
        require(found == [(line, row[4], "proposed")], f"line {line} was not corrected: {effect}")
        return seconds

    grpc, http, cli, start = bench.in_turns(
        *(functools.partial(correct, way) for way in [*bench.apis, bench.cli]),
        lambda: timed(lambda: bench.stage.run("--version")),
        runs=runs,
    )
    bench.record(Table.BOUNDS, "One correction, by gRPC", grpc, "s", 0.01, runs=runs)
    bench.record(Table.BOUNDS, "One correction, by HTTP", http, "s", 0.01, runs=runs)
    bench.record(Table.BOUNDS, "One correction, as a whole command", cli, "s", runs=runs)
    bench.record(Table.BOUNDS, "The command's start alone, with --version", start, "s", runs=runs)


def review(bench: Bench) -> None:
    stage = bench.stage
    truth = bench.file(Recipe(orphan=1), bench.rows // 10)
    bench.reset(FOREIGN_KEY)
    manifest = bench.load(truth)
    approver = stage.json("user", "add", f"approver{manifest}", "--role", "approver")["token"]

    def step(what: str, aim: float | None, *command: object, token: str | None = None) -> bytes:
        seconds, output = bench.cli.time(lambda: bench.cli.run(*command, token=token))
        bench.record(Table.OTHER, f"{what} {truth.rows:,} rejections", seconds, "s", aim)
        return output

    require(step("Listing", None, "rejections", manifest).count(b"\n") == truth.rows, "the list is not whole")
    step("Correcting", 5, "correct", manifest, "--all", "--set", "account=ACC-0001", "--reason", "benchmark")
    step("Approving", 5, "approve", manifest, "--all", "--yes", token=approver)
    step("Reprocessing", 5, "reprocess", manifest)

    cents: defaultdict[str, int] = defaultdict(int)
    for row in list(truth.records())[1:]:
        cents[row[5]] += int(row[4].replace(".", ""))
    mended = Truth(truth.path, truth.rows, accepted_totals={key: money(sum) for key, sum in cents.items()})
    stage.check_table(mended, "payments where account = 'ACC-0001'")


def reconcile(bench: Bench) -> None:
    truth = bench.file()
    bench.reset(KEYED)
    manifest = bench.load(truth)
    cents = sum(int(total.replace(".", "")) for total in truth.accepted_totals.values())

    @functools.lru_cache(maxsize=1)
    def is_every_id(output: bytes) -> bool:
        amounts = [int(found[1] + found[2]) for found in re.finditer(rb'"amount":"(-?\d+)\.(\d\d)"', output)]
        return (len(amounts), sum(amounts)) == (truth.rows, cents)

    def ids() -> float:
        seconds, output = bench.cli.time(lambda: bench.cli.run("ids", manifest, "accepted"))
        require(is_every_id(output), f"the ids of manifest {manifest} are not the rows of {truth.path}")
        return seconds

    def check_target() -> float:
        seconds, output = bench.cli.time(lambda: bench.cli.run("report", manifest, "--check-target"))
        check = json.loads(output)["target_check"]
        require(
            (check["result"], int(check["checked"])) == ("MATCHES", truth.rows), f"the check gave {check}"
        )
        return seconds

    listing, checking = bench.in_turns(ids, check_target)
    bench.record(Table.BOUNDS, f"The ids of {truth.rows:,} records", listing, "s", 1, runs=bench.runs)
    bench.record(
        Table.BOUNDS, f"The target check of {truth.rows:,} records", checking, "s", 3, runs=bench.runs
    )

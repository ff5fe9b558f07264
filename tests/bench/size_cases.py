"""The smallest file, the largest, a table that is large already, and what Lazaret keeps of a file."""

import dataclasses
import itertools
import json
import time

from files import flush
from import_cases import KEYED, rows_with
from measuring import Bench
from payments import Truth
from results import Table


def small(bench: Bench) -> None:
    def load() -> float:
        bench.reset(KEYED)
        return bench.time_import(bench.file(rows=100))

    [seconds] = bench.in_turns(load)
    bench.record(
        Table.BOUNDS, "A file of 100 rows, from command to report", seconds, "s", 0.1, runs=bench.runs
    )


def storage(bench: Bench) -> None:
    size = """select sum(pg_total_relation_size(oid)) from pg_class
              where relnamespace = 'lazaret'::regnamespace and relkind = 'r'"""
    truth = bench.file()
    bench.stage.sql(KEYED)
    before = int(bench.stage.sql(size))
    bench.load(truth)
    share = (int(bench.stage.sql(size)) - before) / truth.path.stat().st_size
    bench.record(Table.BOUNDS, "Lazaret's own storage, as a share of the file's size", share * 100, "%", 50)


def measure_tenfold(bench: Bench, truth: Truth) -> None:
    """Leaves the large file in the table."""
    stage = bench.stage
    client_kilobytes = stage.folder / "client_memory"
    server_peaks, client_peaks = [], []

    def usual() -> float:
        bench.reset(KEYED)
        return bench.time_import(bench.file())

    def tenfold() -> float:
        bench.reset(KEYED)
        stage.server.reset_peak_memory()
        # Linux would count this process's memory in that of its own child, so GNU time stands between.
        gauge = ["time", "--format=%M", f"--output={client_kilobytes}"]
        start = time.perf_counter()
        output = stage.start("import", truth.path, "--table", "payments", under=gauge).communicate()[0]
        seconds = time.perf_counter() - start
        server_peaks.append(stage.server.peak_megabytes())
        stage.check(json.loads(output), truth)
        client_peaks.append(int(client_kilobytes.read_text()) * 1024 / 1e6)
        return seconds

    runs = bench.large_runs
    tenth, whole = bench.in_turns(usual, tenfold, runs=runs)
    what = f"{truth.rows:,} rows"
    bench.record_ratio(Table.BOUNDS, what, whole, "a tenth of them", tenth, 11, runs=runs)
    bench.record(Table.BOUNDS, f"{what}: peak memory of lazaretd", max(server_peaks), "MB", 200, runs=runs)
    bench.record(Table.BOUNDS, f"{what}: peak memory of the client", max(client_peaks), "MB", 50, runs=runs)


def measure_additions(bench: Bench, held: int) -> None:
    """Each run adds new keys and leaves them. \\copy goes first, so Lazaret never has the smaller table."""
    clean = bench.file()
    prefixes = (f"Q{number:02d}" for number in itertools.count())

    def prepare() -> tuple[str, Truth]:
        prefix = next(prefixes)
        truth = dataclasses.replace(clean, path=bench.stage.folder / "addition.csv")
        truth.path.write_bytes(clean.path.read_bytes().replace(b"\nPAY-", f"\n{prefix}-".encode()))
        flush(truth.path)
        bench.reset("select")
        return prefix, truth

    def ours() -> float:
        prefix, truth = prepare()
        seconds, report = bench.cli.time(lambda: bench.cli.import_file(truth.path, "payments"))
        bench.check(report, truth, rows_with(prefix))
        return seconds

    # Autovacuum would start on this table in the middle of someone's turn.
    bench.stage.sql("alter table payments set (autovacuum_enabled = off); analyze payments")
    copy, lazaret = bench.in_turns(lambda: bench.time_copy(prepare()[1]), ours)
    what = f"Into a table that holds {held:,}"
    bench.record_ratio(Table.IMPORTS, what, lazaret, "\\copy", copy, 1.2, runs=bench.runs)


def large(bench: Bench) -> None:
    truth = bench.file(rows=bench.rows * 10)
    measure_tenfold(bench, truth)
    measure_additions(bench, truth.rows)
    bench.stage.sql("drop table payments")

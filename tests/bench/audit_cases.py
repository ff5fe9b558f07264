"""Tracing, sealing and verifying. They read all that the database holds, so they run before other cases."""

import functools
import itertools
import re

from feature_cases import MAX_RUNS, SMALL, by_interface
from import_cases import KEYED
from interfaces import Interface
from measuring import Bench
from payments import Truth
from results import Table
from stage import require


def time_trace(manifest: str, line: int, row: list[str], way: Interface) -> float:
    seconds, answer = way.time(lambda: way.trace(row[0]))
    found = [(s.record.line, s.record.amount) for s in answer.sightings if s.manifest_id == manifest]
    require(found == [(line, row[4])], f"the trace of {row[0]} is wrong: {answer}")
    return seconds


def time_verify(events: int, way: Interface) -> float:
    seconds, verification = way.time(way.verify)
    require(verification.intact and verification.events >= events, f"the log does not verify: {verification}")
    return seconds


def count_sealed_events(bench: Bench) -> int:
    return int(bench.stage.json("audit", "checkpoint")["tree_size"])


def trace_and_verify(bench: Bench, truth: Truth, runs: int) -> None:
    bench.reset(KEYED)
    manifest = bench.load(truth)
    line = truth.rows * 9 // 10
    row = next(itertools.islice(truth.records(), line - 1, None))
    by_interface(bench, f"Trace: {truth.rows:,} records", functools.partial(time_trace, manifest, line, row))
    verify = functools.partial(time_verify, count_sealed_events(bench))
    by_interface(bench, f"Verify: {truth.rows:,} records", verify, runs)


def evidence(bench: Bench) -> None:
    trace_and_verify(bench, bench.file(rows=SMALL), MAX_RUNS)
    trace_and_verify(bench, bench.file(), 1)


def long_log(bench: Bench) -> None:
    bench.stage.sql(
        f"""
        with events as (
          insert into lazaret.audit_event (actor, token_issuer, action, detail)
          select 'admin', 'lazaretd', 'benchmark',
                 json_object(array['number', n::text, 'sha256', md5(n::text) || md5('')])
          from generate_series(1, {bench.rows}) n returning id)
        insert into lazaret.audit_pending select id from events"""
    )
    events = count_sealed_events(bench)
    server = bench.stage.server
    server.reset_peak_memory()
    resting = server.peak_megabytes()
    seconds = time_verify(events, bench.cli)
    growth = f"memory grew by {max(0.0, server.peak_megabytes() - resting):.0f} MB"
    bench.record(Table.OTHER, f"Verifying {bench.rows:,} events", seconds, "s", 10, note=growth)
    bench.stage.maintain("vacuum analyze")  # or autovacuum would, during a later timing


def sealer(bench: Bench) -> None:
    """The sealer logs its time only for debugging, so the server runs that way for this case alone."""
    server = bench.stage.server

    def sealing_so_far() -> float:
        count_sealed_events(bench)
        return sum(map(float, re.findall(r"sealed in ([\d.]+) s", server.log.read_text())))

    with server.restarted_with("--log-level", "debug"):
        bench.reset(KEYED)
        before = sealing_so_far()
        seconds = bench.time_import(bench.file())
        sealing = sealing_so_far() - before
    require(sealing > 0, "the log does not say how long sealing took")
    bench.record(Table.OTHER, "The sealer's time, as a share of an import's", sealing / seconds * 100, "%", 3)

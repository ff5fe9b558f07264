"""Getting going again, after a stop and after a death."""

import time
from collections.abc import Callable

from import_cases import KEYED
from measuring import Bench
from payments import Truth
from results import Table


def wait_until(holds: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 600
    while not holds():
        if time.monotonic() > deadline:
            raise TimeoutError("the import did not get there")
        time.sleep(0.02)


def committed(bench: Bench, manifest: str) -> int:
    return int(
        bench.stage.sql(f"select sum(read_count) from lazaret.step_execution where job_id = {manifest}") or 0
    )


def begin_import(bench: Bench, truth: Truth) -> str:
    """In a thousand chunks whatever its size, so that there is time to interrupt it."""
    options = ["--table", "payments", "--set", f"chunk_size={truth.rows // 1000}", "--no-wait"]
    return str(bench.stage.json("import", truth.path, *options)["manifest_id"])


def restart(bench: Bench) -> None:
    truth = bench.file(rows=bench.rows * 10)
    bench.reset(KEYED)
    manifest = begin_import(bench, truth)
    wait_until(lambda: committed(bench, manifest) >= truth.rows * 0.9)
    bench.stage.run("stop", manifest)
    bench.stage.run("wait", manifest, statuses=[1])
    stopped_at = committed(bench, manifest)
    bench.stage.check(bench.stage.json("restart", manifest), truth)
    seconds = bench.stage.sql(
        f"""
        with restart as (
          select id, time from lazaret.audit_event
          where manifest_id = {manifest} and action = 'job_restarted')
        select extract(epoch from min(e.time - restart.time)) from lazaret.audit_event e, restart
        where manifest_id = {manifest} and action = 'chunk_committed' and e.id > restart.id"""
    )
    what = f"From a restart late in {truth.rows:,} rows to its first chunk"
    bench.record(Table.OTHER, what, float(seconds), "s", 1, note=f"at row {stopped_at:,}")
    bench.stage.sql("drop table payments")


def takeover(bench: Bench) -> None:
    stage = bench.stage
    truth = bench.file()
    bench.reset(KEYED)
    manifest = begin_import(bench, truth)
    wait_until(lambda: committed(bench, manifest) > 0)
    stage.server.kill()
    killed_at = time.perf_counter()
    stage.server.start()
    before = committed(bench, manifest)
    wait_until(lambda: committed(bench, manifest) > before)
    bench.record(
        Table.OTHER,
        "From a worker's death to its import's next chunk",
        time.perf_counter() - killed_at,
        "s",
        15,
    )
    stage.check(stage.json("wait", manifest), truth)

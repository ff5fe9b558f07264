"""Reviewing, reporting and auditing at scale, each as a whole command."""

import re

from import_cases import KEYED
from measuring import Bench, timed
from payments import Recipe


def review(bench: Bench) -> None:
    stage = bench.stage
    records = bench.rows // 10
    bench.reset(KEYED + "alter table payments add foreign key (account) references accounts;")
    truth = bench.file(Recipe(orphan=1), records)
    manifest = stage.json("import", truth.path, "--table", "payments", "--set", "skip_limit=none")[
        "manifest_id"
    ]
    approver = stage.json("user", "add", f"approver{manifest}", "--role", "approver")["token"]
    sheet = stage.folder / "rejections.xlsx"
    mend = ["--set", "account=ACC-0001", "--reason", "benchmark"]

    bench.record(
        f"The causes of {records:,} rejections",
        bench.median(lambda: stage.run("causes", manifest)) * 1000,
        "ms",
    )
    bench.record(
        "One correction",
        bench.median(lambda: stage.run("correct", manifest, "--line", 2, *mend)) * 1000,
        "ms",
    )
    steps = [
        ("Listing", None, lambda: stage.run("rejections", manifest)),
        ("Exporting", None, lambda: stage.run("export", manifest, "--out", sheet)),
        (
            "Submitting an unedited sheet of",
            None,
            lambda: stage.run("submit", manifest, sheet, "--reason", "benchmark"),
        ),
        ("Proposing", 5, lambda: stage.run("correct", manifest, "--all", *mend)),
        ("Approving", 5, lambda: stage.run("approve", manifest, "--all", "--yes", token=approver)),
        ("Reprocessing", 5, lambda: stage.run("reprocess", manifest, statuses=[0])),
    ]
    for what, goal, step in steps:
        bench.record(f"{what} {records:,} records, once", timed(step), "s", goal)
    if stage.sql("select count(*) from payments where account = 'ACC-0001'") != str(records):
        raise AssertionError("the corrections did not all load")


def reports(bench: Bench) -> None:
    stage = bench.stage
    bench.reset(KEYED)
    manifest = stage.json("import", bench.file().path, "--table", "payments")["manifest_id"]
    bench.record("A report", bench.median(lambda: stage.run("report", manifest)) * 1000, "ms")
    bench.record(
        f"The ids of {bench.rows:,} records",
        bench.median(lambda: stage.run("ids", manifest, "accepted")),
        "s",
        1,
    )
    bench.record(
        f"The target check of {bench.rows:,} records",
        bench.median(lambda: stage.run("report", manifest, "--check-target", statuses=[0])),
        "s",
        3,
    )
    bench.record(
        "Tracing a key through all imports so far",
        bench.median(lambda: stage.run("trace", "PAY-000000007")),
        "s",
    )


def audit(bench: Bench) -> None:
    stage = bench.stage

    def sealing_so_far() -> float:
        stage.run("audit", "checkpoint")
        return sum(map(float, re.findall(r"sealed in ([\d.]+) s", stage.server.log.read_text())))

    bench.reset(KEYED)
    before = sealing_so_far()
    seconds = bench.time_import(bench.file())
    bench.record(
        "The sealer's time, to that of an import", (sealing_so_far() - before) / seconds * 100, "%", 3
    )

    stage.sql(
        f"""
        with events as (
          insert into lazaret.audit_event (actor, token_issuer, action, detail)
          select 'admin', 'lazaretd', 'benchmark',
                 json_object(array['number', n::text, 'sha256', md5(n::text) || md5('')])
          from generate_series(1, {bench.rows}) n returning id)
        insert into lazaret.audit_pending select id from events"""
    )
    stage.run("audit", "checkpoint")
    stage.server.reset_peak_memory()
    resting = stage.server.peak_megabytes()
    seconds = bench.median(lambda: stage.run("audit", "verify", statuses=[0]))
    bench.record(
        f"Verifying {bench.rows:,} events",
        seconds,
        "s",
        10,
        f"lazaretd went from {resting:.0f} to {stage.server.peak_megabytes():.0f} MB",
    )

"""What the benchmark's cases share: the server, the files, timing in turns, and the record of results."""

import dataclasses
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from files import Files
from google.protobuf.json_format import MessageToDict
from interfaces import Api, Cli, Grpc, Http, Interface
from lazaret.v1.manifest_pb2 import Report
from payments import Recipe, Truth
from results import Result, Run, Table
from stage import Stage


def timed(action: Callable[[], Any]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


class Bench:
    def __init__(self, stage: Stage, files: Files, run: Run, runs: int, large_runs: int) -> None:
        self.stage = stage
        self.files = files
        self.rows = run.rows
        self.runs = runs
        self.large_runs = large_runs
        self.cli = Cli(stage)
        self.grpc = Grpc(stage)
        self.http = Http(stage)
        self.apis: list[Api] = [self.grpc, self.http]
        self.interfaces: list[Interface] = [self.cli, *self.apis]
        self._run = run
        self._may_checkpoint = True

    def __enter__(self) -> "Bench":
        return self

    def __exit__(self, *_: object) -> None:
        self.grpc.client.close()
        self.http.connection.close()

    def file(self, recipe: Recipe = Recipe(), rows: int | None = None) -> Truth:
        return self.files.payments(dataclasses.replace(recipe, rows=rows or self.rows))

    def reset(self, setup: str) -> None:
        """With a checkpoint, so that no run pays for the dirty pages of the one before."""
        self.stage.sql(setup)
        try:
            if self._may_checkpoint:
                self.stage.maintain("checkpoint")
        except subprocess.CalledProcessError:
            self._may_checkpoint = False
            print("Going on without checkpoints, so times will vary more. Grant the role pg_checkpoint.")

    def check(self, report: Report, truth: Truth, table: str = "payments") -> None:
        self.stage.check(MessageToDict(report, preserving_proto_field_name=True), truth, table)

    def load(self, truth: Truth, table: str = "payments") -> str:
        """An import that is not timed. Returns its manifest."""
        report = self.cli.import_file(truth.path, table, ["skip_limit=none"])
        self.check(report, truth, table)
        return report.manifest_id

    def time_import(
        self,
        truth: Truth,
        interface: Interface | None = None,
        path: Path | None = None,
        settings: Sequence[str] = (),
    ) -> float:
        """From the command's start to its report, which is then held against the truth."""
        way = interface or self.cli
        seconds, report = way.time(lambda: way.import_file(path or truth.path, "payments", settings))
        self.check(report, truth)
        return seconds

    def time_copy(self, truth: Truth) -> float:
        return timed(lambda: self.stage.sql(f"\\copy payments from '{truth.path}' csv header"))

    def in_turns(self, *contenders: Callable[[], float], runs: int | None = None) -> list[float]:
        """The median of the times that each returns."""
        turns = [[contender() for contender in contenders] for _ in range(runs or self.runs)]
        return [statistics.median(times) for times in zip(*turns)]

    def record(
        self, table: Table, what: str, value: float, unit: str, aim: float | None = None, **more: Any
    ) -> None:
        self._run.results.append(Result(table, what, value, unit, aim, **more))
        print(self._run.results[-1], flush=True)

    def record_ratio(
        self, table: Table, what: str, ours: float, peer: str, theirs: float, aim: float, **more: Any
    ) -> None:
        self.record(
            table, what, ours / theirs, "x", aim, peer=peer, seconds=ours, peer_seconds=theirs, **more
        )

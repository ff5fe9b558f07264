"""What the benchmark's cases share: generated files, timing in turns, and the table of results."""

import dataclasses
import json
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Optional

from payments import Recipe, Truth, generate
from stage import Stage


def timed(action: Callable[[], Any]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


class Bench:
    def __init__(self, stage: Stage, rows: int, runs: int, seed: int) -> None:
        self.stage = stage
        self.rows = rows
        self.runs = runs
        self.seed = seed
        self.results: list[tuple[float, str]] = []
        self._files: dict[Recipe, Truth] = {}

    def file(self, recipe: Recipe = Recipe(), rows: Optional[int] = None) -> Truth:
        recipe = dataclasses.replace(recipe, rows=rows or self.rows)
        if recipe not in self._files:
            path = self.stage.folder / f"payments{len(self._files)}.csv"
            self._files[recipe] = generate(path, recipe, self.seed + len(self._files))
        return self._files[recipe]

    def reset(self, setup: str) -> None:
        """So that no run pays for the dirty pages of the one before."""
        self.stage.sql(setup)
        self.stage.checkpoint()

    def time_import(self, truth: Truth, *arguments: object, path: Optional[Path] = None) -> float:
        """From the command's start to its printed report, which is then held against the truth."""
        start = time.perf_counter()
        output = self.stage.run("import", path or truth.path, "--table", "payments", *arguments)
        seconds = time.perf_counter() - start
        self.stage.check(json.loads(output), truth)
        return seconds

    def time_copy(self, truth: Truth) -> float:
        return timed(lambda: self.stage.sql(f"\\copy payments from '{truth.path}' csv header"))

    def time_staging(self, truth: Truth) -> float:
        script = Path(__file__).with_name("staging.sql")
        return timed(lambda: self.stage.psql("-f", str(script), stdin=truth.path))

    def in_turns(self, *contenders: tuple[str, Callable[[], float]]) -> list[float]:
        """The median time of each, which runs after its own SQL."""
        times: list[list[float]] = [[] for _ in contenders]
        for _ in range(self.runs):
            for taken, (setup, run) in zip(times, contenders):
                self.reset(setup)
                taken.append(run())
        return [statistics.median(taken) for taken in times]

    def median(self, action: Callable[[], Any]) -> float:
        return statistics.median(timed(action) for _ in range(self.runs))

    def record(
        self, what: str, value: float, unit: str, goal: Optional[float] = None, note: str = ""
    ) -> None:
        """`goal` is the most that `value` should be."""
        verdict = "" if goal is None else f"{'meets' if value <= goal else 'MISSES'} {goal:g}"
        line = f"{what:<58}{value:>9.2f} {unit:<5}{verdict:<13}{note}"
        self.results.append((value / goal if goal else 0, line))
        print(line, flush=True)

    def record_ratio(self, what: str, ours: float, theirs: float, goal: float) -> None:
        self.record(what, ours / theirs, "x", goal, f"{ours:.2f} s against {theirs:.2f} s")

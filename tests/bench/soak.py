#!/usr/bin/env python3
"""Long runs against real processes. Each checks every row by its id and amount, and then the audit log.

  soak.py kills   kills two replicas at random moments while they import generated files
  soak.py crowd   does so with many imports at once, while three sealers compete for the events
"""

import argparse
import csv
import itertools
import json
import random
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

from payments import Recipe, Truth, foreign_key, generate, schema
from stage import Server, Stage, require

IMPORTS_IN_FLIGHT = 6
MAX_SECONDS_TO_LIVE = 0.5
KILLS_IN_A_CROWD = 5  # of each replica

# What is added to a target, so that each way of writing is killed: all lanes, with a foreign key to probe,
# in turns behind a trigger, and with fingerprints in place of a key.
FOREIGN_KEY = foreign_key("{0}")
TRIGGER = """
    create function {0}_check() returns trigger language plpgsql as $$ begin raise 'no such account'; end $$;
    create trigger known before insert on {0}
        for each row when (new.account = 'ACC-NONE') execute function {0}_check();"""
KINDS = [(True, ""), (True, FOREIGN_KEY), (True, TRIGGER), (False, FOREIGN_KEY)]


@dataclass
class Job:
    table: str
    truth: Truth
    chunk_size: int


class Soak:
    def __init__(self, stage: Stage, seed: int) -> None:
        self.stage = stage
        self.seed = seed
        self.numbers = itertools.count(1)
        self.creating = threading.Lock()
        self.is_over = threading.Event()

    def prepare(self) -> Job:
        with self.creating:
            number = next(self.numbers)
            rng = random.Random(f"{self.seed}/{number}")
            table = f"payments_{number}"
            has_key, extra = rng.choice(KINDS)
            self.stage.sql(schema(table, has_key) + extra.format(table))
        recipe = Recipe(
            rows=rng.randrange(2_000, 30_000),
            invalid=0.01,
            repeated=0.01 if has_key else 0,
            orphan=0.005 if extra else 0,
            shuffled=rng.random() < 0.5,
        )
        truth = generate(self.stage.folder / f"{table}.csv", recipe, rng.getrandbits(32))
        return Job(table, truth, rng.choice([50, 200, 1000]))

    def load(self, job: Job) -> str:
        """Returns the manifest, once its import is complete."""
        command = ["import", str(job.truth.path), "--table", job.table]
        command += ["--set", f"chunk_size={job.chunk_size}"]
        while True:
            report = json.loads(self.stage.run(*command, "--timeout", 600, statuses=(0, 1, 3)))
            if report["status"] == "COMPLETED":
                self.stage.check(report, job.truth, job.table)
                return str(report["manifest_id"])
            # Five deaths running are the one good reason for it to end otherwise.
            require("workers in a row" in report["failure"], f"{job.table} failed: {report['failure']}")
            command = ["restart", report["manifest_id"]]

    def check(self, job: Job, manifest: str) -> None:
        rejected = set(job.truth.rejected_lines)
        with job.truth.path.open(newline="", encoding="utf-8") as file:
            good = [
                (line, row["payment_id"], row["amount"])
                for line, row in enumerate(csv.DictReader(file), start=2)
                if line not in rejected
            ]
        in_table = self.stage.sql(f"select payment_id, amount from {job.table}").splitlines()
        require(
            sorted(in_table) == sorted(f"{key}|{amount}" for _, key, amount in good),
            f"{job.table} has lost, doubled or changed a row",
        )
        accepted = [
            (int(record["line"]), record["amount"])
            for record in self.stage.json_lines("ids", manifest, "accepted")
        ]
        require(
            accepted == [(line, amount) for line, _, amount in good],
            f"the receipts of manifest {manifest} are not its good rows",
        )
        quarantined = [int(record["line"]) for record in self.stage.json_lines("rejections", manifest)]
        require(
            quarantined == job.truth.rejected_lines,
            f"the quarantine of manifest {manifest} is not its bad rows, once each",
        )
        logged = self.stage.sql(
            f"""
            select sum((detail ->> 'written')::int), sum((detail ->> 'skipped')::int) from lazaret.audit_event
            where manifest_id = {manifest} and action = 'chunk_committed'"""
        )
        require(logged == f"{len(good)}|{len(rejected)}", f"the log of manifest {manifest} counts {logged}")
        job.truth.path.unlink()

    def finish(self, job: Job) -> None:
        self.check(job, self.load(job))

    def keep_importing(self) -> None:
        try:
            while not self.is_over.is_set():
                self.finish(self.prepare())
        finally:
            self.is_over.set()

    def is_importing(self, replica: Server) -> bool:
        if replica.process.poll() is not None:
            raise AssertionError("a replica ended by itself:\n" + replica.log.read_text()[-2000:])
        return bool(self.stage.sql(f"select 1 from lazaret.lease where holder ~ ':{replica.process.pid}:'"))

    def keep_killing(self, replica: Server, kills: int) -> None:
        rng = random.Random(f"{self.seed}/{replica.data.name}")
        for _ in range(kills):
            while not self.is_importing(replica):
                if self.is_over.wait(0.05):
                    return
            time.sleep(rng.uniform(0, MAX_SECONDS_TO_LIVE))
            replica.kill()
            replica.start()

    def check_log(self) -> None:
        self.stage.run("audit", "checkpoint", statuses=[0])
        faults = self.stage.sql(
            """
            select (select count(*) from lazaret.audit_event e
                    where (select count(*) from lazaret.audit_leaf where event_id = e.id) <> 1),
                   (select count(*) from lazaret.audit_leaf) - (select count(*) from lazaret.audit_event),
                   (select max(leaf) + 1 - count(*) from lazaret.audit_leaf)"""
        )
        require(faults == "0|0|0", f"events without one leaf, leaves with no event, and gaps: {faults}")
        self.stage.run("audit", "verify", statuses=[0])

    def summary(self) -> str:
        imports, rows, rejected, lost, events = self.stage.sql(
            """
            select count(distinct job_id), sum(read_count), sum(skip_count),
                   (select count(*) from lazaret.job_execution where failure like 'WorkerLost%'),
                   (select count(*) from lazaret.audit_leaf)
            from lazaret.step_execution"""
        ).split("|")
        return (
            f"{imports} imports of {int(rows):,} rows, {int(rejected):,} of them rejected. "
            f"{lost} executions lost their worker. Each of {int(events):,} events has one leaf."
        )


def wait_for(futures: list["Future[None]"]) -> None:
    for future in futures:
        future.result()


def run_kills(soak: Soak, kills: int) -> None:
    replicas = [soak.stage.add_replica(["--lease-seconds", "1", "--workers", "1"]) for _ in range(2)]
    with ThreadPoolExecutor(IMPORTS_IN_FLIGHT + len(replicas)) as pool:
        importers = [pool.submit(soak.keep_importing) for _ in range(IMPORTS_IN_FLIGHT)]
        try:
            wait_for(
                [
                    pool.submit(soak.keep_killing, replica, share)
                    for replica, share in zip(replicas, (kills // 2, kills - kills // 2))
                ]
            )
        finally:
            soak.is_over.set()
        wait_for(importers)


def run_crowd(soak: Soak, imports: int) -> None:
    jobs = [soak.prepare() for _ in range(imports)]
    options = ["--lease-seconds", "2", "--workers", str((imports + 1) // 2)]
    replicas = [soak.stage.add_replica(options) for _ in range(2)]
    with ThreadPoolExecutor(imports + len(replicas)) as pool:
        killers = [pool.submit(soak.keep_killing, replica, KILLS_IN_A_CROWD) for replica in replicas]
        try:
            wait_for([pool.submit(soak.finish, job) for job in jobs])
        finally:
            soak.is_over.set()
        wait_for(killers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("mode", choices=["kills", "crowd"], nargs="?", default="kills")
    parser.add_argument("--kills", type=int, default=500)
    parser.add_argument("--imports", type=int, default=20, help="in a crowd")
    parser.add_argument("--seed", type=int, default=1, help="for the files and the delays before kills")
    options = parser.parse_args()

    # The first server has the database and takes the commands. It runs no import and is never killed.
    with Stage(["--workers", "0"]) as stage:
        soak = Soak(stage, options.seed)
        if options.mode == "kills":
            run_kills(soak, options.kills)
        else:
            run_crowd(soak, options.imports)
        soak.check_log()
        print(soak.summary())
        print("No row was lost, doubled or quarantined twice, and the audit log verifies.")


if __name__ == "__main__":
    main()

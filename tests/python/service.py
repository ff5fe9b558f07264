"""One real lazaretd for all the tests, and a table for each."""

import atexit
import functools
import os
import subprocess
import sys
import unittest
from pathlib import Path

import lazaret
from stage import Stage

SOURCE = Path(__file__).resolve().parents[2]

# Lines 3 and 5 have an account that does not exist, and line 4 an amount that is not one.
PAYMENTS = """\
id,paid_on,account,amount,currency
A,2026-01-05,4000,0.10,EUR
B,2026-01-06,400O,90071992547409.93,EUR
C,2026-01-07,4000,12x.50,EUR
D,2026-01-08,9999,-7.25,GBP
E,2026-01-09,4100,0.20,EUR
"""


@functools.cache
def shared_stage() -> Stage:
    stage = Stage(["--lease-seconds", "1"])
    atexit.register(stage.__exit__)
    stage.sql("create table accounts (id text primary key); insert into accounts values ('4000'), ('4100')")
    return stage


class ServiceTest(unittest.TestCase):
    def setUp(self):
        self.stage = shared_stage()
        self.table = self._testMethodName[5:55]
        self.stage.sql(
            f"""create table {self.table} (id text primary key, paid_on date not null,
                account text references accounts, amount numeric(18, 2) not null, currency text)"""
        )
        self.client = self.connect()

    def connect(self, server=None, token=None, **options):
        client = lazaret.Client(server or self.stage.server.address, token or self.stage.token, **options)
        return self.enterContext(client)

    def new_token(self, role):
        return self.stage.json("user", "add", f"{role}_{self.table[:30]}", "--role", role)["token"]

    def write(self, text=PAYMENTS, suffix=".csv"):
        path = self.stage.folder / (self.table + suffix)
        path.write_text(text, encoding="utf-8")
        return path

    def load(self, text=PAYMENTS, **options):
        return self.client.import_file(self.write(text), table=self.table, **options)

    def rows(self):
        return self.stage.sql(f"select id, account, amount from {self.table} order by id").splitlines()

    def lines(self, manifest, **filters):
        return [rejection.line for rejection in self.client.rejections(manifest, **filters)]

    def approve_all(self, manifest):
        self.stage.run("approve", manifest, "--all", "--yes", token=self.new_token("approver"))

    def run_python(self, *arguments):
        settings = {"LAZARET_SERVER": self.stage.server.address, "LAZARET_TOKEN": self.stage.token}
        return subprocess.run(
            [sys.executable, *arguments],
            cwd=SOURCE,
            env=os.environ | settings,
            capture_output=True,
            text=True,
        )

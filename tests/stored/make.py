#!/usr/bin/env python3
"""Makes a stored database: the example, and every other kind of record, as this build writes them.

Run it at a release that changes the schema. It writes the folder tests/stored/schema-N, and
tests/integration/stored_database_test.cc then opens that folder with each later build. Never make a
released one again: its age is the point. The key in it signs nothing but this example.
"""

import gzip
import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import threading
import time
import urllib.request
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("LAZARET_BIN", ROOT / "build/bin"))
HEADER = "Payment ID,Date,Supplier,Amount,Currency,Reference\n"

FEBRUARY = """\
P-2001,13/02/2026,Alder Paper Mill,100.00,GBP,Accepted
P-2002,14/02/2026,Alder Paper Mill,20.00,GBP,VOID
P-2003,31/02/2026,Alder Paper Mill,3.00,GBP,Stays open
P-2004,16/02/2026,Alder Paper Mill,four,GBP,Stays proposed
P-2005,17/02/2026,,5.00,GBP,Stays approved
P-1001,18/02/2026,Alder Paper Mill,6.00,GBP,Written off
P-2007,19/02/2026,Alder Paper Mill,7.00,CHF,Read again
"""

BANK = """\
name = "bank"
table = "public.bank"
fields.day.type = "date"
fields.amount.type = "numeric(18,2)"
fields.note = { type = "text", optional = true }
"""

# What is empty in any database at rest.
AT_REST = {"audit_pending", "lease"}


class Receiver(BaseHTTPRequestHandler):
    """Answers a webhook with the status that its path names."""

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(int(self.path[1:]))
        self.end_headers()

    def log_message(self, *_: object) -> None:
        pass


def wait_until(holds: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 60
    while not holds():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.05)


class Site:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.data = folder / "data"
        self.tokens = {"admin": (self.data / "admin.token").read_text().strip()}

    def run(self, user: str, command: str, status: int = 0) -> str:
        done = subprocess.run(
            [BIN / "lazaret", "--json", *shlex.split(command)],
            env={"LAZARET_SERVER": self.line_of("address"), "LAZARET_TOKEN": self.tokens[user]},
            cwd=self.folder,
            capture_output=True,
            text=True,
        )
        if done.returncode != status:
            raise RuntimeError(f"{command} exited {done.returncode}: {done.stderr}")
        return done.stdout

    def post(self, path: str, body: object) -> None:
        headers = {"Authorization": f"Bearer {self.tokens['admin']}", "Content-Type": "application/json"}
        request = urllib.request.Request(self.line_of("console") + path, json.dumps(body).encode(), headers)
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).close()

    def sql(self, query: str) -> str:
        command = [str(BIN / "lazaretd"), "sql", "--data", str(self.data), "-qAtXc", query]
        return subprocess.check_output(command, text=True).strip()

    def line_of(self, name: str) -> str:
        return (self.data / name).read_text().strip()

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text)


def add_users_and_webhooks(site: Site, receiver_port: int) -> None:
    for user, roles in [
        ("clerk", "importer --role reviewer"),
        ("controller", "approver"),
        ("left", "auditor"),
    ]:
        site.tokens[user] = json.loads(site.run("admin", f"user add {user} --role {roles}"))["token"]
    site.run("admin", "user disable left")
    site.post("/session", {})
    for status in (200, 410, 503):  # delivered, failed and pending
        webhook = {"url": f"http://127.0.0.1:{receiver_port}/{status}", "events": ["manifest.signed_off"]}
        site.post("/lazaret.v1.Lazaret/AddWebhook", webhook)


def close_january(site: Site) -> None:
    """Manifest 1: the example, from import to sign-off."""
    for name in ("payments.toml", "payments.csv"):
        shutil.copy(ROOT / "examples" / name, site.folder)
    site.run("admin", "define payments.toml --create-table")
    site.run("clerk", "import payments.csv --as payments", 3)
    site.run("clerk", "correct 1 --line 8 --set paid_on=2026-01-31 --reason typo")
    site.run("controller", "decline 1 --line 8 --reason 'the 13th'")
    site.run("clerk", "correct 1 --line 8 --set paid_on=2026-01-13 --reason typo")
    site.run("clerk", "correct 1 --line 11 --set amount=4800.00 --reason typo")
    site.run("clerk", "write-off 1 --line 13 --reason duplicate")
    site.run("controller", "approve 1 --all --yes")
    site.run("clerk", "reprocess 1")
    site.run("controller", "sign-off 1")


def leave_february_open(site: Site) -> None:
    """Manifest 2: a filtered record, a control, and a rejection in each state."""
    definition = (site.folder / "payments.toml").read_text()
    definition += '\n[[filters]]\nfield = "reference"\nequals = "VOID"\n'
    site.write("payments.toml", definition)
    site.run("admin", "define payments.toml")
    site.write("february.csv", HEADER + FEBRUARY)
    site.run("clerk", "import february.csv --as payments --expect-rows 7", 3)
    site.write("payments.toml", definition.replace('"USD"', '"USD", "CHF"'))
    site.run("admin", "define payments.toml")
    site.run("clerk", "correct 2 --line 8 --reread --reason 'francs are allowed now'")
    site.run("clerk", "write-off 2 --line 7 --reason 'paid in January'")
    site.run("controller", "approve 2 --all --yes")
    site.run("clerk", "reprocess 2", 3)
    site.run("clerk", "correct 2 --line 6 --set supplier=Alder --reason invoice")
    site.run("controller", "approve 2 --all --yes")
    site.run("clerk", "correct 2 --line 5 --set amount=4.00 --reason invoice")
    site.run("clerk", "comment 2 --line 4 --text 'asked the bank'")
    site.run("clerk", "assign 2 --line 4 --to clerk")


def end_imports_in_every_way(site: Site) -> None:
    """Manifests 3 to 6: reversed, proposed for reversal, failed part of the way, and abandoned."""
    for manifest in (3, 4):
        site.write("march.csv", HEADER + f"P-{manifest}001,13/03/2026,Alder,30.00,GBP,\nTotal,,,30.00,GBP,\n")
        site.run("clerk", "import march.csv --as payments")
        site.run("clerk", f"reverse {manifest} --reason 'wrong file'")
    site.run("controller", "approve 3 --reversal --yes")
    site.run("controller", "decline 4 --reversal --reason 'look again'")
    site.run("clerk", "reverse 4 --reason 'still the wrong file'")
    for manifest in (5, 6):
        rows = [
            f"P-{manifest}00{n},13/04/2026,Alder,{n}.00,{'XXX' if n == 2 else 'GBP'},\n" for n in (1, 2, 3)
        ]
        site.write("april.csv", HEADER + "".join(rows))
        site.run("clerk", "import april.csv --as payments --set chunk_size=1 --set skip_limit=0", 1)
    site.run("clerk", "abandon 6 --reason 'sent by mistake'")


def overlap_two_statements(site: Site) -> None:
    """Manifests 7 and 8: no key, so fingerprints. The second, in gzip, lacks a column and repeats a row."""
    site.write("bank.toml", BANK)
    site.run("admin", "define bank.toml --create-table")
    site.write("week1.csv", "day,amount,note\n2026-05-01,1.10,a\n2026-05-02,2.20,b\n")
    site.run("clerk", "import week1.csv --as bank")
    (site.folder / "week2.csv.gz").write_bytes(
        gzip.compress(b"day,amount\n2026-05-02,2.20\n2026-05-03,3.30\n")
    )
    site.run("clerk", "import week2.csv.gz --as bank", 3)


def check_that_every_table_is_used(site: Site) -> None:
    for table in (
        set(site.sql("select tablename from pg_tables where schemaname = 'lazaret'").split()) - AT_REST
    ):
        if site.sql(f"select count(*) from lazaret.{table}") == "0":
            raise RuntimeError(f"lazaret.{table} is empty: have this script put something in it")


def record_answers(site: Site) -> str:
    """One line for each command: its arguments, and what it printed."""
    commands = ["definitions", "report 1 --signed-off", "show 1 --line 8", "trace P-1001"]
    commands += ["audit list --manifest 1", "ids 2 filtered", "ids 5 unprocessed", "ids 1 not-data"]
    commands += [f"report {manifest}" for manifest in range(1, 9)]
    commands += [f"{listing} {manifest}" for listing in ("rejections", "causes") for manifest in (2, 8)]
    commands += [f"ids {manifest} accepted" for manifest in (1, 2, 8)]
    lines = []
    for command in commands:
        printed = [json.loads(line) for line in site.run("admin", command).splitlines()]
        lines.append(
            json.dumps({"command": command.split(), "printed": printed}, separators=(",", ":")) + "\n"
        )
    return "".join(lines)


def dump(site: Site) -> str:
    """As plain SQL that any owner can load, on any PostgreSQL from 15 on."""
    programs = site.sql("select setting from pg_config where name = 'BINDIR'")
    command = [f"{programs}/pg_dump", "--no-owner", "--no-privileges", "--username=postgres", "lazaret"]
    text = subprocess.check_output([*command, f"--host={site.data}/postgres"], text=True)
    text = re.sub(r"^(--( .*)?|\\(un)?restrict .*|SET transaction_timeout.*)\n", "", text, flags=re.MULTILINE)
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"


def store(site: Site) -> Path:
    wait_until(
        lambda: site.sql("select count(*) from lazaret.delivery where attempts = 0 or claimed_until > now()")
        == "0"
    )
    # Its receiver ends with this script, so it must never come due.
    site.sql("update lazaret.delivery set due_at = '2999-01-01' where state = 'PENDING'")
    # The server sweeps these after a week, so one is enough.
    site.sql("delete from lazaret.request where created_at > (select min(created_at) from lazaret.request)")
    check_that_every_table_is_used(site)
    answers = record_answers(site)
    checkpoint = json.loads(site.run("admin", "audit checkpoint"))["note"]
    folder = Path(__file__).parent / f"schema-{site.sql('select max(version) from lazaret.migration')}"
    folder.mkdir(exist_ok=True)
    (folder / "answers.jsonl").write_text(answers)
    (folder / "checkpoint").write_text(checkpoint)
    (folder / "signing.key").write_text(site.line_of("signing.key") + "\n")
    (folder / "database.sql").write_text(dump(site))
    return folder


def main() -> None:
    with tempfile.TemporaryDirectory() as name, HTTPServer(("127.0.0.1", 0), Receiver) as receiver:
        threading.Thread(target=receiver.serve_forever, daemon=True).start()
        folder = Path(name)
        flags = ["--data", f"{folder}/data", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"]
        with subprocess.Popen([BIN / "lazaretd", *flags, "--log-level", "error"]) as server:
            try:
                wait_until((folder / "data/address").exists)
                site = Site(folder)
                add_users_and_webhooks(site, receiver.server_port)
                close_january(site)
                leave_february_open(site)
                end_imports_in_every_way(site)
                overlap_two_statements(site)
                print(store(site))
            finally:
                server.terminate()


if __name__ == "__main__":
    main()

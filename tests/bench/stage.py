"""Real servers and a real database, for the benchmark, the soak and the Python client's tests."""

import json
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, Optional
from urllib.parse import urlsplit

from payments import Truth

BIN = Path(os.environ.get("LAZARET_BIN", Path(__file__).resolve().parents[2] / "build/bin"))


def require(holds: bool, what: str) -> None:
    if not holds:
        raise AssertionError(what)


class Server:
    """One lazaretd on free ports of loopback, which it keeps across restarts."""

    def __init__(self, data: Path, flags: Sequence[str]) -> None:
        self.data = data
        self.flags = list(flags)
        self.log = data.with_suffix(".log")
        self.address = self.http_address = "127.0.0.1:0"
        self.start()

    def start(self) -> None:
        address_file = self.data / "address"
        address_file.unlink(missing_ok=True)
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [
                    str(BIN / "lazaretd"),
                    "--data",
                    str(self.data),
                    "--listen",
                    self.address,
                    "--http",
                    self.http_address,
                    *self.flags,
                ],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        while not address_file.exists():
            if self.process.poll() is not None:
                raise RuntimeError("lazaretd did not start:\n" + self.log.read_text()[-2000:])
            time.sleep(0.01)
        self.address = address_file.read_text().strip()
        self.http_address = urlsplit((self.data / "console").read_text().strip()).netloc

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()

    @contextmanager
    def restarted_with(self, *flags: str) -> Iterator[None]:
        usual = self.flags
        try:
            self._restart([*usual, *flags])
            yield
        finally:
            self._restart(usual)

    def _restart(self, flags: list[str]) -> None:
        self.stop()
        self.flags = flags
        self.start()

    def reset_peak_memory(self) -> None:
        Path(f"/proc/{self.process.pid}/clear_refs").write_text("5")

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


class Stage:
    """A folder with a first server in it, on its embedded cluster or else on `database`.

    The folder is temporary, unless one is given.
    """

    def __init__(
        self, flags: Sequence[str] = (), database: Optional[str] = None, folder: Optional[Path] = None
    ) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="lazaret-")
        self.folder = (folder or Path(self._folder.name)).resolve()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.server = Server(self.folder / "first", [*flags, *(["--database", database] if database else [])])
        self.servers = [self.server]
        self.database = database or f"host={self.server.data / 'postgres'} user=lazaretd dbname=lazaret"
        self._maintenance_database = database or self.database.replace("user=lazaretd", "user=postgres")
        self.token = (self.server.data / "admin.token").read_text().strip()

    def __enter__(self) -> "Stage":
        return self

    def __exit__(self, *_: object) -> None:
        for server in reversed(self.servers):
            server.stop()
        self._folder.cleanup()

    def add_replica(self, flags: Sequence[str] = ()) -> Server:
        shared = ["--database", self.database, "--signing-key", str(self.server.data / "signing.key")]
        self.servers.append(Server(self.folder / f"replica{len(self.servers)}", [*shared, *flags]))
        return self.servers[-1]

    def psql(self, *arguments: str, stdin: Optional[Path] = None) -> str:
        with open(stdin or os.devnull, "rb") as source:
            return subprocess.run(
                ["psql", "-XqAt", "-v", "ON_ERROR_STOP=1", "-d", self.database, *arguments],
                stdin=source,
                env={**os.environ, "PGOPTIONS": "-c client_min_messages=error"},
                check=True,
                stdout=subprocess.PIPE,
                text=True,
            ).stdout.strip()

    def sql(self, statement: str) -> str:
        return self.psql("-c", statement)

    def maintain(self, statement: str) -> None:
        """As the embedded cluster's superuser. An external database has only the role that was given."""
        self.psql("-d", self._maintenance_database, "-c", statement)

    def start(
        self,
        *arguments: object,
        token: Optional[str] = None,
        under: Sequence[str] = (),
        messages: Optional[IO[bytes]] = None,
    ) -> "subprocess.Popen[bytes]":
        """Starts `lazaret --json ARGUMENTS`, with its output in a pipe. `under` is a command to run it."""
        environment = {
            **os.environ,
            "LAZARET_SERVER": self.server.address,
            "LAZARET_TOKEN": token or self.token,
        }
        return subprocess.Popen(
            [*under, str(BIN / "lazaret"), "--json", *map(str, arguments)],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=messages,
        )

    def run(self, *arguments: object, token: Optional[str] = None, statuses: Sequence[int] = (0, 3)) -> bytes:
        with tempfile.TemporaryFile() as messages:
            process = self.start(*arguments, token=token, messages=messages)
            output = process.communicate()[0]
            if process.returncode not in statuses:
                messages.seek(0)
                said = output[-2000:] + messages.read()
                raise RuntimeError(f"lazaret {arguments} exited {process.returncode}: {said!r}")
        return output

    def json(self, *arguments: object) -> Any:
        return json.loads(self.run(*arguments))

    def json_lines(self, *arguments: object) -> list[Any]:
        return [json.loads(line) for line in self.run(*arguments).splitlines()]

    def check(self, report: Any, truth: Truth, table: str = "payments") -> None:
        """Raises unless the report, the rejected lines and the table are what the generator made."""
        manifest = report["manifest_id"]
        rejected = list(map(int, re.findall(rb'"line":"(\d+)"', self.run("ids", manifest, "rejected"))))
        totals = {total.get("currency"): total["accepted"] for total in report["totals"]}
        require(
            (report["status"], int(report["counts"]["records"]), rejected)
            == ("COMPLETED", truth.rows, truth.rejected_lines)
            and truth.has_totals(totals),
            f"the import of {truth.path} is not the generator's truth: {report}",
        )
        self.check_table(truth, table)

    def check_table(self, truth: Truth, table: str = "payments") -> None:
        """`table` may go on with a WHERE clause."""
        lines = self.sql(f"select currency, sum(amount), count(*) from {table} group by 1").splitlines()
        rows = [line.split("|") for line in lines]
        require(
            ({currency: amount for currency, amount, _ in rows}, sum(int(count) for *_, count in rows))
            == (truth.accepted_totals, truth.rows - len(truth.rejected_lines)),
            f"{table} does not hold the good rows of {truth.path}: {lines}",
        )

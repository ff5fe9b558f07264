"""The same actions through the command line, gRPC and HTTP.

Each interface keeps the time for which it waited on Lazaret. That leaves out the benchmark's own parsing of
JSON, which in Python would take longer than most calls.
"""

import functools
import http.client
import json
import struct
import time
import uuid
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TypeVar, cast

import lazaret
from google.protobuf import json_format
from google.protobuf.message import Message
from lazaret.v1 import audit_pb2, manifest_pb2, rejection_pb2
from lazaret.v1.audit_pb2 import Verification
from lazaret.v1.manifest_pb2 import Report, TraceResponse
from lazaret.v1.rejection_pb2 import Effect, ExportRejectionsRequest, SubmitCorrectionsResponse
from stage import Stage, require

T = TypeVar("T")
M = TypeVar("M", bound=Message)

REASON = "benchmark"
MAX_IDLE_SECONDS = 20  # The server closes a connection after 30.


def parse(text: bytes, kind: type[M]) -> M:
    return json_format.Parse(text, kind())


class Interface(ABC):
    name: str

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._waited = 0.0

    def time(self, action: Callable[[], T]) -> tuple[float, T]:
        self._waited = 0
        outcome = action()
        return self._waited, outcome

    @contextmanager
    def waiting(self) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self._waited += time.perf_counter() - start

    @abstractmethod
    def import_file(self, path: Path, table: str, settings: Sequence[str] = ()) -> Report:
        """Returns once the import has ended."""

    @abstractmethod
    def correct(self, manifest: str, line: int, account: str) -> Effect:
        """Proposes another account for one record."""

    @abstractmethod
    def export(self, manifest: str, out: Path) -> None:
        """Writes the open rejections, in the format that `out` is named for."""

    @abstractmethod
    def submit(self, manifest: str, sheet: Path) -> SubmitCorrectionsResponse:
        """Proposes the edits in an export."""

    @abstractmethod
    def trace(self, key: str) -> TraceResponse:
        """Finds a key in every manifest."""

    @abstractmethod
    def verify(self) -> Verification:
        """Checks the log and all evidence."""


class Cli(Interface):
    name = "CLI"

    def run(self, *arguments: object, token: str | None = None) -> bytes:
        with self.waiting():
            return self.stage.run(*arguments, token=token)

    def import_file(self, path: Path, table: str, settings: Sequence[str] = ()) -> Report:
        return parse(self.run("import", path, "--table", table, *(f"--set={s}" for s in settings)), Report)

    def correct(self, manifest: str, line: int, account: str) -> Effect:
        change = ["--set", f"account={account}", "--reason", REASON]
        return parse(self.run("correct", manifest, "--line", line, *change), Effect)

    def export(self, manifest: str, out: Path) -> None:
        self.run("export", manifest, "--out", out)

    def submit(self, manifest: str, sheet: Path) -> SubmitCorrectionsResponse:
        return parse(self.run("submit", manifest, sheet, "--reason", REASON), SubmitCorrectionsResponse)

    def trace(self, key: str) -> TraceResponse:
        return parse(self.run("trace", key), TraceResponse)

    def verify(self) -> Verification:
        return parse(self.run("audit", "verify"), Verification)


class Api(Interface):
    """What gRPC and HTTP share. Each change has a request id, as a careful client's would."""

    @abstractmethod
    def call(self, name: str, request: Message, kind: type[M]) -> M:
        """A call with one answer."""

    @abstractmethod
    def stream(self, name: str, request: Message, kind: type[M]) -> list[M]:
        """A call with many."""

    @abstractmethod
    def upload(self, path: Path) -> str:
        """Returns the upload's id."""

    def correct(self, manifest: str, line: int, account: str) -> Effect:
        request = rejection_pb2.ProposeRequest(
            request_id=uuid.uuid4().hex,
            manifest_id=manifest,
            selection=rejection_pb2.Selection(filter=rejection_pb2.RejectionFilter(lines=[line])),
            changes=[rejection_pb2.Change(kind=rejection_pb2.Change.SET, field="account", value=account)],
            reason=REASON,
        )
        return self.call("Propose", request, Effect)

    def export(self, manifest: str, out: Path) -> None:
        kind = ExportRejectionsRequest.CSV if out.suffix == ".csv" else ExportRejectionsRequest.XLSX
        request = ExportRejectionsRequest(manifest_id=manifest, format=kind)
        parts = self.stream("ExportRejections", request, manifest_pb2.FilePart)
        out.write_bytes(b"".join(part.data for part in parts))

    def submit(self, manifest: str, sheet: Path) -> SubmitCorrectionsResponse:
        request = rejection_pb2.SubmitSpreadsheetRequest(
            request_id=uuid.uuid4().hex, manifest_id=manifest, upload_id=self.upload(sheet), reason=REASON
        )
        return self.call("SubmitSpreadsheet", request, SubmitCorrectionsResponse)

    def trace(self, key: str) -> TraceResponse:
        return self.call("Trace", manifest_pb2.TraceRequest(key=key), TraceResponse)

    def verify(self) -> Verification:
        return self.call("Verify", audit_pb2.VerifyRequest(), Verification)


class Grpc(Api):
    """Through the Python client."""

    name = "gRPC"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.client = lazaret.Client(stage.server.address, stage.token)

    def call(self, name: str, request: Message, kind: type[M]) -> M:
        with self.waiting():
            return self.client.call(name, request, kind)

    def stream(self, name: str, request: Message, kind: type[M]) -> list[M]:
        with self.waiting():
            return list(self.client.stream(name, request, kind))

    def upload(self, path: Path) -> str:
        with self.waiting():
            return self.client.upload(path)

    def import_file(self, path: Path, table: str, settings: Sequence[str] = ()) -> Report:
        with self.waiting():
            return self.client.import_file(path, table=table, settings=settings).message


class Http(Api):
    """In JSON, on a connection that is kept alive."""

    name = "HTTP"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.connection = http.client.HTTPConnection(stage.server.http_address, blocksize=1 << 20)
        self._used_at = 0.0
        # A page that comes again is not parsed again, which would take a core from the import beside it.
        self._parse: Callable[..., Any] = functools.lru_cache(maxsize=64)(parse)

    def _post(self, path: str, body: bytes | BinaryIO, headers: dict[str, str]) -> bytes:
        if time.monotonic() - self._used_at > MAX_IDLE_SECONDS:
            self.connection.close()
        with self.waiting():
            self.connection.request(
                "POST", path, body, headers | {"Authorization": f"Bearer {self.stage.token}"}
            )
            response = self.connection.getresponse()
            content = response.read()
        self._used_at = time.monotonic()
        require(response.status == 200, f"{path} answered {response.status}: {content[:2000]!r}")
        return content

    def call(self, name: str, request: Message, kind: type[M]) -> M:
        body = json_format.MessageToJson(request).encode()
        content = self._post(f"/lazaret.v1.Lazaret/{name}", body, {"Content-Type": "application/json"})
        return cast(M, self._parse(content, kind))

    def stream(self, name: str, request: Message, kind: type[M]) -> list[M]:
        envelope = struct.Struct(">BI")  # flags, and the length of what follows
        body = json_format.MessageToJson(request).encode()
        headers = {"Content-Type": "application/connect+json"}
        content = self._post(f"/lazaret.v1.Lazaret/{name}", envelope.pack(0, len(body)) + body, headers)
        messages = []
        end = 0
        while end < len(content):
            start = end + envelope.size
            end = start + envelope.unpack_from(content, end)[1]
            messages.append(content[start:end])
        require("error" not in json.loads(messages[-1]), f"{name} failed: {messages[-1]!r}")
        return [parse(message, kind) for message in messages[:-1]]

    def upload(self, path: Path) -> str:
        with path.open("rb") as file:
            answer = self._post(
                f"/upload?name={path.name}", file, {"Content-Length": str(path.stat().st_size)}
            )
        return parse(answer, manifest_pb2.UploadResponse).upload_id

    def import_file(self, path: Path, table: str, settings: Sequence[str] = ()) -> Report:
        request = manifest_pb2.ImportRequest(
            request_id=uuid.uuid4().hex, upload_id=self.upload(path), table=table, settings=settings
        )
        manifest = self.call("Import", request, Report).manifest_id
        self.stream(
            "WatchManifest", manifest_pb2.WatchManifestRequest(manifest_id=manifest), manifest_pb2.Progress
        )
        return self.call("GetReport", manifest_pb2.GetReportRequest(manifest_id=manifest), Report)

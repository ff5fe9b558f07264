"""The calls that an integration needs, and a way to make any other."""

import contextlib
import copy
import os
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence

from google.protobuf.message import Message

from lazaret.connection import Connection, FilePath, Response, Tls, deadline_after, is_loopback, seconds_until
from lazaret.corrections import Correction, CorrectionResult, in_batches
from lazaret.errors import Error, InvalidRequest, Unavailable
from lazaret.rejection import Rejection, State
from lazaret.report import Report
from lazaret.upload import upload
from lazaret.v1 import lazaret_pb2, manifest_pb2, rejection_pb2
from lazaret.v1.manifest_pb2 import Control
from lazaret.values import Amount, to_text

_MAX_REQUEST_BYTES = 4 << 20
_PAGE_SIZE = 1000


def _setting(name: str) -> str:
    return os.environ.get(name, "").strip()


def _tls_from_environment(server: str) -> Tls | None:
    ca, certificate, key = (_setting(name) for name in ("LAZARET_CA", "LAZARET_CERT", "LAZARET_KEY"))
    return None if is_loopback(server) and not ca else Tls(ca, certificate, key)


class Client:
    """One user's connection to a server. Threads may share it.

    The constructor raises at once if the server is away or the token is wrong. From then on, a call that
    gets no answer is repeated for `patience` seconds under one request id, so that it takes effect once.
    `timeout` bounds each call with its repeats. TLS is used unless the server is on loopback and no `tls` is
    given. The defaults are LAZARET_SERVER, LAZARET_TOKEN, LAZARET_CA, LAZARET_CERT and LAZARET_KEY.
    """

    def __init__(
        self,
        server: str | None = None,
        token: str | None = None,
        *,
        tls: Tls | None = None,
        timeout: float | None = None,
        patience: float = 60,
    ) -> None:
        self._timeout = timeout
        server = server or _setting("LAZARET_SERVER") or "127.0.0.1:7470"
        self._connection = Connection(
            server,
            _setting("LAZARET_TOKEN") if token is None else token.strip(),
            tls or _tls_from_environment(server),
            patience,
        )
        try:
            identity = self._connection.ask(
                "WhoAmI", lazaret_pb2.WhoAmIRequest(), lazaret_pb2.Identity, timeout
            )
        except Error:
            self.close()
            raise
        self.user = identity.user

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def import_file(
        self,
        path: FilePath,
        definition: str | None = None,
        *,
        table: str | None = None,
        settings: Sequence[str] = (),
        expect_rows: int | None = None,
        expect_totals: Mapping[str, Amount] | None = None,
        dry_run: bool = False,
        wait: bool = True,
    ) -> Report:
        """Loads a file as a definition says, or into a table that has none.

        Each setting is KEY=VALUE. `expect_totals` is by currency, or under "" for all together. An import
        that fails or leaves rejections raises nothing: the report's status and outcome say so.
        """
        if (definition is None) == (table is None):
            raise ValueError("Say where the file goes: a definition, or a table.")
        request = manifest_pb2.ImportRequest(settings=settings, dry_run=dry_run)
        if definition is not None:
            request.definition = definition
        if table is not None:
            request.table = table
        if expect_rows is not None:
            request.controls.add(kind=Control.ROWS, expected=to_text(expect_rows))
        for currency, amount in (expect_totals or {}).items():
            request.controls.add(kind=Control.TOTAL, currency=currency, expected=to_text(amount))
        request.upload_id = self.upload(path)

        admitted = self.call("Import", request, manifest_pb2.Report)
        if dry_run or not wait:
            return Report.of(admitted)
        ended = self.wait(admitted.manifest_id).message
        ended.already_imported = admitted.already_imported
        return Report.of(ended)

    def wait(self, manifest_id: str, timeout: float | None = None) -> Report:
        """The report, once the import is not running. Only this `timeout` bounds the wait."""
        request = manifest_pb2.WatchManifestRequest(manifest_id=manifest_id)
        deadline = deadline_after(timeout)

        def watch(seconds: float | None) -> None:
            progress = self._connection.receive("WatchManifest", request, manifest_pb2.Progress, seconds)
            next(progress, None)
            # The server is there, so losing it from here on is a new absence, with patience of its own.
            with contextlib.suppress(Unavailable):
                for _ in progress:
                    pass

        def get_report(seconds: float | None) -> manifest_pb2.Report:
            question = manifest_pb2.GetReportRequest(manifest_id=manifest_id)
            return self._connection.ask("GetReport", question, manifest_pb2.Report, seconds)

        while True:
            self._connection.persist(watch, seconds_until(deadline))
            report = Report.of(self._connection.persist(get_report, seconds_until(deadline)))
            if not report.status.is_running:
                return report

    def report(self, manifest_id: str, *, check_target: bool = False) -> Report:
        request = manifest_pb2.GetReportRequest(manifest_id=manifest_id, check_target=check_target)
        return Report.of(self.call("GetReport", request, manifest_pb2.Report))

    def rejections(
        self,
        manifest_id: str,
        *,
        states: Iterable[State] = (),
        code: str = "",
        field: str = "",
        where: Mapping[str, str] | None = None,
    ) -> Iterator[Rejection]:
        """In file order, by pages. `code` and `field` are a problem's, and `where` the file's text."""
        request = rejection_pb2.ListRejectionsRequest(
            manifest_id=manifest_id,
            filter=rejection_pb2.RejectionFilter(states=[s.value for s in states], code=code, field=field),
            with_fields=True,
            page_size=_PAGE_SIZE,
        )
        for name, value in (where or {}).items():
            request.filter.where.add(field=name, value=value)
        while True:
            page = self.call("ListRejections", request, rejection_pb2.ListRejectionsResponse)
            yield from map(Rejection.of, page.rejections)
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    def submit_corrections(
        self,
        manifest_id: str,
        corrections: Iterable[Correction],
        reason: str,
        *,
        validate_only: bool = False,
        request_id: str = "",
    ) -> list[CorrectionResult]:
        """Proposes any number of corrections. Each stands or falls alone, and has a result, in order.

        All are converted before any is sent. With a `request_id` of your own, a later call with the same
        corrections, even from another process, gets the same results and proposes nothing twice.
        """
        results: list[CorrectionResult] = []
        for number, batch in enumerate(list(in_batches(corrections))):
            request = rejection_pb2.SubmitCorrectionsRequest(
                request_id=request_id and f"{request_id}/{number}",
                manifest_id=manifest_id,
                corrections=batch,
                reason=reason,
                validate_only=validate_only,
            )
            results += self.call(
                "SubmitCorrections", request, rejection_pb2.SubmitCorrectionsResponse
            ).results
        return results

    def reprocess(self, manifest_id: str) -> Report:
        """Loads the corrections that a second person has approved."""
        request = manifest_pb2.ManifestRequest(manifest_id=manifest_id)
        return Report.of(self.call("Reprocess", request, manifest_pb2.Report))

    def upload(self, path: FilePath) -> str:
        """Stores a file, and returns the `upload_id` that Import, Draft and SubmitSpreadsheet take."""
        return upload(self._connection, path, self._timeout)

    def call(self, name: str, request: Message, kind: type[Response]) -> Response:
        """Makes any call of lazaret.proto that has one answer. An empty `request_id` gets a new one."""
        if getattr(request, "request_id", None) == "":
            request = copy.deepcopy(request)
            setattr(request, "request_id", uuid.uuid4().hex)
        if request.ByteSize() > _MAX_REQUEST_BYTES:
            raise InvalidRequest("A request may be at most 4 MiB.", "INVALID_REQUEST")
        return self._connection.persist(
            lambda seconds: self._connection.ask(name, request, kind, seconds), self._timeout
        )

    def stream(self, name: str, request: Message, kind: type[Response]) -> Iterator[Response]:
        """Makes any call that streams its answer. It is not repeated, as that would repeat what it gave."""
        return self._connection.receive(name, request, kind, self._timeout)

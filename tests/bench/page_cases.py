"""How soon each kind of page comes from a large backlog, while the server is idle and during an import."""

import bisect
import itertools
import math
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from backlog import Backlog, backlog_of, manifest_pages
from google.protobuf.message import Message
from interfaces import Api
from lazaret.v1.manifest_pb2 import (
    GetReportRequest,
    ListManifestsRequest,
    ListManifestsResponse,
    ManifestFilter,
    Report,
)
from lazaret.v1.rejection_pb2 import (
    FieldValue,
    ListCausesRequest,
    ListCausesResponse,
    ListRejectionsRequest,
    ListRejectionsResponse,
    Rejection,
    RejectionFilter,
)
from measuring import Bench
from payments import schema
from results import Table
from stage import require

CALLS_PER_RUN = 8
# A slow page gets fewer calls, once they have taken this long. Below 20, the percentile is the slowest.
MAX_SECONDS_PER_RUN = 0.3
REJECTIONS_PER_PAGE = 100
MANIFESTS_PER_PAGE = 50


@dataclass(eq=False)
class Page:
    what: str
    call: str
    request: Message
    kind: type[Message]
    is_right: Callable[[Any], bool]


def rejection_pages(bench: Bench, backlog: Backlog) -> list[Page]:
    def page(what: str, lines: list[int], may_be_short: bool = False, **request: Any) -> Page:
        def is_right(answer: ListRejectionsResponse) -> bool:
            found = [rejection.line for rejection in answer.rejections]
            is_cut_short = may_be_short and found and answer.next_page_token
            return found == lines[: len(found) if is_cut_short else REJECTIONS_PER_PAGE]

        message = ListRejectionsRequest(manifest_id=backlog.manifest, with_fields=True, **request)
        return Page(f"Rejections: {what}", "ListRejections", message, ListRejectionsResponse, is_right)

    def by_code(what: str, code: str) -> Page:
        lines = [line for line, problem in zip(backlog.lines, backlog.problems) if problem == code]
        return page(what, lines, filter=RejectionFilter(code=code))

    depth = len(backlog.lines) * 9 // 10
    before = ListRejectionsRequest(manifest_id=backlog.manifest, skip=depth - 1, page_size=1)
    token = bench.grpc.call("ListRejections", before, ListRejectionsResponse).next_page_token
    on_account = RejectionFilter(where=[FieldValue(field="account", value=backlog.account)])
    return [
        page("the first page", backlog.lines),
        page("a deep page, by token", backlog.lines[depth:], page_token=token),
        page("a deep page, by jumping", backlog.lines[depth:], skip=depth),
        by_code("a common code", "INVALID_DATE"),
        by_code("a rare code", "FOREIGN_KEY"),
        page("a rare state", backlog.proposed, filter=RejectionFilter(states=[Rejection.PROPOSED])),
        page("a field's value", backlog.on_account, may_be_short=True, filter=on_account),
    ]


def summary_pages(backlog: Backlog) -> list[Page]:
    codes = Counter(backlog.problems)

    def has_our_causes(answer: ListCausesResponse | Report) -> bool:
        return sum((Counter({cause.code: cause.records}) for cause in answer.causes), Counter[str]()) == codes

    def has_all_causes(answer: ListCausesResponse) -> bool:
        """Other cases may have left rejections too."""
        return sum(cause.records for cause in answer.causes) >= len(backlog.lines) + backlog.small_rejections

    def is_our_report(report: Report) -> bool:
        counts = (report.counts.rejected, report.counts.proposed)
        return counts == (len(backlog.lines), len(backlog.proposed)) and has_our_causes(report)

    ours = ListCausesRequest(manifest_id=backlog.manifest)
    return [
        Page("Causes: of the large manifest", "ListCauses", ours, ListCausesResponse, has_our_causes),
        Page(
            "Causes: of all manifests", "ListCauses", ListCausesRequest(), ListCausesResponse, has_all_causes
        ),
        Page(
            "The report", "GetReport", GetReportRequest(manifest_id=backlog.manifest), Report, is_our_report
        ),
    ]


def list_pages(bench: Bench, backlog: Backlog) -> list[Page]:
    def is_right(answer: ListManifestsResponse) -> bool:
        """A full page, newest first, that skips none of the backlog's manifests. Imports add others."""
        ids = [int(manifest.manifest_id) for manifest in answer.manifests]
        known = backlog.small_manifests
        between = known[bisect.bisect_left(known, ids[-1]) : bisect.bisect_right(known, ids[0])]
        is_full = len(ids) == MANIFESTS_PER_PAGE or not answer.next_page_token
        return is_full and ids == sorted(set(ids), reverse=True) and set(between) <= set(ids)

    tokens = ["", *(page.next_page_token for page in manifest_pages(bench))][:-1]
    requests = {
        "the first page": ListManifestsRequest(),
        "a deep page": ListManifestsRequest(page_token=tokens[len(tokens) * 9 // 10]),
        "those not closed": ListManifestsRequest(filter=ManifestFilter(unclosed=True)),
    }
    return [
        Page(f"Manifests: {what}", "ListManifests", request, ListManifestsResponse, is_right)
        for what, request in requests.items()
    ]


def measure(
    bench: Bench, table: Table, aim: float, pages: list[Page], spell: Callable[[], int | None]
) -> None:
    """Asks for the pages in rotation, during spells that `spell` numbers. It gives None between them."""
    times: dict[tuple[Page, Api], list[float]] = {pair: [] for pair in itertools.product(pages, bench.apis)}
    while wanted := [
        pair
        for pair, taken in times.items()
        if len(taken) < CALLS_PER_RUN * bench.runs and sum(taken) < MAX_SECONDS_PER_RUN * bench.runs
    ]:
        for page, api in wanted:
            while (began_in := spell()) is None:
                time.sleep(0.01)
            seconds, answer = api.time(lambda: api.call(page.call, page.request, page.kind))
            # A call that outlasts its spell had an easier time, so it counts only if it was slow even so.
            if spell() == began_in or seconds > aim:
                times[page, api].append(seconds)
            require(page.is_right(answer), f"{page.what}, by {api.name}, is wrong: {str(answer)[:2000]}")
    for (page, api), taken in times.items():
        percentile = sorted(taken)[math.ceil(len(taken) * 0.95) - 1]
        bench.record(table, page.what, percentile, "s", aim, runs=len(taken), interface=api.name)


def measure_during_imports(bench: Bench, pages: list[Page]) -> None:
    truth = bench.file()
    is_over = threading.Event()
    running: int | None = None

    def keep_importing() -> None:
        nonlocal running
        for number in itertools.takewhile(lambda _: not is_over.is_set(), itertools.count()):
            bench.stage.sql(schema())
            running = number
            report = bench.cli.import_file(truth.path, "payments")
            running = None
            bench.check(report, truth)

    def spell() -> int | None:
        if importer.done():
            importer.result()
        return running

    with ThreadPoolExecutor(1) as pool:
        importer = pool.submit(keep_importing)
        try:
            measure(bench, Table.BUSY_PAGES, 0.2, pages, spell)
        finally:
            is_over.set()
        importer.result()


def pages(bench: Bench) -> None:
    start = time.perf_counter()
    backlog = backlog_of(bench)
    print(f"The backlog took {time.perf_counter() - start:.0f} s. Its large manifest is {backlog.manifest}.")
    every_page = rejection_pages(bench, backlog) + summary_pages(backlog) + list_pages(bench, backlog)
    measure(bench, Table.PAGES, 0.05, every_page, lambda: 0)
    measure_during_imports(bench, every_page)

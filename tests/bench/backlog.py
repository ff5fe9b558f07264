"""A database after years of use: one manifest with a million rejections, and ten thousand small ones."""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import lazaret
from files import make_once
from lazaret.v1.manifest_pb2 import ListManifestsRequest, ListManifestsResponse
from measuring import Bench
from payments import Recipe, Truth, foreign_key, generate, schema
from stage import require

IMPORTERS = 4  # each into a table of its own, as admissions to one table take turns
ROWS_PER_MANIFEST = 100  # of --rows, for each small manifest


@dataclass
class Backlog:
    manifest: str  # the large one
    lines: list[int]
    problems: list[str]  # the code of each line
    proposed: list[int]
    account: str  # the file's first, so that the first page of its lines cannot be empty
    on_account: list[int]
    small_manifests: list[int]
    small_rejections: int


def manifest_pages(bench: Bench) -> Iterator[ListManifestsResponse]:
    request = ListManifestsRequest(page_size=200)
    while True:
        page = bench.grpc.call("ListManifests", request, ListManifestsResponse)
        yield page
        if not page.next_page_token:
            return
        request.page_token = page.next_page_token


def import_small_files(bench: Bench, count: int) -> dict[str, Truth]:
    client = bench.grpc.client

    def send(importer: int) -> dict[str, Truth]:
        truths = {}
        for number in range(importer, count, IMPORTERS):
            recipe = Recipe(rows=5, invalid=0.1, prefix=f"S{number}")
            truth = generate(
                bench.stage.folder / f"daily{importer}.csv", recipe, f"{bench.files.seed}/{number}"
            )
            settings = ["file.decimal_mark=."]  # Five rows may be too few to tell.
            report = client.import_file(truth.path, table=f"daily{importer}", settings=settings, wait=False)
            truths[report.manifest_id] = truth
        return truths

    bench.stage.sql("".join(schema(f"daily{importer}") for importer in range(IMPORTERS)))
    with ThreadPoolExecutor(IMPORTERS) as pool:
        truths = {id: truth for sent in pool.map(send, range(IMPORTERS)) for id, truth in sent.items()}

    listed = {one.manifest_id: one for page in manifest_pages(bench) for one in page.manifests}
    for manifest, truth in truths.items():
        report = lazaret.Report.of(listed[manifest])
        if report.status.is_running:
            report = client.wait(manifest)
        require(
            (report.status, report.counts.rejected) == (lazaret.Status.COMPLETED, len(truth.rejected_lines))
            and truth.has_totals({currency: total.accepted for currency, total in report.totals.items()}),
            f"manifest {manifest} is not the generator's truth: {report}",
        )
    return truths


def build(bench: Bench) -> Backlog:
    # The rare problem and the rare state are scattered, so that a page of them is hard to find.
    rare = max(0.0005, 20 / bench.rows)
    truth = bench.file(Recipe(invalid=1 - rare, orphan=rare))
    bench.stage.sql(schema("backlog") + foreign_key("backlog"))
    manifest = bench.load(truth, "backlog")
    proposed = [line for line, code in zip(truth.rejected_lines, truth.problems) if code == "FOREIGN_KEY"][
        ::2
    ]
    corrections = [lazaret.Correction(line, {"account": "ACC-0001"}) for line in proposed]
    bench.grpc.client.submit_corrections(manifest, corrections, "benchmark")
    account = next(row[2] for row in truth.records() if row[2][4:].isdigit())
    on_account = [line for line, row in enumerate(truth.records(), start=1) if row[2] == account]

    small = import_small_files(bench, bench.rows // ROWS_PER_MANIFEST - 1)
    # Autovacuum would have been by, in the time that a real backlog takes to gather.
    bench.stage.maintain("vacuum analyze")
    rejections = sum(len(one.rejected_lines) for one in small.values())
    return Backlog(
        manifest,
        truth.rejected_lines,
        truth.problems,
        proposed,
        account,
        on_account,
        sorted(map(int, small)),
        rejections,
    )


def backlog_of(bench: Bench) -> Backlog:
    """A stage that is kept builds it once."""

    def write(draft: Path) -> None:
        draft.write_text(json.dumps(vars(build(bench))))

    return Backlog(
        **json.loads(make_once(bench.stage.folder / f"backlog{bench.rows}.json", write).read_text())
    )

"""Runs the chosen cases in their order, on one server."""

import functools
import traceback
from collections.abc import Callable, Collection, Iterator

import audit_cases
import feature_cases
import import_cases
import page_cases
import recovery_cases
import size_cases
import workflow_cases
from measuring import Bench, timed
from results import Run

Case = Callable[[Bench], None]

# These read all that the database holds, so they come while it holds little.
FIRST: list[Case] = [audit_cases.evidence, audit_cases.long_log, audit_cases.sealer]
# The backlog of pages comes last, so that no other case has to work beside it.
LATER: list[Case] = [
    size_cases.small,
    size_cases.storage,
    workflow_cases.reconcile,
    workflow_cases.correction,
    workflow_cases.review,
    feature_cases.formats,
    feature_cases.tokenizer,
    feature_cases.spreadsheets,
    size_cases.large,
    recovery_cases.restart,
    recovery_cases.takeover,
    page_cases.pages,
]
NAMES = [*(case.__name__ for case in FIRST), *import_cases.COMPARISONS, *(case.__name__ for case in LATER)]


def choose(names: Collection[str]) -> Iterator[tuple[str, Case]]:
    yield from ((case.__name__, case) for case in FIRST if case.__name__ in names)
    if compared := [name for name in import_cases.COMPARISONS if name in names]:
        yield " ".join(compared), functools.partial(import_cases.compare, names=compared)
    yield from ((case.__name__, case) for case in LATER if case.__name__ in names)


def attempt(bench: Bench, run: Run, name: str, case: Case) -> None:
    """A case that fails does not cost the results of the others."""

    def guarded() -> None:
        try:
            case(bench)
        except Exception:
            traceback.print_exc()
            run.failed_cases.append(name)

    run.case_seconds[name] = timed(guarded)
    print(f"-- {name} took {run.case_seconds[name]:.0f} s\n", flush=True)

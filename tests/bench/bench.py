#!/usr/bin/env python3
"""Times Lazaret under its default settings, in turns with its peers on one cluster.

Every import is checked against the generator's truth. The results are listed again, worst gap first.
"""

import argparse
import random

import import_cases
import recovery_cases
import workflow_cases
from measuring import Bench
from stage import Stage

# The audit comes first, while the database holds no other evidence to verify.
CASES = {
    case.__name__: case
    for case in [
        workflow_cases.audit,
        import_cases.clean,
        import_cases.bad_rows,
        import_cases.many_bad_rows,
        import_cases.staging,
        import_cases.trigger,
        import_cases.no_key,
        import_cases.small,
        import_cases.many_at_once,
        import_cases.formats,
        workflow_cases.review,
        workflow_cases.reports,
        recovery_cases.takeover,
        recovery_cases.large,
    ]
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "cases", nargs="*", metavar="CASE", help="any of " + ", ".join(CASES) + "; by default all"
    )
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--runs", type=int, default=5, help="how many times to take the median of")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument(
        "--database", metavar="URL", help="a new, empty database to use in place of an embedded one"
    )
    options = parser.parse_args()
    if unknown := set(options.cases) - set(CASES):
        parser.error(f"there is no case {min(unknown)}")

    with Stage(["--log-level", "debug"], options.database) as stage:
        print(f"PostgreSQL {stage.sql('show server_version')}, seed {options.seed}", flush=True)
        bench = Bench(stage, options.rows, options.runs, options.seed)
        for name in options.cases or CASES:
            CASES[name](bench)
    print("\nWorst gap first:")
    for _, line in sorted(bench.results, reverse=True):
        print(line)


if __name__ == "__main__":
    main()

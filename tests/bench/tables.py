"""Results as Markdown tables, with a column for each version of PostgreSQL and each interface."""

from results import Result, Rows, Run, arrange, figure


def cell(result: Result | None) -> str:
    if result is None:
        return ""
    value = figure(result.value, result.unit)
    details = ", ".join(filter(None, [result.times, result.note]))
    return (
        (f"**{value}**" if result.gap > 1 else value)
        + (f" ({details})" if details else "")
        + (" †" if result.runs == 1 else "")
    )


def table(rows: Rows) -> str:
    columns = list(dict.fromkeys(column for results in rows.values() for column in results))
    has_aims = any(result.aim for results in rows.values() for result in results.values())
    lines = [["Case", *["Aim"] * has_aims, *(", ".join(filter(None, column)) for column in columns)]]
    lines.append(["---"] * len(lines[0]))
    for label, results in rows.items():
        aim = next(iter(results.values())).aim_text
        label = label.replace("\\copy", "`\\copy`")
        lines.append([label, *[aim] * has_aims, *(cell(results.get(column)) for column in columns)])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def markdown(runs: list[Run]) -> str:
    origins = [
        f"PostgreSQL {run.postgres}: {run.rows:,} rows, seed {run.seed}."
        + (f" FAILED: {', '.join(run.failed_cases)}." if run.failed_cases else "")
        for run in runs
    ]
    key = "A figure in bold misses its aim, and † marks a single run."
    sections = [f"## {heading}\n\n{table(rows)}" for heading, rows in arrange(runs).items()]
    return "\n\n".join([" ".join([*origins, key]), *sections])

"""Synthetic payments files, each with the outcome that a correct import has.

The truth comes from how each row was made, not from reading the file back, so it is an independent oracle.
"""

import csv
import random
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path

HEADER = ["payment_id", "booking_date", "account", "counterparty", "amount", "currency", "reference"]
ACCOUNTS = 1000

CURRENCIES = ["EUR", "EUR", "EUR", "USD", "USD", "GBP", "CHF"]
PARTIES = [  # as CSV writes them
    "Northwind Trading",
    "Müller & Söhne GmbH",
    '"Acme Tools, Inc."',
    '"The ""Harbour"" Café"',
    "Société Lumière",
    "Kestrel Logistics",
    "Baltic Paper Oy",
    "Orchard Lane Clinic",
]
DAYS = [(date(2026, 1, 1) + timedelta(days=n)).isoformat() for n in range(365)]
BREAKS = [  # a column, its text, and the problem that it is
    (4, "12x.50", "INVALID_AMOUNT"),
    (4, "10.005", "INVALID_AMOUNT"),
    (1, "2026-02-30", "INVALID_DATE"),
    (5, "EURO", "TOO_LONG"),
    (2, "", "REQUIRED"),
]
BLOCK_ROWS = 10_000


def schema(table: str = "payments", key: bool = True) -> str:
    """SQL that makes the target afresh, and the accounts that an orphan is not among."""
    return f"""
        drop table if exists {table};
        create table if not exists accounts (account text primary key);
        insert into accounts select 'ACC-' || lpad(n::text, 4, '0') from generate_series(0, {ACCOUNTS - 1}) n
            on conflict do nothing;
        analyze accounts;
        create table {table} (
            payment_id text {"primary key" if key else ""}, booking_date date not null, account text not null,
            counterparty text not null, amount numeric(18, 2) not null, currency varchar(3) not null,
            reference text);"""


def foreign_key(table: str = "payments") -> str:
    return f"alter table {table} add foreign key (account) references accounts;"


@dataclass(frozen=True)
class Recipe:
    """What to generate. Each share is of the rows, scattered at random."""

    rows: int = 1_000_000
    invalid: float = 0.0  # break a rule of one field
    repeated: float = 0.0  # repeat an accepted row's payment_id
    orphan: float = 0.0  # have an account that does not exist, which only the database can know
    shuffled: bool = False
    prefix: str = "PAY"


@dataclass
class Truth:
    path: Path
    rows: int
    rejected_lines: list[int] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # the code of each rejected line
    accepted_totals: dict[str, str] = field(default_factory=dict)

    def has_totals(self, accepted: Mapping[str, str | Decimal]) -> bool:
        """A report also has a total, of nothing, for a currency that only rejected rows have."""
        ours, theirs = (
            {currency: Decimal(amount) for currency, amount in totals.items() if Decimal(amount)}
            for totals in (self.accepted_totals, accepted)
        )
        return ours == theirs

    def records(self) -> Iterator[list[str]]:
        """The file's cells, from its header on."""
        with self.path.open(newline="", encoding="utf-8") as file:
            yield from csv.reader(file)


def money(cents: int) -> str:
    return f"{'-' if cents < 0 else ''}{abs(cents) // 100}.{abs(cents) % 100:02d}"


def draw_payments(rng: random.Random, rows: int) -> Iterator[tuple[str, str, str, int, str, int]]:
    """A block of each column at a time, which is several times faster than value by value."""
    accounts = [f"ACC-{number:04d}" for number in range(ACCOUNTS)]
    for start in range(0, rows, BLOCK_ROWS):
        count = min(BLOCK_ROWS, rows - start)
        yield from zip(
            rng.choices(DAYS, k=count),
            rng.choices(accounts, k=count),
            rng.choices(PARTIES, k=count),
            rng.choices(range(-500_000, 5_000_000), k=count),
            rng.choices(CURRENCIES, k=count),
            rng.choices(range(10**6, 10**7), k=count),
        )


def generate(path: Path, recipe: Recipe, seed: int | str) -> Truth:
    rng = random.Random(seed)
    numbers = (
        rng.sample(range(1, recipe.rows + 1), recipe.rows) if recipe.shuffled else range(1, recipe.rows + 1)
    )
    truth = Truth(path, recipe.rows)
    accepted: list[str] = []
    totals: defaultdict[str, int] = defaultdict(int)

    with path.open("w", newline="", encoding="utf-8") as out:
        out.write(",".join(HEADER) + "\n")
        for line, (number, payment) in enumerate(zip(numbers, draw_payments(rng, recipe.rows)), start=2):
            day, account, party, cents, currency, invoice = payment
            key = f"{recipe.prefix}-{number:09d}"
            row = [key, day, account, party, money(cents), currency, f"Invoice {invoice}\n"]
            draw = rng.random()
            problem = ""
            if draw < recipe.invalid:
                column, text, problem = rng.choice(BREAKS)
                row[column] = text
            elif draw < recipe.invalid + recipe.repeated and accepted:
                row[0], problem = rng.choice(accepted), "DUPLICATE_KEY"
            elif draw >= 1 - recipe.orphan:
                row[2], problem = "ACC-NONE", "FOREIGN_KEY"
            else:
                totals[currency] += cents
                if recipe.repeated:
                    accepted.append(key)
            if problem:
                truth.rejected_lines.append(line)
                truth.problems.append(problem)
            out.write(",".join(row))

    truth.accepted_totals = {currency: money(cents) for currency, cents in totals.items()}
    return truth

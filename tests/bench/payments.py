"""Synthetic payments files, each with the outcome that a correct import has.

The truth comes from how each row was made, not from reading the file back, so it is an independent oracle.
"""

import csv
import random
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path

HEADER = ["payment_id", "booking_date", "account", "counterparty", "amount", "currency", "reference"]
ACCOUNTS = 1000

CURRENCIES = ["EUR", "EUR", "EUR", "USD", "USD", "GBP", "CHF"]
PARTIES = [
    "Northwind Trading",
    "Müller & Söhne GmbH",
    "Acme Tools, Inc.",
    'The "Harbour" Café',
    "Société Lumière",
    "Kestrel Logistics",
    "Baltic Paper Oy",
    "Orchard Lane Clinic",
]
DAYS = [(date(2026, 1, 1) + timedelta(days=n)).isoformat() for n in range(365)]
BREAKS = [(4, "12x.50"), (4, "10.005"), (1, "2026-02-30"), (5, "EURO"), (2, "")]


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
    accepted_totals: dict[str, str] = field(default_factory=dict)


def money(cents: int) -> str:
    return f"{'-' if cents < 0 else ''}{abs(cents) // 100}.{abs(cents) % 100:02d}"


def generate(path: Path, recipe: Recipe, seed: int) -> Truth:
    rng = random.Random(seed)
    numbers = list(range(1, recipe.rows + 1))
    if recipe.shuffled:
        rng.shuffle(numbers)
    truth = Truth(path, recipe.rows)
    accepted: list[int] = []
    totals: Counter[str] = Counter()

    with path.open("w", newline="", encoding="utf-8") as out:
        writer = csv.writer(out, lineterminator="\n")
        writer.writerow(HEADER)
        for line, number in enumerate(numbers, start=2):
            cents = rng.randrange(-500_000, 5_000_000)
            row = [
                f"{recipe.prefix}-{number:09d}",
                rng.choice(DAYS),
                f"ACC-{rng.randrange(ACCOUNTS):04d}",
                rng.choice(PARTIES),
                money(cents),
                rng.choice(CURRENCIES),
                f"Invoice {rng.randrange(10**7):07d}",
            ]
            draw = rng.random()
            is_bad = True
            if draw < recipe.invalid:
                column, text = rng.choice(BREAKS)
                row[column] = text
            elif draw < recipe.invalid + recipe.repeated and accepted:
                row[0] = f"{recipe.prefix}-{rng.choice(accepted):09d}"
            elif draw >= 1 - recipe.orphan:
                row[2] = "ACC-NONE"
            else:
                is_bad = False
                accepted.append(number)
                totals[row[5]] += cents
            if is_bad:
                truth.rejected_lines.append(line)
            writer.writerow(row)

    truth.accepted_totals = {currency: money(cents) for currency, cents in totals.items()}
    return truth

"""The reconciliation report, with its amounts as Decimal."""

from dataclasses import dataclass, field, fields
from decimal import Decimal
from enum import Enum

from lazaret.v1 import manifest_pb2


class Status(Enum):
    """How the job ran."""

    STARTING = manifest_pb2.Execution.STARTING
    STARTED = manifest_pb2.Execution.STARTED
    STOPPING = manifest_pb2.Execution.STOPPING
    STOPPED = manifest_pb2.Execution.STOPPED
    FAILED = manifest_pb2.Execution.FAILED
    COMPLETED = manifest_pb2.Execution.COMPLETED
    ABANDONED = manifest_pb2.Execution.ABANDONED

    @property
    def is_running(self) -> bool:
        return self in (Status.STARTING, Status.STARTED, Status.STOPPING)


class Outcome(Enum):
    """How the money stands."""

    REVERSED = manifest_pb2.Report.REVERSED
    INCOMPLETE = manifest_pb2.Report.INCOMPLETE
    EXCEPTIONS_OPEN = manifest_pb2.Report.EXCEPTIONS_OPEN
    CONTROL_MISMATCH = manifest_pb2.Report.CONTROL_MISMATCH
    RECONCILED_WITH_EXCEPTIONS = manifest_pb2.Report.RECONCILED_WITH_EXCEPTIONS
    FULLY_ACCEPTED = manifest_pb2.Report.FULLY_ACCEPTED


@dataclass(frozen=True)
class Total:
    """Of one currency: received - filtered - open - written_off - unprocessed + corrections = accepted."""

    received: Decimal
    filtered: Decimal
    open: Decimal
    written_off: Decimal
    unprocessed: Decimal
    corrections: Decimal
    accepted: Decimal
    rejected: Decimal
    unknown_amounts: int  # records with no readable amount, which are in none of the sums

    @staticmethod
    def of(message: manifest_pb2.Total) -> "Total":
        sums = {f.name: Decimal(getattr(message, f.name)) for f in fields(Total) if f.type is Decimal}
        return Total(**sums, unknown_amounts=message.unknown_amounts)


@dataclass(frozen=True)
class Report:
    manifest_id: str  # empty for a dry run
    status: Status
    outcome: Outcome
    counts: manifest_pb2.Counts
    totals: dict[str, Total]  # by currency, which is "" where there is none
    failure: str
    already_imported: bool  # nothing was loaded now, and this is the first manifest's report
    message: manifest_pb2.Report = field(repr=False)  # all that the server sent

    @staticmethod
    def of(message: manifest_pb2.Report) -> "Report":
        return Report(
            manifest_id=message.manifest_id,
            status=Status(message.status),
            outcome=Outcome(message.outcome),
            counts=message.counts,
            totals={total.currency: Total.of(total) for total in message.totals},
            failure=message.failure,
            already_imported=message.already_imported,
            message=message,
        )

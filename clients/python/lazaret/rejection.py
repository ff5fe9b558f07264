"""A record in quarantine, with its amount as Decimal."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum

from lazaret.v1 import rejection_pb2


class State(Enum):
    OPEN = rejection_pb2.Rejection.OPEN
    PROPOSED = rejection_pb2.Rejection.PROPOSED
    APPROVED = rejection_pb2.Rejection.APPROVED
    REPROCESSED = rejection_pb2.Rejection.REPROCESSED
    WRITTEN_OFF = rejection_pb2.Rejection.WRITTEN_OFF


@dataclass(frozen=True)
class Rejection:
    manifest_id: str
    line: int
    key: str
    state: State
    raw: bytes
    text: str  # `raw` for people to read
    fields: dict[str, str]  # as the file has them
    problems: list[rejection_pb2.Problem]
    amount: Decimal | None  # as received, or None if it is unreadable
    currency: str
    etag: str
    message: rejection_pb2.Rejection = field(repr=False)  # all that the server sent

    @staticmethod
    def of(message: rejection_pb2.Rejection) -> "Rejection":
        return Rejection(
            manifest_id=message.manifest_id,
            line=message.line,
            key=message.key,
            state=State(message.state),
            raw=message.raw,
            text=message.text,
            fields={cell.field: cell.value for cell in message.fields},
            problems=list(message.problems),
            amount=Decimal(message.amount) if message.amount else None,
            currency=message.currency,
            etag=message.etag,
            message=message,
        )

"""Corrections to single records, and how many of them go in one call."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from lazaret.v1.rejection_pb2 import Change, SubmitCorrectionsRequest, SubmitCorrectionsResponse
from lazaret.values import Value, to_text

CorrectionResult = SubmitCorrectionsResponse.Result
_Message = SubmitCorrectionsRequest.Correction

_BATCH_RECORDS = 1000
_BATCH_BYTES = 1 << 20


@dataclass(frozen=True)
class Correction:
    line: int
    values: Mapping[str, Value]  # by field
    etag: str = ""  # the Rejection's, so that a record that has changed since is left alone
    reason: str = ""  # in place of the call's

    def to_message(self) -> _Message:
        changes = [Change(kind=Change.SET, field=name, value=to_text(v)) for name, v in self.values.items()]
        return _Message(line=self.line, changes=changes, etag=self.etag, reason=self.reason)


def in_batches(corrections: Iterable[Correction]) -> Iterator[list[_Message]]:
    batch: list[_Message] = []
    size = 0
    for message in map(Correction.to_message, corrections):
        batch.append(message)
        size += message.ByteSize()
        if len(batch) == _BATCH_RECORDS or size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch

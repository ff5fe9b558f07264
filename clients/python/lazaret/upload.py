"""Sends a file in parts, and never one that changes meanwhile."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path

from lazaret.connection import Connection, FilePath
from lazaret.errors import FileChanged, InvalidRequest
from lazaret.v1.manifest_pb2 import UploadRequest, UploadResponse

_PART_BYTES = 1 << 20


def _stamp(status: os.stat_result) -> tuple[int, int, int]:
    return status.st_ino, status.st_size, status.st_ctime_ns


def upload(connection: Connection, file: FilePath, timeout: float | None) -> str:
    path = Path(file)
    at_first = path.stat()
    if not stat.S_ISREG(at_first.st_mode):
        # A second attempt would get only what the first had left in a pipe.
        raise InvalidRequest(f"{path} is not a regular file.", "UNREADABLE_FILE")

    # gRPC reads the parts on a thread of its own, which would swallow an exception. So a failure is kept
    # here and the parts end without their total, for which the server discards them.
    failures: list[Exception] = []

    def parts() -> Iterator[UploadRequest]:
        yield UploadRequest(file_name=os.fsencode(path.name).decode(errors="replace"))
        try:
            with path.open("rb") as source:
                while data := source.read(_PART_BYTES):
                    yield UploadRequest(data=data)
                if _stamp(os.fstat(source.fileno())) != _stamp(at_first):
                    raise FileChanged(f"{path} changed while it was being read. Wait until it is complete.")
                yield UploadRequest(total_bytes=source.tell())
        except (OSError, FileChanged) as failure:
            failures.append(failure)

    try:
        return connection.persist(
            lambda seconds: connection.send("Upload", parts(), UploadResponse, seconds), timeout
        ).upload_id
    except InvalidRequest:
        if failures:
            raise failures[-1] from None
        raise

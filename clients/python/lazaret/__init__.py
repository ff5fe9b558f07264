"""A client for Lazaret: import a file, correct what was rejected, and read the report.

    with lazaret.Client() as client:
        report = client.import_file("may.csv", definition="bank")
        for rejection in client.rejections(report.manifest_id):
            print(rejection.line, rejection.amount, rejection.problems[0].message)

The messages of the whole API are in `lazaret.v1`, for `Client.call` and `Client.stream`.
"""

from lazaret.client import Client
from lazaret.connection import Tls
from lazaret.corrections import Correction, CorrectionResult
from lazaret.errors import (
    AlreadyExists,
    AmbiguousLayout,
    Error,
    FileChanged,
    InvalidRequest,
    NotAllowed,
    NotFound,
    Refused,
    ServerError,
    StaleEtag,
    Timeout,
    Unauthenticated,
    Unavailable,
    WrongState,
)
from lazaret.rejection import Rejection, State
from lazaret.report import Outcome, Report, Status, Total

__all__ = [
    "AlreadyExists",
    "AmbiguousLayout",
    "Client",
    "Correction",
    "CorrectionResult",
    "Error",
    "FileChanged",
    "InvalidRequest",
    "NotAllowed",
    "NotFound",
    "Outcome",
    "Refused",
    "Rejection",
    "Report",
    "ServerError",
    "StaleEtag",
    "State",
    "Status",
    "Timeout",
    "Tls",
    "Total",
    "Unauthenticated",
    "Unavailable",
    "WrongState",
]

"""What a call can raise: a type for each failure that a caller treats differently."""

import grpc

from lazaret.v1.layout_pb2 import Question


class Error(Exception):
    """The text is for people. `reason` is for programs: one of those that lazaret.proto lists."""

    def __init__(self, message: str, reason: str = "") -> None:
        super().__init__(message)
        self.reason = reason


class Refused(Error):
    """The call changed nothing, and repeating it as it is will not help."""


class InvalidRequest(Refused):
    """Something is wrong with the request, the file or the definition."""


class AmbiguousLayout(InvalidRequest):
    """The file can be read in two ways. Each of `question.answers` has the setting that chooses one."""

    question: Question


class FileChanged(Refused):
    """The file changed while it was being sent."""


class NotFound(Refused):
    """There is no such thing, or none that this user may see."""


class AlreadyExists(Refused):
    """The name is taken, or the file was imported under a definition that this user may not see."""


class Unauthenticated(Refused):
    """The token is missing, unknown or expired."""


class NotAllowed(Refused):
    """The user lacks the role, or would be approving their own work."""


class WrongState(Refused):
    """The manifest, the record or the table is not in a state that allows this."""


class StaleEtag(Refused):
    """The subject has changed since it was read. Read it again."""


class ServerError(Error):
    """The server failed, or found its data damaged. The call changed nothing."""


class Unavailable(Error):
    """There was no answer, so a change may or may not have been made."""


class Timeout(Unavailable):
    """The time allowed has passed. What the server has begun goes on."""


_BY_CODE: dict[grpc.StatusCode, type[Error]] = {
    grpc.StatusCode.INVALID_ARGUMENT: InvalidRequest,
    grpc.StatusCode.NOT_FOUND: NotFound,
    grpc.StatusCode.ALREADY_EXISTS: AlreadyExists,
    grpc.StatusCode.UNAUTHENTICATED: Unauthenticated,
    grpc.StatusCode.PERMISSION_DENIED: NotAllowed,
    grpc.StatusCode.FAILED_PRECONDITION: WrongState,
    grpc.StatusCode.ABORTED: StaleEtag,
    grpc.StatusCode.UNAVAILABLE: Unavailable,
}


def translate(failure: grpc.RpcError, server: str) -> Error:
    code, message = failure.code(), failure.details()
    trailers = dict(failure.trailing_metadata() or ())
    reason = trailers.get("lazaret-reason", "")
    if code == grpc.StatusCode.DEADLINE_EXCEEDED:
        return Timeout("The time allowed has passed. What the server has begun goes on.")
    if code == grpc.StatusCode.UNIMPLEMENTED:
        return InvalidRequest(f"The server at {server} has no such call.", "INVALID_REQUEST")
    if not reason:  # The status is gRPC's own, or a proxy's.
        return Unavailable(f"There is no answer from lazaretd at {server}. ({message})")
    if reason == "AMBIGUOUS_LAYOUT":
        ambiguity = AmbiguousLayout(message, reason)
        ambiguity.question = Question.FromString(trailers.get("lazaret-question-bin", b""))
        return ambiguity
    return _BY_CODE.get(code, ServerError)(message, reason)

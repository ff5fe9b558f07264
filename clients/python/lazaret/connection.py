"""The channel to one server: its credentials, single attempts at calls, and when to attempt one again."""

import ipaddress
import math
import os
import re
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import grpc
from google.protobuf.message import Message

from lazaret.errors import Timeout, Unauthenticated, Unavailable, translate

T = TypeVar("T")
Response = TypeVar("Response", bound=Message)
FilePath = str | os.PathLike[str]

_SERVICE = "/lazaret.v1.Lazaret/"
_FIRST_DELAY_SECONDS = 0.05
_MAX_DELAY_SECONDS = 1.0
_OPTIONS = [
    ("grpc.enable_http_proxy", 0),
    ("grpc.enable_retries", 0),
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    # Ends a call to a machine that has vanished. gRPC's servers object to more than one ping in five minutes.
    ("grpc.keepalive_time_ms", 6 * 60 * 1000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.max_receive_message_length", 64 << 20),
]


@dataclass(frozen=True)
class Tls:
    """PEM files. Without `ca`, gRPC's default roots are trusted."""

    ca: FilePath | None = None
    certificate: FilePath | None = None
    key: FilePath | None = None


def deadline_after(seconds: float | None) -> float | None:
    return None if seconds is None else time.monotonic() + seconds


def seconds_until(deadline: float | None) -> float | None:
    return None if deadline is None else deadline - time.monotonic()


def is_loopback(server: str) -> bool:
    """Going by its spelling alone: a name other than localhost may resolve to anything."""
    host = server.rpartition(":")[0].strip("[]")
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _open_channel(server: str, tls: Tls | None) -> grpc.Channel:
    if tls is None and is_loopback(server):
        return grpc.insecure_channel(server, _OPTIONS)
    tls = tls or Tls()
    if bool(tls.certificate) != bool(tls.key):
        raise ValueError("A client certificate and its key go together.")
    pems = (Path(path).read_bytes() if path else None for path in (tls.ca, tls.key, tls.certificate))
    return grpc.secure_channel(server, grpc.ssl_channel_credentials(*pems), _OPTIONS)


class Connection:
    """Safe to share between threads."""

    def __init__(self, server: str, token: str, tls: Tls | None, patience: float) -> None:
        if not re.fullmatch("[!-~]+", token):
            raise Unauthenticated("Give a token, or set LAZARET_TOKEN to one.", "UNAUTHENTICATED")
        self._server = server
        self._metadata = [("authorization", f"Bearer {token}")]
        self._patience = patience
        self._channel = _open_channel(server, tls)

    def close(self) -> None:
        self._channel.close()

    def ask(self, name: str, request: Message, kind: type[Response], timeout: float | None) -> Response:
        method = self._channel.unary_unary(_SERVICE + name)
        try:
            return kind.FromString(method(request.SerializeToString(), timeout, self._metadata))
        except grpc.RpcError as failure:
            raise translate(failure, self._server) from None

    def send(
        self, name: str, parts: Iterable[Message], kind: type[Response], timeout: float | None
    ) -> Response:
        method = self._channel.stream_unary(_SERVICE + name)
        try:
            return kind.FromString(method((p.SerializeToString() for p in parts), timeout, self._metadata))
        except grpc.RpcError as failure:
            raise translate(failure, self._server) from None

    def receive(
        self, name: str, request: Message, kind: type[Response], timeout: float | None
    ) -> Iterator[Response]:
        method = self._channel.unary_stream(_SERVICE + name)
        answers = method(request.SerializeToString(), timeout, self._metadata)
        try:
            yield from map(kind.FromString, answers)
        except grpc.RpcError as failure:
            raise translate(failure, self._server) from None
        finally:
            answers.cancel()

    def persist(self, attempt: Callable[[float | None], T], timeout: float | None) -> T:
        """Repeats `attempt`, which gets the seconds that are left, while the server is away."""
        deadline = deadline_after(timeout)
        gives_up_at = math.inf
        delay = _FIRST_DELAY_SECONDS
        while True:
            try:
                return attempt(seconds_until(deadline))
            except Timeout:
                raise
            except Unavailable:
                gives_up_at = min(gives_up_at, time.monotonic() + self._patience)
                if time.monotonic() >= gives_up_at:
                    raise
            time.sleep(delay)
            delay = min(2 * delay, _MAX_DELAY_SECONDS)

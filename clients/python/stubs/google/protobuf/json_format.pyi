from typing import TypeVar

from google.protobuf.message import Message

_M = TypeVar("_M", bound=Message)

def MessageToJson(message: Message) -> str: ...
def Parse(text: bytes | str, message: _M) -> _M: ...

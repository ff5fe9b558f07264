from typing import Generic, TypeVar

_V = TypeVar("_V")

class _EnumTypeWrapper(Generic[_V]):
    def Name(self, number: _V) -> str: ...

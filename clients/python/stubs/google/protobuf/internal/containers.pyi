from abc import ABCMeta
from collections.abc import MutableMapping, Sequence
from typing import TypeVar

_K = TypeVar("_K")
_T = TypeVar("_T")

class RepeatedScalarFieldContainer(Sequence[_T], metaclass=ABCMeta): ...
class ScalarMap(MutableMapping[_K, _T], metaclass=ABCMeta): ...

class RepeatedCompositeFieldContainer(Sequence[_T], metaclass=ABCMeta):
    def add(self, **fields: object) -> _T: ...

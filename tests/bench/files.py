"""Generated files, each made once. A folder of them serves any run that has the same seed."""

import hashlib
import json
import os
from collections.abc import Callable
from pathlib import Path

import payments
import spellings
from payments import Recipe, Truth
from spellings import Spelling


def make_once(path: Path, write: Callable[[Path], object]) -> Path:
    if not path.exists():
        draft = path.with_name(path.name + ".part")
        write(draft)
        draft.rename(path)
    return path


def flush(path: Path) -> None:
    """So that no timing pays for writing it back."""
    with path.open("rb") as file:
        os.fsync(file.fileno())


class Files:
    def __init__(self, folder: Path, seed: int) -> None:
        self._folder = folder.resolve()
        self._folder.mkdir(parents=True, exist_ok=True)
        self.seed = seed
        self._generator = b"".join(
            Path(str(module.__file__)).read_bytes() for module in (payments, spellings)
        )
        self._truths: dict[Recipe, Truth] = {}

    def payments(self, recipe: Recipe) -> Truth:
        if recipe not in self._truths:
            seed = f"{self.seed}/{recipe}"
            path = self._folder / f"{hashlib.sha256(self._generator + seed.encode()).hexdigest()[:16]}.csv"

            def write(draft: Path) -> None:
                draft.write_text(json.dumps(vars(payments.generate(path, recipe, seed)), default=str))

            kept = json.loads(make_once(path.with_suffix(".json"), write).read_text())
            self._truths[recipe] = Truth(**kept | {"path": path})
            flush(path)
        return self._truths[recipe]

    def spelled(self, truth: Truth, spelling: Spelling) -> Path:
        path = make_once(truth.path.with_suffix(spelling.suffix), lambda draft: spelling.write(truth, draft))
        flush(path)
        return path

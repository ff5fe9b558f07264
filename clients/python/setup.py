"""Adds lazaret.v1, the generated messages, to what pip builds. That takes protoc and the whole checkout."""

import subprocess
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

PROTOS = Path(__file__).resolve().parents[2] / "protos"


class BuildWithMessages(build_py):
    def run(self) -> None:
        super().run()
        outputs = [f"--python_out={self.build_lib}", f"--mypy_out=quiet:{self.build_lib}"]
        subprocess.run(["protoc", f"-I{PROTOS}", *outputs, *PROTOS.glob("lazaret/v1/*.proto")], check=True)


setup(cmdclass={"build_py": BuildWithMessages})

"""A user's Python function, named as `file.py:function` and loaded by its path."""

import hashlib
import importlib.util
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from traceback import extract_tb
from types import ModuleType
from typing import Any, Self

from pydantic import (
    BaseModel,
    Field,
    SerializationInfo,
    ValidationError,
    ValidationInfo,
    field_serializer,
    model_validator,
)

from fake_tools.values import digest, unknown


@cache
def load_module(file: Path, content_hash: str = "") -> ModuleType:
    """Run a file once for each content, under a name of its own, so that a user's `graders.py` clashes with nothing."""
    name = f"turnsim_user_{digest([str(file), content_hash])}"
    spec = importlib.util.spec_from_file_location(name, file)
    if spec is None:
        raise ImportError(f"{file} is not a Python file")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    if str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))  # last, so that its neighbours can be imported and shadow nothing
    exec(compile(file.read_bytes(), file, "exec"), module.__dict__)
    return module


def _sha256(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


class PythonFunction(BaseModel):
    file: Path
    name: str
    sha256: str = Field(pattern=r"^[0-9a-f]{64}$")

    @classmethod
    def find(cls, reference: str, folder: Path) -> "PythonFunction":
        """Raises ValueError if the reference is not of the form `file.py:function`, or names no file."""
        file, _, name = reference.rpartition(":")
        if not (file.endswith(".py") and name.isidentifier()):
            raise ValueError(f"'{reference}' should read file.py:function")
        path = (folder / file).resolve()
        if not path.is_file():
            raise ValueError(f"there is no file {path}")
        return cls(file=path, name=name, sha256=_sha256(path))

    def copy_in(self, folder: Path) -> Path:
        return folder / self.sha256[:12] / self.file.name

    @model_validator(mode="after")
    def _as_it_was(self, info: ValidationInfo) -> Self:
        """A stored function runs from where it was, beside its neighbours, unless that file has gone or changed."""
        if info.context and not (self.file.is_file() and _sha256(self.file) == self.sha256):
            self.file = self.copy_in(info.context["code"])
        return self

    def load(self) -> Callable[..., Any]:
        members = vars(load_module(self.file, self.sha256))
        function: Callable[..., Any] | None = members.get(self.name)
        if not callable(function):
            raise ImportError(unknown("function", self.name, (k for k, v in members.items() if callable(v))))
        return function

    def blame(self, error: BaseException) -> str:
        """What went wrong, at its line in the user's file."""
        lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == str(self.file)]
        where = f"{self.file.name}:{lines[-1]}" if lines else str(self)
        if isinstance(error, ValidationError) and not lines:
            return f"{where} did not return a response such as {{'returns': ...}}: {error.errors()[0]['msg']}"
        return f"{where}: {type(error).__name__}: {error}"

    @field_serializer("file")
    def _where(self, file: Path, info: SerializationInfo) -> str:
        """A caller that stores or hashes the function says, in its context, what stands for this machine's path."""
        return str(info.context["python"](self) if info.context else file)

    def __str__(self) -> str:
        return f"{self.file.name}:{self.name}"

"""The package's exceptions and warnings."""

import os
import sys
import warnings
from collections.abc import Sequence


class Error(Exception):
    """The base of the package's exceptions. A file that cannot be opened raises an `OSError`."""


class ModelError(Error, ValueError):
    """A model is not valid, or is past a limit. If it is a file, `path` and `line` say where."""

    def __init__(self, message: str, path: str | None = None, line: int | None = None) -> None:
        super().__init__(message)
        self.path = path
        self.line = line


class ReadError(ModelError):
    """A file does not hold a model."""


class UnsupportedError(ModelError):
    """A model is not linear, or has something else that the call cannot express."""


class SettingError(Error, ValueError):
    """An argument is out of range, or does not fit the others."""


class InputError(Error, ValueError):
    """The inputs allow no answer: a set is empty, say, or the labels name none of it."""


class IndexFileError(Error):
    """An index is damaged, lacks the forms of a metric, or would have two models under one name."""


class MilpdistWarning(UserWarning):
    """The base of the package's warnings. `files` names all the files that one is about, if known."""

    def __init__(self, message: str, files: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.files = list(files)


class ReadWarning(MilpdistWarning):
    """A model has a point that other programs may read in another way."""


class SkippedWarning(MilpdistWarning):
    """A model could not be read, and was left out because of `errors="warn"`."""


class ResultWarning(MilpdistWarning):
    """Something that you should know in order to read a result."""


def warn(warning: MilpdistWarning) -> None:
    """Issues a warning at the line that called the package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("milpdist._"):
        level, frame = level + 1, frame.f_back
    warnings.warn(warning, stacklevel=level)


def os_error(code: int | None, message: str, path: str | None) -> OSError:
    """The subclass of `OSError` that a system's error code stands for."""
    if code is None:
        return OSError(message)
    if sys.platform == "win32":
        return OSError(0, message, path, code)
    # A longer message also names the list and the line that led to the path.
    return OSError(code, os.strerror(code) if message.startswith(f"{path}: ") else message, path)

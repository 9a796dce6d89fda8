"""Import what the base install leaves out."""

from importlib import import_module
from types import ModuleType


def require(name: str, *, extra: str = "train") -> ModuleType:
    try:
        return import_module(name)
    except ImportError as error:
        raise ImportError(
            f"This needs {name}, which the base install leaves out. "
            f'Run: pip install "spacy-truecase[{extra}]" (in a clone: pip install ".[{extra}]")'
        ) from error

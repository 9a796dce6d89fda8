"""Imports that only training needs."""

from importlib import import_module
from types import ModuleType


def require(name: str) -> ModuleType:
    try:
        return import_module(name)
    except ImportError as error:
        raise ImportError(
            f"Training needs {name}, which the base install leaves out. "
            'Run: pip install "spacy-truecase[train]" (in a clone: pip install ".[train]")'
        ) from error

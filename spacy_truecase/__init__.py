"""Give case and punctuation back to text that has lost them.

Every `spacy.blank()` imports this package, so a name is loaded only when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .inference.functions import restore, restore_words
    from .inference.stream import Stream

__all__ = ["Stream", "restore", "restore_words"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = ".inference.stream" if name == "Stream" else ".inference.functions"
    return getattr(import_module(module, __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

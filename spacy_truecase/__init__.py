"""Give case and punctuation back to text that has lost them.

Every `spacy.blank()` imports this package, so a name is loaded only when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .inference.dictation import Dictation
    from .inference.functions import (
        changes,
        restore,
        restore_many,
        restore_transcript,
        restore_words,
    )
    from .inference.restorer import Restorer, Stream
    from .inference.transcript import Transcript
    from .text.changes import Change

__all__ = [
    "Change",
    "Dictation",
    "Restorer",
    "Stream",
    "Transcript",
    "changes",
    "restore",
    "restore_many",
    "restore_transcript",
    "restore_words",
]
_MODULES = {
    "Change": "text.changes",
    "Dictation": "inference.dictation",
    "Restorer": "inference.restorer",
    "Stream": "inference.restorer",
    "Transcript": "inference.transcript",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES.get(name, 'inference.functions')}", __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

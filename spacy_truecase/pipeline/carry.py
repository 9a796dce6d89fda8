"""Carry over to a new Doc whatever of an old one is not about its tokens."""

from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc

from .doc_edits import KEY

Move = Callable[[int], int]


def carry_over(old: Doc, new: Doc, move_start: Move, move_end: Move) -> None:
    """Copy user data, categories, hooks and context. The functions map offsets to the new text."""

    def move(key: Any) -> Any:
        """Token and span extensions are keyed by their offsets."""
        if isinstance(key, tuple) and len(key) >= 4 and key[0] == "._." and key[2] is not None:
            return (*key[:2], move_start(key[2]), key[3] and move_end(key[3]), *key[4:])
        return key

    new.user_data.update({move(key): value for key, value in old.user_data.items() if key != KEY})
    new.cats = old.cats
    new._context = old._context
    for hooks in ("user_hooks", "user_span_hooks", "user_token_hooks"):
        getattr(new, hooks).update(getattr(old, hooks))

"""Remember what a function gives for short strings, in bounded memory."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

_MAX_LENGTH = 100  # a longer string is unlikely to come again, and should not be kept alive


class Memo(dict[str, T]):
    """A cache of a function's value for each string. When it is full, it starts afresh."""

    def __init__(self, function: Callable[[str], T], size: int = 4096) -> None:
        self.function = function
        self.size = size

    def __missing__(self, key: str) -> T:
        value = self.function(key)
        if len(key) <= _MAX_LENGTH:
            if len(self) >= self.size:
                self.clear()
            self[key] = value
        return value

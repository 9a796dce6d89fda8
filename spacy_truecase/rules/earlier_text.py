"""The text that a caller gave as `before` is read, and takes no mark."""

from bisect import bisect_left

from .constraints import Constraints, Text


def apply(text: Text, says: Constraints) -> None:
    says.no_mark_after.update(range(bisect_left(text.edits.starts, text.context.given)))

"""Find what `rewrite` and `replace` change. Each name has a file, and all write to one `Draft`."""

from collections.abc import Callable

from . import acronyms, fillers, numbers, spoken_marks
from .draft import Draft

# A word belongs to the first that takes it. Hyphens are a model's labels, so a rule writes them.
REWRITERS: dict[str, Callable[[Draft], None]] = {
    "spoken_marks": spoken_marks.rewrite,
    "fillers": fillers.rewrite,
    "numbers": numbers.rewrite,
    "acronyms": acronyms.rewrite,
}

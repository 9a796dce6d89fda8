"""Match the letters of two versions of a text, in time that grows as their length does."""

from collections.abc import Iterator

# After a difference: how far to search, and how many letters must agree there.
_SEARCHES = ((48, 4), (512, 8), (8192, 16))


class Letters:
    """The letters and digits of a text, which no restorer adds or removes."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.places = [i for i, char in enumerate(text) if char.isalnum()]
        self.key = "".join([text[i].casefold()[0] for i in self.places]).replace("ı", "i")

    def gap(self, i: int) -> slice:
        """Return where the text has what stands before a letter, or after the last."""
        start = self.places[i - 1] + 1 if i else 0
        return slice(start, self.places[i] if i < len(self.places) else len(self.text))


def align(a: str, b: str) -> Iterator[tuple[int, int, int]]:
    """Yield each run that the strings share: its start in one, in the other, and its size."""
    i = j = 0
    while i < len(a) and j < len(b):
        if size := shared_start(a, b, i, j):
            yield i, j, size
        i, j = _resume(a, b, i + size, j + size)


def shared_start(a: str, b: str, i: int = 0, j: int = 0) -> int:
    """Count the characters on which the strings agree, from those offsets on."""
    most = min(len(a) - i, len(b) - j)
    return next((n for n in range(most) if a[i + n] != b[j + n]), most)


def _resume(a: str, b: str, i: int, j: int) -> tuple[int, int]:
    """Return the nearest place at which the strings agree again."""
    for reach, size in _SEARCHES:
        best, cost = None, 2 * reach
        for skip in range(min(reach, len(a) - i - size + 1)):
            if skip >= cost:
                break
            found = b.find(a[i + skip : i + skip + size], j, j + reach)
            if found >= 0 and skip + found - j < cost:
                best, cost = (i + skip, found), skip + found - j
        if best:
            return best
    if max(len(a) - i, len(b) - j) > reach:
        return i + reach, j + reach
    ending = shared_start(a[i:][::-1], b[j:][::-1])
    return len(a) - ending, len(b) - ending

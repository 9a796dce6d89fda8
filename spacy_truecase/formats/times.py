"""Check the times that a file or a result gives."""

import math
from collections.abc import Hashable, Iterable
from numbers import Real
from statistics import median
from typing import Any

from ..text.speech import Item, count_words
from ..text.timing import Timing

MAX_TIME = 1e10  # seconds, which leaves room for those of a clock
MAX_STEP_BACK = 0.7  # the seconds by which a recogniser may put a word before the last one
# The seconds that a word usually takes. Whisper may give one all 30 of a window, and none that is
# timed in milliseconds takes so few. A piece may take one frame of 10 ms.
_SLOWEST, _FASTEST = 45, 0.009


def make_timing(start: Any, end: Any, speaker: Any, where: str, per_second: int = 1) -> Timing:
    """Check a timing. NaN, which aligners and data frames give, is taken for unknown."""
    times: list[float | None] = []
    for name, time in (("start", start), ("end", end)):
        is_number = isinstance(time, Real) and not isinstance(time, bool)
        if time is not None and (not is_number or abs(time) > MAX_TIME * per_second):
            raise ValueError(
                f"{where} has {repr(time)[:40]} for its {name}. Give a number of seconds, or None."
            )
        times.append(None if time is None or math.isnan(time) else float(time) / per_second)
    if not isinstance(speaker, Hashable):
        raise ValueError(f"{where} has {speaker!r} for its speaker. Give a name or a number.")
    return Timing(times[0], times[1], None if speaker != speaker else speaker)


def check_pace(items: Iterable[Item]) -> None:
    """Refuse times that no speech could have, which must be in some other unit than seconds."""
    paces, start, count = [], None, 0
    for text, _, timing, _ in items:
        if timing.start is not None:
            if start is not None and count:  # there are starts alone
                paces.append((timing.start - start) / count / 2)
            start, count = timing.start, 0
        count += count_words(text)
        if timing.end is not None and start is not None:
            paces += [(timing.end - start) / count] if count else []
            start = None
    paces = [pace for pace in paces if pace > 0]
    pace = median(paces) if paces else 1
    if pace > _SLOWEST or (pace < _FASTEST and len(paces) >= 20):
        unit = "minutes" if pace < 1 else "milliseconds" if pace < 5000 else "a finer unit"
        raise ValueError(
            f"By its times a word takes {pace:.3g} seconds, so they seem to be in {unit}. Give "
            "them in seconds, or give the recogniser's whole result."
        )

"""Find the code of a state or a province, by the postcode that follows it."""

import re
from collections.abc import Iterator

US_STATES = frozenset(
    """al ak az ar ca co ct de fl ga hi id il in ia ks ky la me md ma mi mn ms mo mt ne nv nh nj nm
    ny nc nd oh ok or pa ri sc sd tn tx ut vt va wa wv wi wy dc pr gu vi""".split()
)
CANADIAN_PROVINCES = frozenset("ab bc mb nb nl ns nt nu on pe qc sk yt".split())
AUSTRALIAN_STATES = frozenset("act nsw nt qld sa tas vic wa".split())
_REGIONS = (
    (US_STATES, re.compile(r"\d{5}")),
    (CANADIAN_PROVINCES, re.compile(r"[a-z]\d[a-z](?:\d[a-z]\d)?")),
    (AUSTRALIAN_STATES, re.compile(r"[02-7]\d{3}")),
)
_COMMON = frozenset("act hi id in me oh ok on or".split())
REGION_CODES = US_STATES | CANADIAN_PROVINCES | AUSTRALIAN_STATES


def find_regions(words: list[str], gaps: list[str], *, in_prose: bool) -> Iterator[int]:
    """Yield the index of each code, such as "or" in "eugene, or 97401".

    in_prose: If so, a code that is also a common word must follow a comma.
    """
    for i, word in enumerate(words[:-1]):
        if word not in REGION_CODES or i == 0:
            continue
        if in_prose and word in _COMMON and "," not in gaps[i]:
            continue
        if any(word in codes and postcode.fullmatch(words[i + 1]) for codes, postcode in _REGIONS):
            yield i

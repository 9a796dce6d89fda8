"""A word after a number is likely a unit, and then has one case, which is its meaning."""

import re

from .state import MARKED, Stages, State, Text

_SPELLINGS = {
    unit.lower(): unit
    for unit in """mAh kWh MWh GWh TWh kW GW kV kVA Hz kHz MHz GHz THz KB MB GB TB KiB MiB GiB TiB
    kbps Mbps Gbps dB dBm kPa hPa mmHg mL dL mEq mmol IU kJ kcal km cm mm nm kg mg mcg rpm mph bpm
    psi ppm""".split()
}
_AFTER_SLASH = {**_SPELLINGS, "l": "L"} | {unit: unit for unit in "min sec hr h s day m".split()}
_AFTER_NUMBER = re.compile(r"(\d[\d.,]*)?([a-z]{1,4})")
# Typed in lower case, these are right as they are: a capital would turn milli into mega.
_SMALL = re.compile(r"[mp](?:wh?|v|a|j|s|g|l|m|n|f|pa|ev|sv|mol)(?<!pm)")
_YEAR = re.compile(r"(?:19|20)\d\d")
_LOG_ODDS, _AFTER_YEAR = 14.0, 1.0


def apply(text: Text, state: State) -> Stages:
    words, found = text.words, []
    numbers = [i for i, word in enumerate(words) if word[0].isdigit()]
    for i in (i + words[i][-1].isdigit() for i in numbers):
        match = _AFTER_NUMBER.fullmatch(words[i]) if i < len(words) else None
        if not match or not (match[1] or text.gaps[i] in (" ", "-", "\u00a0")):
            continue
        is_small = _SMALL.fullmatch(match[2]) and text.typed[i] == words[i]
        if not (unit := match[2] if is_small else _SPELLINGS.get(match[2])):
            continue
        log_odds = _AFTER_YEAR if not match[1] and _YEAR.fullmatch(words[i - 1]) else _LOG_ODDS
        found.append((i, (match[1] or "") + unit, log_odds))
        if not match[1]:
            state.vote_marks([-log_odds * bool(label.text) for label in text.scheme.labels], i - 1)
        if text.gaps[i + 1] == "/" and "".join(words[i + 1 : i + 2]) in _AFTER_SLASH:
            found.append((i + 1, _AFTER_SLASH[words[i + 1]], log_odds))
    yield MARKED
    for vote in found:
        state.vote_form(*vote)

"""Give a transcript's speakers the names that a user has for them."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from ..text.speech import Item


def check_speakers(names: object, speakers: Iterable[Hashable]) -> None:
    """Refuse names that are for none of the speakers, if anybody speaks."""
    if not isinstance(names, Mapping) or not all(isinstance(name, str) for name in names.values()):
        raise ValueError(f'`speakers` must be a mapping such as {{0: "Host"}}; got {names!r}.')
    found = list(dict.fromkeys(speakers))
    if found and {*map(str, names)}.isdisjoint(map(str, found)):
        known = [speaker for speaker in found[:20] if speaker is not None]
        raise ValueError(f"`speakers` names {list(names)}, but the speakers here are {known}.")


def with_name(item: Item, names: Mapping[Any, str]) -> Item:
    """Name an item's speaker. The number 0 and the string "0" are the same one."""
    speaker = item.timing.speaker
    name = next((name for key, name in names.items() if str(key) == str(speaker)), speaker)
    return item._replace(timing=item.timing._replace(speaker=name))

"""A cell or a JSON value may hold data and no prose. A stop or a capital would spoil it."""

import json
import re

from ..text.words import split_words

_CONSTANTS = frozenset("true false null none nil nan na n/a n.a. #n/a undefined inf -inf".split())
_FORMULA = re.compile(r"=[\w(\"'$+{-]|[-+@][a-z][\w.]*\(|#[a-z/0]+[!?]$", re.IGNORECASE)
_MONTHS = """jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)?
sept?(?:ember)? oct(?:ober)? nov(?:ember)? dec(?:ember)?""".replace("\n", "|").replace(" ", "|")
# A number, a date or a time.
_QUANTITY = re.compile(
    r"[^\w]{0,3}\d[\d\s\W]*+(?:t\d[\d\W]*+)?(?:e[-+]?\d++)?(?:[ap]\.?m\.?)? ?(?:z|utc|gmt)?"
    rf"|(?:\d\d?[ /-])?(?:{_MONTHS})[ /-]\d[\d ,/-]*+",
    re.IGNORECASE,
)


def is_data(value: str, *, as_name: bool = False) -> bool:
    """Say whether a value is a number, a date, a formula, a constant, a code or JSON.

    as_name: If so, a lone word with a digit in it may be a postcode or a firm, and is no data.
    """
    value = value.strip()
    if value.lower() in _CONSTANTS or _FORMULA.match(value):
        return True
    if value[:1] in ("{", "[") and is_json(value):
        return True
    return is_value(value, as_name=as_name)


def is_value(value: str, *, as_name: bool = False) -> bool:
    """Say whether a text is only a number, a date, an address or a code such as a version."""
    if _QUANTITY.fullmatch(value):
        return True
    if len(value.split(maxsplit=1)) > 1:
        return False
    words = split_words(value)
    is_code = value.isascii() and any(map(str.isdigit, value))  # some scripts have no spaces
    return len(words.protected) == len(words) or (is_code and not as_name)


def is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True

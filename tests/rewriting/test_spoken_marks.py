import re

import pytest

from ..scripted import said


def commands(text):
    """Label the words in braces as commands."""
    return re.sub(r"\{(.*?)\}", lambda m: " ".join(f"{w}/command" for w in m[1].split()), text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "hi bo {comma} are you in {question mark} {new paragraph} thanks",
            "hi bo, are you in?\n\nthanks",
        ),
        ("Hi Bo, {comma}, we won {exclamation point}", "Hi Bo, we won!"),
        ("see you next week {period} {new line} bo", "see you next week.\nbo"),
        ("he said {comma} {open quote} go {period} {close quote} so", 'he said, "go." so'),
        ("{open quote} go {close quote} he said", '"go" he said'),
        ("he said quote go {unquote}", 'he said "go"'),
        ("bo {open paren} my son {close paren} left", "bo (my son) left"),
        ("it works {dash} a follow {hyphen} up", "it works — a follow-up"),
        ("her {quote} {unquote} friend", None),
        ("the trial period ends with a dash of salt", None),
        ("a polyp in her colon", None),
    ],
)
def test_the_chain_tells_a_command_from_a_noun(write, text, expected):
    assert write(commands(text), "spoken_marks") == (expected or said(commands(text)))


def test_without_it_only_a_plain_dictation_is_obeyed(write_unaided):
    text = "hi bo comma put a comma in her colon question mark"
    assert write_unaided(text, "spoken_marks") == "hi bo, put a comma in her colon?"
    assert write_unaided("use comma lists", "spoken_marks") == "use comma lists"

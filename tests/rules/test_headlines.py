import json

import pytest

from spacy_truecase import restore


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Markets Fall in Paris", "Markets fall in Paris"),
        ("WHO Warns Us of HeLa and BRCA1", "WHO warns Us of HeLa and BRCA1"),
        ("Two Words", "Two words"),
        ("RAIN IN ROME", "Rain in Rome"),
    ],
)
def test_first_capitals_say_nothing(script, text, expected):
    script(names="US")
    assert restore(text, style="headline") == expected


def test_a_column_of_them_can_be_scored(script, run):
    output = run(
        "evaluate a.csv --style headline --json",
        {"a.csv": "text\nRain falls in Rome\nWe see Kent\n"},
    )[1]
    assert json.loads(output)["case"] | {"f": 0} == {"p": 1, "r": 0.75, "f": 0, "count": 4}

import pytest

from spacy_truecase import restore


@pytest.mark.parametrize(("odds", "expected"), [(20, "Call IT now."), (1e4, "Call it now.")])
def test_a_hint_wins_unless_the_model_is_sure(script, odds, expected):
    script(odds=odds)
    assert restore("call it now", hints=["IT"], marks=".") == expected


def test_a_first_capital_is_no_sign_of_a_hinted_name(script):
    script(names="It")
    assert restore("it is late", hints=["IT"]) == "It is late."

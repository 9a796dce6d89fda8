from spacy_truecase import restore


def test_a_name_in_mixed_case_is_left_alone(script):
    assert restore("bell HOOKS", style="name") == "bell HOOKS"
    assert restore("bell HOOKS", style="name", overwrite=True) == "Bell Hooks"
    assert restore("ACME CO, A@B.ORG", style="name", terms=["aCme"]) == "aCme Co, A@B.ORG"
    assert restore("ANN MCKAY", style="name") == "Ann McKay"

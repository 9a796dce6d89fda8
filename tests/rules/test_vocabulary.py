from spacy_truecase import restore
from spacy_truecase.training.vocabulary import learn_vocabulary


def test_a_corpus_teaches_what_the_model_misses(script):
    model = script(names="Control")
    texts = [f"We bump Standards-Version in control {n} of version {n} in Paris." for n in range(3)]
    learned = learn_vocabulary(
        model, [*texts, "We met Once.", "Some Mixed up, some mixed up."], "en"
    )
    assert {own.form for own in learned} >= {"Standards-Version", "control"}
    assert not {"Paris", "Once", "Mixed", "Version"} & {own.form for own in learned}
    assert (
        restore("the standards-version of control", punct=False)
        == "The Standards-Version of control"
    )


def test_only_a_name_stays_in_lower_case_at_a_start(script):
    texts = [f"is it {n}?\n\nfrom here\n\nzpip works" for n in range(3)]
    learn_vocabulary(script(), texts, "en")
    assert restore("is it?\n\nfrom here\n\nzpip", punct=False) == "Is it?\n\nFrom here\n\nzpip"

import pytest

from spacy_truecase import restore


@pytest.mark.parametrize(
    "text",
    [
        "## usage of it",
        "Getting Started With It\n=======",
        "Intro\n^^^^^",
        ".. code-block:: python\n\n   import os",
        "| name | the value |\n|---|---|\n| a | in paris |",
        "* one thing\n* and another",
        "1. first of all\n2. then this",
        "\\section{Results}",
        "\\item one thing",
        "(a) give notice; and\n\n(b) pay the fee",
        ":param name: the thing to get",
        "!!! note",
        ">>> import os",
        "user=bo city=paris retries=3",
        "<ul><li>one thing</li></ul>",
        "Run this::\n\n  make all",
        "So.\n\n    pip download rome\n    import os",
        "See \\cite{paris} and set city=paris.",
        "Shopping:\n- apples\n- pears",
    ],
)
def test_structure_in_edited_text_stays(script, text):
    text += "\n\nWe met Anna, as planned. It went well.\n"
    assert restore(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "# a trip\n\nwe flew to paris\n\n* rome\n* the sea",
            "# A trip\n\nWe flew to Paris.\n\n* Rome\n* The sea",
        ),
        (
            "so\n\n    we flew to paris and then we took the train",
            "So.\n\n    We flew to Paris and then we took the train.",
        ),
        ("so\n\n    we flew\nto paris", "So.\n\n    We flew\nto Paris."),
    ],
)
def test_bare_prose_is_restored_around_it(script, text, expected):
    assert restore(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            ">> could you look at the numbers before we send it on to\n>> us",
            ">> Could you look at the numbers before we send it on to\n>> us.",
        )
    ],
)
def test_wrapped_mail_is_one_sentence(script, text, expected):
    assert restore(text) == expected


def test_a_folders_markdown_is_restored(script, run, tmp_path):
    assert run("restore in -o out", {"in/a.md": "# a trip\n\nwe flew"})[0] == 0
    assert (tmp_path / "out/a.md").read_text() == "# A trip\n\nWe flew."

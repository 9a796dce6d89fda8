import pytest

from spacy_truecase import restore
from spacy_truecase.text import chunks

from ..scripted import Meddler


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


@pytest.mark.parametrize(
    "kept",
    [
        "`echo in\nparis`",
        "``say `hi` to bo``",
        "$a = b c$",
        "$$e = m c^2$$",
        "{% if user %}",
        "{{ user.name | upper }}",
        "{/* in paris */}",
        ":tada:",
        "\\o/",
        "o_O",
        "--verbose",
        "<unk>",
        "u+20b0",
        "\n\n$$\na = b h\n$$\n\n",
        "\n\n[notes]: https://a.org/b 'in paris'\n\n",
        "\n\n[notes]:\n  #in-paris\n\n",
        "\n\nimport tabs from './tabs'\n\n",
    ],
)
def test_what_is_no_prose_stays_whatever_the_model_wants(script, kept):
    script(kind=Meddler)
    found = restore(f"so {kept} then" if kept[0] != "\n" else f"so{kept}then")
    assert kept in found
    assert found.startswith("So") and found.endswith("Then.")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("we left\\\nthank you", "We left.\\\nThank you."),
        ("we left :D", "We left. :D"),
        ("<unk> saw <unk>", "<unk> saw <unk>."),
        ("so\n\n\tin paris", "So.\n\n\tIn Paris."),
        ("it is $5 in rome and $7 in oslo", "It is $5 in Rome and $7 in Oslo."),
        ("we don`t see rome, it`s far", "We don`t see Rome, it`s far."),
        ("[bo]: hello", "[bo]: Hello."),
        ("see home/anna/photos or rome/oslo/paris", "See home/anna/photos or Rome/Oslo/Paris."),
    ],
)
def test_and_the_prose_around_it_is_restored(script, text, expected):
    script("We left. Thank you.")
    assert restore(text) == expected


@pytest.mark.parametrize(
    "block",
    [
        "| a | b |\n|---|---|\n" + "| in paris | the end |\n" * 30,
        "$$\n" + "a = b paris\n" * 60 + "$$\n",
        "    x = paris\n\n" * 40,
    ],
)
def test_what_is_open_at_a_cut_stays_open(script, monkeypatch, block):
    monkeypatch.setattr(chunks, "SIZE", 200)
    monkeypatch.setattr(chunks, "CONTEXT", 40)
    assert restore(f"so\n\n{block}\nin rome") == f"So.\n\n{block}\nIn Rome."
